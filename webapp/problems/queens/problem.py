"""The queens, as the rest of the program sees them. A choice is a column."""

from collections.abc import Sequence
from typing import ClassVar

from webapp.language import N_, _, ngettext
from webapp.listings.listing import Programs
from webapp.numbering import shown
from webapp.problems import finding_all
from webapp.problems.board import BoardView, centre
from webapp.problems.diagram import STATES
from webapp.problems.problem import Problem
from webapp.problems.queens import words
from webapp.problems.queens.listings import QUEENS_PROGRAMS
from webapp.problems.queens.rules import new_queens
from webapp.problems.queens.run import QueensRun
from webapp.runs.run_form import RunForm
from webapp.runs.squares import Square
from webapp.search.loop import Rules
from webapp.search.moment import Moment
from webapp.search.position import Position


class QueensForm(RunForm):
    names = ("board", "find")


class QueensProblem(Problem):
    run: QueensRun
    run_type = QueensRun
    form_type = QueensForm
    page = "queens"
    examples: ClassVar = {
        name: QueensRun.read({"board": side})
        for name, side in [
            (N_("No room for three queens"), "3"),
            (N_("Four queens, short enough to follow"), "4"),
            (N_("Six queens, with more undoing"), "6"),
            (N_("The classic eight queens"), "8"),
            (N_("Twelve queens"), "12"),
            (N_("Twenty queens: millions of steps"), "20"),
        ]
    }
    panels = ("stack", "tree", "listing")

    def __init__(self, run: QueensRun) -> None:
        super().__init__(run)
        self.board = run.board
        self.width = self.deepest = run.board.rows

    def new_rules(self) -> Rules:
        return new_queens(self.width)

    def squares(self, spots: list[int]) -> list[Square]:
        return [Square(row, column + 1) for row, column in enumerate(spots[1:], start=1)]

    def target(self, level: int, spot: int, choice: int) -> Square:
        return Square(level + 1, choice + 1)

    def obstacle(self, square: Square) -> str:
        return "attacked"

    @property
    def title(self) -> str:
        title = ngettext(
            "{count} queen on {count}×{count}", "{count} queens on {count}×{count}", self.width
        )
        return " · ".join([title, _("all solutions")]) if self.run.finds_all else title

    @property
    def puzzle(self) -> str:
        if self.run.finds_all:
            return _("In how many ways can every row hold a queen, with none attacking another?")
        return _("Can every row hold a queen, with no two in the same column or diagonal?")

    @property
    def stack_headings(self) -> tuple[str, str]:
        return _("Row"), _("Column used")

    @property
    def questions(self) -> dict[str, str]:
        return words.QUESTIONS

    @property
    def rules_in_words(self) -> list[str]:
        return words.rules_in_words(self.run.finds_all)

    def sentence(self, position: Position) -> str:
        return finding_all.sentence(position) or words.sentence(position)

    def subjects(self, position: Position) -> Sequence[object]:
        return [shown(row) if row <= self.width else "–" for row in range(1, position.depth + 1)]

    def choice_name(self, choice: int) -> str:
        return _("column {column}", column=shown(choice))

    def failure(self, choice: int, steps: str) -> str:
        return _("Column {column} failed after {steps}.", column=shown(choice), steps=steps)

    def draw(self, moment: Moment) -> BoardView:
        position, queens = moment.position, moment.standing.calls.squares
        view = BoardView.of(moment.standing)
        view.queens = [centre(self.board, queen) for queen in queens]
        for queen in queens:
            view.mark(queen, "rider")
        for row in range(len(queens) + 1, self.width + 1):
            reached = {column + way * (row - top) for top, column in queens for way in (-1, 0, 1)}
            for column in reached:
                view.mark(Square(row, column), "covered")
        if position.target and moment.is_trying:
            view.mark(position.target, "trying")
        elif position.target and moment.is_done and position.kind == "attacked":
            view.point_at("visited", words.refuser(position), position.target)
            view.mark(position.target, "visited")
        elif position.target and moment.is_done:
            view.mark(position.target, position.kind)
        return view

    @property
    def legend(self) -> dict[str, str]:
        return {
            "covered": N_("attacked"),
            "visited": N_("tried and refused"),
            "failed": STATES["failed"],
            "dead-end": N_("dead end"),
        }

    @property
    def programs(self) -> Programs:
        return QUEENS_PROGRAMS

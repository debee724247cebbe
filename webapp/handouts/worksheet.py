"""What a worksheet shows: the rules, the given position, and each task with its answer."""

from typing import NamedTuple

from webapp.handouts.drawing import BoardDrawing, DiagramDrawing
from webapp.handouts.figure import step_name
from webapp.handouts.tasks import Task, tasks_from
from webapp.language import _
from webapp.numbering import shown
from webapp.player.panels.stack import call_stack
from webapp.problems.board import BoardView
from webapp.problems.problem import Problem
from webapp.runs.squares import Square
from webapp.search.moment import Moment
from webapp.search.position import Position

USUAL_TASKS = 4
# A table begins and ends on a round number, so that its size does not give the answer away.
ROUND, SPARE_ROWS = 5, 2

Row = tuple[object, ...]


class Shown(NamedTuple):
    """A position as the worksheet prints it."""

    step: str
    sentence: str
    board: BoardDrawing
    stack: list[Row]


class Exercise(NamedTuple):
    instruction: str
    blank_board: BoardDrawing
    blank_stack: list[Row]
    answer: Shown


class Worksheet:
    def __init__(self, problem: Problem, given: Position, most_tasks: int) -> None:
        self.problem, self.diagram = problem, bare_diagram(problem)
        # Without a start, what a call works on is its own row.
        self.headings = (*[_("Number")] * problem.has_start, *problem.stack_headings)
        self.most_rows = problem.deepest + problem.has_start

        tasks = tasks_from(given, most_tasks)
        firsts = [self._rows_for(task).start for task in tasks]
        self.given = self._shown(given, min(firsts))
        self.exercises = [
            self._exercise(task, kept=min(given.depth, *firsts[:number]) - 1)
            for number, task in enumerate(tasks, start=1)
        ]

    def _rows_for(self, task: Task) -> range:
        """The calls that the task changes, and some to spare."""
        lowest, highest = sorted((task.origin.depth, task.stop.depth))
        first = max(lowest - 1 - SPARE_ROWS, 0) // ROUND * ROUND + 1
        last = -(-(highest + SPARE_ROWS) // ROUND) * ROUND
        return range(first, min(last, self.most_rows) + 1)

    def _exercise(self, task: Task, kept: int) -> Exercise:
        """The first `kept` numbers of the given position are printed, to save copying them."""
        rows = self._rows_for(task)
        numbers = [
            [number if number <= kept else 0 for number in row]
            for row in task.stop.numbered_board()
        ]
        blanks = ("",) * (len(self.headings) - 1)
        return Exercise(
            task.instruction,
            BoardDrawing(BoardView(self.problem.board, numbers).block(self.problem.run.holes)),
            [(number if self.problem.has_start else shown(number), *blanks) for number in rows],
            self._shown(task.stop, rows.start),
        )

    def _shown(self, position: Position, first_row: int) -> Shown:
        drawn = self.problem.draw(Moment(position))
        # The marks of the last try would need a legend, and the sentence tells as much.
        board = BoardView(drawn.board, drawn.numbers, route=drawn.route, queens=drawn.queens)
        board.marks = {square: "rider" for square, marks in drawn.marks.items() if "rider" in marks}
        rows = call_stack(self.problem, Moment(position)).rows[first_row - 1 : self.most_rows]
        written = [(row[0], tuple(map(_written, row[1]))) for row in rows]
        return Shown(
            step_name(position),
            self.problem.sentence(position),
            BoardDrawing(board.block(position.run.holes)),
            [(call, *cells) if self.problem.has_start else cells for call, cells in written],
        )


def bare_diagram(problem: Problem) -> DiagramDrawing | None:
    """The order, with no move tried."""
    diagram = problem.diagram(Moment(Position(problem)), 0)
    return DiagramDrawing.of(diagram.to_ask().cells) if diagram else None


def _written(cell: object) -> object:
    """A pencil leaves out a square's brackets."""
    return cell.label if isinstance(cell, Square) else cell

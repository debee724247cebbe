"""The queens, drawn and told. Call n places the queen of row n."""

from webapp.language import N_, _, ngettext
from webapp.presenters.board import BoardView, centre
from webapp.presenters.questions import fill
from webapp.runs.moves import Square
from webapp.runs.run import Run
from webapp.search.position import Position

QUESTIONS = {
    "next": N_("Call {call} fills row {call}. Where does its queen go, or is it a dead end?"),
    "next-none": N_("Dead end"),
    "resume": N_("Call {call} resumes in row {call}. Which square does it try now?"),
    "resume-none": N_("No columns left"),
    "not-stuck": N_("It is no dead end: no queen attacks {square}."),
    "out-of-reach": N_("Call {call} tries only the squares of row {call}."),
    "no-restart": N_(
        "The loop does not start again: this call has already tried columns 1 to {tried}."
    ),
    "no-restart-one": N_("The loop does not start again: this call has already tried column 1."),
    "attacked": N_("A queen attacks {square}."),
    "not-first": N_("Column {choice} comes first, and no queen attacks it."),
    "not-done": N_("This call has not tried every column yet."),
    "no-skipping": N_("The loop skips nothing: it tests column {choice} first, attacked or not."),
}


def attacks(queen: Square, square: Square) -> bool:
    return abs(queen.column - square.column) in (0, abs(queen.row - square.row))


def refuser(position: Position) -> Square:
    """The queen that refuses this step's try: the first placed of those that attack it."""
    square = position.calls.target(position.level, position.tried - 1)
    return next(queen for queen in position.calls.squares if attacks(queen, square))


class QueensPresenter:
    panels: tuple[str, ...] = ("stack", "tree", "listing")

    def title(self, run: Run) -> str:
        side = run.board.rows
        return ngettext(
            "{count} queen on {count}×{count}", "{count} queens on {count}×{count}", side
        )

    def verdict(self, end: Position) -> str:
        return _("Solved") if end.is_solved else _("No solution")

    def sentence(self, position: Position) -> str:
        if position.target is None:
            return _("The board is empty, and call 1 is about to try row 1 from left to right.")
        if position.is_exhausted:
            return _("Every square of row 1 has failed, so this board has no solution.")
        row, column = position.target
        facts = {"square": position.target, "row": row, "next": column + 1, "below": row + 1}
        if position.kind == "place":
            return _placement(position, facts)
        has_more = column < position.problem.width
        if position.kind == "undo":
            return _undo(has_more, facts)
        return _refusal(has_more, facts | {"queen": refuser(position)})

    def board(self, position: Position, is_done: bool = True) -> BoardView:
        standing = position if is_done else position.previous() or position
        board, queens = position.run.board, standing.calls.squares
        view = BoardView(board, standing.numbered_board())
        view.queens = [centre(board, queen) for queen in queens]
        for row in range(len(queens) + 1, board.rows + 1):
            reached = {column + way * (row - top) for top, column in queens for way in (-1, 0, 1)}
            for column in sorted(reached & set(range(1, board.columns + 1))):
                view.mark(Square(row, column), "covered")
        for queen in queens:
            view.mark(queen, "rider")
        if standing.is_dead_end and queens:
            view.mark(queens[-1], "dead-end")
        for rank in standing.calls.open_ranks(standing.level):
            if rank < standing.tried:
                view.mark(standing.calls.target(standing.level, rank), "failed")

        if position.kind == "attacked" and position.target and is_done:
            view.point_at("visited", refuser(position), position.target)
            view.mark(position.target, "visited")
        elif position.target:
            view.mark(position.target, position.kind if is_done else "trying")
        return view

    def stack_headings(self) -> tuple[str, str]:
        return _("Row"), _("Column used")

    def subjects(self, position: Position) -> list[object]:
        rows = position.run.board.rows
        return [row if row <= rows else "–" for row in range(1, position.depth + 1)]

    def choice_name(self, choice: int) -> str:
        return _("column {column}", column=choice)

    def failure(self, choice: int, steps: str) -> str:
        return _("Column {column} failed after {steps}.", column=choice, steps=steps)

    def quiz_text(self, position: Position, key: str, rank: int | None = None) -> str:
        return fill(QUESTIONS, key, position, rank)


def _placement(position: Position, facts: dict[str, object]) -> str:
    if position.is_solved:
        return _("No queen attacks {square}, so the last queen goes there: solved.", **facts)
    if position.is_dead_end:
        return _(
            "No queen attacks {square}, so queen {row} goes there, and that is a dead end: all"
            " of row {below} is now attacked.",
            **facts,
        )
    return _(
        "No queen attacks {square}, so queen {row} goes there, and call {below} takes the next"
        " row.",
        **facts,
    )


def _undo(has_more: bool, facts: dict[str, object]) -> str:
    if has_more:
        return _(
            "Nothing worked in row {below}, so the queen on {square} is taken back, and call"
            " {row} resumes with column {next}.",
            **facts,
        )
    return _(
        "Nothing worked in row {below}, so the queen on {square} is taken back, and call {row}"
        " resumes with no columns left.",
        **facts,
    )


def _refusal(has_more: bool, facts: dict[str, object]) -> str:
    if has_more:
        return _(
            "The queen on {queen} attacks {square}, so call {row} goes on to column {next}.",
            **facts,
        )
    return _("The queen on {queen} attacks {square}, and call {row} has no columns left.", **facts)

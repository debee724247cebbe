"""The knight's tour, drawn."""

from webapp.forecast.mistake import examine
from webapp.language import N_, _
from webapp.presenters import knight_sentences
from webapp.presenters.board import BoardView, route_through
from webapp.presenters.questions import fill
from webapp.runs.run import Run
from webapp.search.position import Position

STRATEGY_NAMES = {
    "plain": N_("Plain"),
    "warnsdorff": N_("Warnsdorff’s rule"),
    "pruned": N_("Pruned"),
}

QUESTIONS = {
    "next": N_("Call {call} is on {origin}. Which square comes next, or is it a dead end?"),
    "next-none": N_("Dead end"),
    "resume": N_("Call {call} resumes on {origin}. Which move does it try now?"),
    "resume-none": N_("No moves left"),
    "not-stuck": N_("It is no dead end: move {choice} still reaches a free square."),
    "out-of-reach": N_("No knight’s move leads there from {origin}."),
    "no-restart": N_(
        "The loop does not start again: this call has already tried moves 1 to {tried}."
    ),
    "no-restart-one": N_("The loop does not start again: this call has already tried move 1."),
    "off-board": N_("Move {choice} would leave the board."),
    "visited": N_("Square {square} has already been visited."),
    "cut": N_("That square is free, but no tour can follow, so the pruned search gives up here."),
    "not-first": N_("Move {choice} comes first, and its square is free."),
    "not-done": N_("This call has not tried all eight moves yet."),
    "no-skipping": N_("The loop skips nothing: it tests move {choice} first, free or not."),
}
WARNSDORFF_QUESTIONS = QUESTIONS | {
    "no-restart": N_("The loop does not start again: this call has already tried that move."),
    "no-restart-one": N_("The loop does not start again: this call has already tried that move."),
    "not-first": N_("Move {choice} comes first: fewest onward moves, and ties go by the order."),
    "no-skipping": N_("Move {choice} comes first: fewest onward moves, and blocked moves go last."),
}


class KnightPresenter:
    panels: tuple[str, ...] = ("diagram", "stack", "listing", "explicit", "tree", "forecast")

    def title(self, run: Run) -> str:
        title = _(
            "{rows}×{columns} from {start}, order {order}",
            rows=run.board.rows,
            columns=run.board.columns,
            start=run.start,
            order=run.order,
        )
        return title if run.strategy == "plain" else f"{title} · {_(STRATEGY_NAMES[run.strategy])}"

    def verdict(self, end: Position) -> str:
        return _("Tour found") if end.is_solved else _("No tour from this square")

    def sentence(self, position: Position) -> str:
        return knight_sentences.sentence(position)

    def board(self, position: Position, is_done: bool = True) -> BoardView:
        standing = position if is_done else position.previous() or position
        board, calls = position.run.board, standing.calls
        view = BoardView(board, standing.numbered_board(), rider=calls.squares[-1])
        view.route = route_through(board, calls.squares)
        view.mark(calls.squares[-1], "rider")
        if standing.is_dead_end:
            view.mark(calls.squares[-1], "dead-end")
        if standing.is_cut:
            for square in examine(standing.run, standing.path)[2]:
                view.mark(square, "flaw")
        for rank in calls.open_ranks(standing.level):
            if rank < standing.tried:
                view.mark(calls.target(standing.level, rank), "failed")

        if position.last_try and position.target:
            origin = position.calls.squares[position.last_try[0]]
            if position.kind != "undo":
                kind = position.kind if is_done else "trying"
                view.point_at(kind, origin, position.target)
                view.mark(position.target, kind)
            elif is_done:
                view.mark(position.target, "undo")
                view.point_at("undo", position.target, origin)
        return view

    def stack_headings(self) -> tuple[str, str]:
        return _("Square"), _("Move used")

    def subjects(self, position: Position) -> list[object]:
        return list(position.calls.squares)

    def choice_name(self, choice: int) -> str:
        return _("move {move}", move=choice)

    def failure(self, choice: int, steps: str) -> str:
        return _("Move {move} failed after {steps}.", move=choice, steps=steps)

    def quiz_text(self, position: Position, key: str, rank: int | None = None) -> str:
        messages = WARNSDORFF_QUESTIONS if position.run.strategy == "warnsdorff" else QUESTIONS
        return fill(messages, key, position, rank, origin=position.calls.squares[-1])

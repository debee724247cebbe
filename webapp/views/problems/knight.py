"""The knight's tour, drawn."""

from webapp.forecast.mistake import examine
from webapp.language import N_, _
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.views.board import BoardView, route_through
from webapp.views.problems import knight_sentences

STRATEGY_NAMES = {
    "plain": N_("Plain"),
    "warnsdorff": N_("Warnsdorff’s rule"),
    "pruned": N_("Pruned"),
}


class KnightPresenter:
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

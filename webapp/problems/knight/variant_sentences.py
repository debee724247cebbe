"""The steps that only a variant has: a blocked square, and the ends of a closed tour."""

from webapp.language import _
from webapp.numbering import shown
from webapp.problems.knight.run import KnightRun
from webapp.search.position import Position


def variant_sentence(run: KnightRun, position: Position) -> str | None:
    """None where the step is told as in any other run."""
    if run.closed and position.is_exhausted:
        return _("Every move from the start has failed, so this board has no closed tour.")
    if position.last_try is None or position.is_exhausted:
        return None
    facts = {
        "move": shown(position.calls.choice(*position.last_try) + 1),
        "square": position.target,
        "start": run.start,
    }
    if position.target in run.blocked:
        return _("Move {move} leads to {square}, which is blocked.", **facts)
    if run.closed and position.is_solved:
        return _(
            "Move {move} takes the last free square, {square}, one move from {start}: the tour"
            " is closed.",
            **facts,
        )
    if position.kind == "place" and position.depth == len(run.squares) and position.is_dead_end:
        return _(
            "Move {move} fills the board, but no move leads from {square} back to {start}: a dead"
            " end.",
            **facts,
        )
    if run.closed and position.kind == "undo":
        return _(
            "No closed tour goes on from {square}, so the knight goes back to {origin}.",
            origin=position.calls.squares[-1],
            **facts,
        )
    return None

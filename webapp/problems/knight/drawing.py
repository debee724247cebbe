"""The knight's board and move-order diagram."""

from webapp.problems.board import BoardView, route_through
from webapp.problems.diagram import Diagram, MoveCell
from webapp.problems.knight.forecast.mistake import examine
from webapp.problems.knight.rules.warnsdorff import BLOCKED, Warnsdorff
from webapp.problems.knight.run import KnightRun
from webapp.search.moment import Moment


def draw_board(run: KnightRun, moment: Moment) -> BoardView:
    position, standing = moment.position, moment.standing
    view, squares = BoardView.of(standing), standing.calls.squares
    view.rider, view.route = squares[-1], route_through(run.board, squares)
    if run.closed and standing.is_solution:
        view.route = route_through(run.board, [*squares, run.start])
    view.mark(squares[-1], "rider")
    if standing.is_cut:
        for square in examine(run, standing.path)[2]:
            view.mark(square, "flaw")
    if position.last_try and position.target and (moment.is_done or moment.is_trying):
        kind = position.kind if moment.is_done else "trying"
        ends = position.calls.squares[position.last_try[0]], position.target
        view.point_at(kind, *(reversed(ends) if kind == "undo" else ends))
        view.mark(position.target, kind)
    return view


def draw_diagram(run: KnightRun, moment: Moment, level: int) -> Diagram:
    calls, latest = moment.standing.calls, moment.latest_rank(level)
    counts = calls.rules.onward[level].tolist() if isinstance(calls.rules, Warnsdorff) else None
    cells = []
    for rank, fate in enumerate(moment.fates(level)):
        choice = calls.choice(level, rank)
        onward = counts[choice] if counts and counts[choice] != BLOCKED else None
        fate = "explored" if fate == "failed" and run.finds_all else fate
        cells.append(MoveCell(choice + 1, run.moves[choice], fate, rank == latest, onward))
    return Diagram(
        level + 1, calls.squares[level], tuple(sorted(cells)), counts is not None, run.finds_all
    )

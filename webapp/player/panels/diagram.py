"""Whose moves the diagram shows: those of the call that explains the step."""

from webapp.problems.diagram import Diagram
from webapp.problems.problem import Problem
from webapp.search.calls import Calls
from webapp.search.moment import Moment
from webapp.search.position import Position


def diagram_of(problem: Problem, moment: Moment) -> Diagram | None:
    stuck = _dead_end_of(moment)
    if stuck is None:
        return diagram_of_call(problem, moment, moment.acting_level)
    diagram = problem.diagram(Moment(stuck), stuck.level)
    if diagram is None:
        return None
    obstacles = _obstacles(stuck.calls, stuck.level)
    cells = (
        cell._replace(state=obstacles[cell.number], is_current=False) for cell in diagram.cells
    )
    centre = "stuck" if stuck is moment.position else "undone"
    return diagram._replace(cells=tuple(cells), centre=centre)


def diagram_of_call(problem: Problem, moment: Moment, level: int) -> Diagram | None:
    diagram = problem.diagram(moment, level)
    if diagram is None:
        return None
    if diagram.counts_onward:  # To count, the call has already looked at all its moves.
        diagram = _with_obstacles(diagram, moment.standing.calls, level)
    return diagram._replace(centre="left") if level < moment.standing.level else diagram


def diagram_to_ask(problem: Problem, moment: Moment, has_failed: bool) -> Diagram | None:
    """The running call's. What blocks an untried move shows only once the call has failed."""
    diagram, position = problem.diagram(moment, moment.level), moment.position
    if diagram is None:
        return None
    if has_failed and position.is_cut:
        diagram = diagram._replace(centre="cut")
    elif has_failed:
        diagram = _with_obstacles(diagram, position.calls, moment.level)
        diagram = diagram._replace(centre="stuck") if position.is_dead_end else diagram
    return diagram.to_ask()


def _with_obstacles(diagram: Diagram, calls: Calls, level: int) -> Diagram:
    obstacles = _obstacles(calls, level)
    cells = (
        cell._replace(state=obstacles.get(cell.number, cell.state))
        if cell.state == "remaining"
        else cell
        for cell in diagram.cells
    )
    return diagram._replace(cells=tuple(cells))


def _obstacles(calls: Calls, level: int) -> dict[int, str]:
    """By a move's number, what blocks it. A free move is left out."""
    return {
        calls.choice(level, rank) + 1: calls.kind_of_try(level, rank)
        for rank in range(calls.problem.width)
        if not calls.is_open(level, rank)
    }


def _dead_end_of(moment: Moment) -> Position | None:
    """The one that a whole step has just entered or undone. Its blocked moves are the reason."""
    position = moment.position
    if moment.line_level is not None or position.kind not in ("place", "undo"):
        return None
    top = position.previous() if position.kind == "undo" else position
    return top if top and top.is_dead_end and not top.is_cut else None

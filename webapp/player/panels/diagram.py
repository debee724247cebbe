"""Whose moves the diagram shows: those of the call that explains the step."""

from webapp.problems.diagram import Diagram
from webapp.problems.problem import Problem
from webapp.search.moment import Moment
from webapp.search.position import Position


def diagram_of(problem: Problem, moment: Moment) -> Diagram | None:
    stuck = _dead_end_of(moment)
    if stuck is None:
        return diagram_of_call(problem, moment, moment.acting_level)
    diagram = problem.diagram(Moment(stuck), stuck.level)
    if diagram is None:
        return None
    calls, level = stuck.calls, stuck.level
    obstacles = {
        calls.choice(level, rank) + 1: calls.kind_of_try(level, rank)
        for rank in range(problem.width)
    }
    cells = (
        cell._replace(state=obstacles[cell.number], is_current=False) for cell in diagram.cells
    )
    centre = "stuck" if stuck is moment.position else "undone"
    return diagram._replace(cells=tuple(cells), centre=centre)


def diagram_of_call(problem: Problem, moment: Moment, level: int) -> Diagram | None:
    diagram = problem.diagram(moment, level)
    has_left = level < moment.standing.level
    return diagram._replace(centre="left") if diagram and has_left else diagram


def _dead_end_of(moment: Moment) -> Position | None:
    """The one that a whole step has just entered or undone. Its blocked moves are the reason."""
    position = moment.position
    if moment.line_level is not None or position.kind not in ("place", "undo"):
        return None
    top = position.previous() if position.kind == "undo" else position
    return top if top and top.is_dead_end and not top.is_cut else None

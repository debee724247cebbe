"""The move-order diagram of one call: how each of its eight moves has fared."""

from typing import NamedTuple

from webapp.language import N_
from webapp.runs.moves import Move, Square
from webapp.search.position import Position
from webapp.search.warnsdorff import BLOCKED, Warnsdorff
from webapp.trace.jumps import acting_level

STATES = {
    "place": N_("taken"),
    "trying": N_("being tried"),
    "failed": N_("failed"),
    "visited": N_("visited"),
    "off-board": N_("off the board"),
    "remaining": N_("still to try"),
}


class MoveCell(NamedTuple):
    number: int  # the move's place in the order, from 1
    move: Move
    state: str = "remaining"
    is_current: bool = False
    onward: int | None = None  # under Warnsdorff's rule
    is_button: bool = False


class Diagram(NamedTuple):
    call: int
    square: Square
    cells: tuple[MoveCell, ...]
    counts_onward: bool


def diagram_of(position: Position, level: int | None = None, is_done: bool = True) -> Diagram:
    """By default, of the call that made the step."""
    if level is None:
        level = acting_level(position)
    calls = position.calls
    current = position.path[level] if level < position.level else position.tried - 1
    cells = []
    for rank in range(8):
        state = calls.kind_of_try(level, rank) if rank <= current else "remaining"
        if state == "place" and (rank < current or level == position.level):
            state = "failed"
        if rank == current and not is_done:
            state = "place" if position.kind == "undo" else "trying"
        choice, onward = calls.choice(level, rank), None
        if isinstance(calls.rules, Warnsdorff) and calls.rules.onward[level, choice] != BLOCKED:
            onward = int(calls.rules.onward[level, choice])
        cells.append(
            MoveCell(choice + 1, position.run.moves[choice], state, rank == current, onward)
        )
    return Diagram(
        level + 1, calls.squares[level], tuple(sorted(cells)), isinstance(calls.rules, Warnsdorff)
    )


def diagram_to_ask(position: Position, shows_tries: bool) -> Diagram:
    """The top call's diagram, to click on. It gives nothing away."""
    shown = diagram_of(position, position.level)
    cells = (
        MoveCell(cell.number, cell.move, cell.state if shows_tries else "remaining", is_button=True)
        for cell in shown.cells
    )
    return shown._replace(cells=tuple(cells), counts_onward=False)

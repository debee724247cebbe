"""A debugger's jumps. Each knows its target's path at once, so only the counts are looked up.

A jump gives None where its target is out of reach: before the start, or past what is known.
"""

from collections.abc import Callable

from webapp.search.position import Position
from webapp.trace.trace import Locator

Jump = Callable[[Locator, Position, int], Position | None]


def acting_level(position: Position) -> int:
    """The level of the call that made this step. A placement is made by the caller."""
    return position.last_try[0] if position.last_try else 0


def placement_at(trace: Locator, position: Position, level: int, direction: int) -> Position | None:
    """When the placement that stands at this level is undone, or with -1, when it was made."""
    if direction < 0:
        return trace.locate(position.path[:level])
    if level == 0:
        return trace.locate(b"", position.problem.width)
    return trace.locate(position.path[: level - 1], position.path[level - 1] + 1)


def over(trace: Locator, position: Position, direction: int) -> Position | None:
    """The nearest move of this call or an outer one: a whole inner call is skipped."""
    if direction > 0 and position.kind == "place":
        return placement_at(trace, position, position.level, +1)
    if direction < 0 and position.kind == "undo":
        return trace.locate(position.path + bytes([position.tried - 1]))
    return next(position.walk_moves(direction), None)


def out(trace: Locator, position: Position, direction: int) -> Position | None:
    """Where the call that made this step fails, or with -1, where it began."""
    return placement_at(trace, position, acting_level(position), direction)


def dead_end(_trace: Locator, position: Position, direction: int) -> Position | None:
    moves = position.walk_moves(direction)
    return next((move for move in moves if move.kind == "place" and move.is_dead_end), None)


def undo(_trace: Locator, position: Position, direction: int) -> Position | None:
    return next((move for move in position.walk_moves(direction) if move.kind == "undo"), None)


JUMPS: dict[str, Jump] = {"over": over, "out": out, "dead-end": dead_end, "undo": undo}

"""The call tree around the current path. Whatever has failed is folded into one row."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.player.search_scene import SearchScene
from webapp.runs.squares import Square
from webapp.search.calls import Calls, calls_along
from webapp.trace.place import Place
from webapp.trace.subtrees import steps_to_fail

DEEPEST_INDENT = 8


class CallRow(NamedTuple):
    """A call on the current path."""

    call: int
    choice: int | None  # that led to it, from 1
    square: Square | None
    ahead: tuple[int, ...]  # its open choices that are still to be tried
    is_top: bool
    piece: str = "tree_call"


class FailedRow(NamedTuple):
    node: str  # its Place
    indent: int
    choice: int
    square: Square
    steps: int | None
    is_exact: bool
    is_unfolded: bool | None  # None if it made no placement
    piece: str = "tree_failure"


class TreeView(NamedTuple):
    folded_calls: int
    rows: list[CallRow | FailedRow]


def tree_of(scene: SearchScene, most_calls: int, hides_answer: bool) -> TreeView:
    moment, position = scene.moment, scene.moment.standing
    calls, first = position.calls, scene.folded_calls(most_calls)
    rows: list[CallRow | FailedRow] = []
    for level in range(first, moment.depth):
        is_top = level == moment.level
        failed_below, in_hand = moment.loop_of(level)
        ranks = [] if level == position.level and position.is_dead_end else calls.open_ranks(level)
        later = [rank for rank in ranks if rank >= failed_below + (in_hand == "place")]
        later = [] if hides_answer else later
        ahead = tuple([calls.choice(level, rank) + 1 for rank in later])
        if level:
            made = level - 1, position.path[level - 1]
            rows.append(
                CallRow(level + 1, calls.choice(*made) + 1, calls.target(*made), ahead, is_top)
            )
        else:
            start = calls.squares[0] if scene.problem.has_start else None
            rows.append(CallRow(1, None, start, ahead, is_top))
        for rank in ranks:
            if rank < failed_below:
                rows += _failed(scene, calls, position.path[:level] + bytes([rank]), 1)
    return TreeView(first, rows)


def _failed(scene: SearchScene, parent: Calls, path: bytes, indent: int) -> Iterator[FailedRow]:
    problem, made = scene.problem, (len(path) - 1, path[-1])
    steps, is_exact = steps_to_fail(scene.known, problem, path) or (None, False)
    is_leaf = steps is not None and steps <= problem.steps_in(1)
    is_unfolded = None if is_leaf else Place(path) in scene.settings.unfolded
    choice, square = parent.choice(*made) + 1, parent.target(*made)
    yield FailedRow(
        str(Place(path)), min(indent, DEEPEST_INDENT), choice, square, steps, is_exact, is_unfolded
    )
    if is_unfolded:
        calls = calls_along(problem, path)
        for rank in calls.open_ranks(len(path)):
            yield from _failed(scene, calls, path + bytes([rank]), indent + 1)

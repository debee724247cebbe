"""The tree of calls so far. Each call has its place from the start, so none ever moves."""

from typing import NamedTuple

from webapp.problems.first_steps.recursion import Recursion
from webapp.problems.first_steps.watching import Instant, Invocation

MOST_LABELLED_LEAVES = 16
LONGEST_STRAIGHT_CHAIN = 8


class Percent(NamedTuple):
    x: float
    y: float


class CallNode(NamedTuple):
    place: Percent
    caller: Percent | None
    label: str
    state: str  # running, waiting or returned
    value: int | None
    is_repeat: bool


class CallTree(NamedTuple):
    columns: int
    rows: int
    nodes: list[CallNode]
    is_chain: bool

    @property
    def has_labels(self) -> bool:
        return self.columns <= MOST_LABELLED_LEAVES


def call_tree(recursion: Recursion, instant: Instant) -> CallTree:
    is_chain = all(len(call.made) <= 1 for call in recursion.calls)
    cells = _chain_cells(recursion.calls) if is_chain else _cells(recursion.calls)
    columns, rows = (round(max(axis)) + 1 for axis in zip(*cells.values(), strict=True))
    places = {
        call: Percent(round(100 * (x + 0.5) / columns, 2), round(100 * (y + 0.5) / rows, 2))
        for call, (x, y) in cells.items()
    }
    callers = {made: places[call] for call in recursion.calls for made in call.made}
    nodes, seen = [], set[str]()
    for call in recursion.calls_until(instant.step):
        label, has_returned = recursion.label(call), call.has_returned(instant.step)
        state = "running" if call is instant.call else "returned" if has_returned else "waiting"
        value = call.value if has_returned else None
        is_repeat = recursion.marks_repeats and label in seen
        nodes.append(CallNode(places[call], callers.get(call), label, state, value, is_repeat))
        seen.add(label)
    return CallTree(columns, rows, nodes, is_chain)


def _chain_cells(calls: list[Invocation]) -> dict[Invocation, tuple[float, float]]:
    """A mere chain lies on its side. A long one turns back halfway, to leave its labels room."""
    turn = len(calls) if len(calls) <= LONGEST_STRAIGHT_CHAIN else (len(calls) + 1) // 2
    return {
        call: (index, 0) if index < turn else (2 * turn - 1 - index, 1)
        for index, call in enumerate(calls)
    }


def _cells(calls: list[Invocation]) -> dict[Invocation, tuple[float, float]]:
    """A column for each leaf, and a caller midway over its calls."""
    leaves = [call for call in calls if not call.made]
    columns: dict[Invocation, float] = {leaf: column for column, leaf in enumerate(leaves)}
    for call in reversed(calls):
        if call.made:
            columns[call] = (columns[call.made[0]] + columns[call.made[-1]]) / 2
    return {call: (columns[call], call.depth - 1) for call in calls}

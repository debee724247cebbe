"""Two runs at one step, and stepping through both."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice

from webapp.player.known import KnownTrace
from webapp.player.comparison_difference import Difference
from webapp.player.link import Moment
from webapp.search.position import Position


@dataclass(frozen=True)
class Comparison:
    traces: tuple[KnownTrace, ...]
    positions: tuple[Position, ...]
    is_awaited: bool = False  # what was asked for is still being recorded or worked out
    difference: Difference | None = None  # if the reader asked for it

    @property
    def step(self) -> int:
        """A run that has ended stays behind, on its last step."""
        return max(position.step for position in self.positions)

    @property
    def last_step(self) -> int:
        return last_step(self.traces)

    @property
    def is_recording(self) -> bool:
        return any(known.status.is_recording for known in self.traces)

    @property
    def is_at_difference(self) -> bool:
        return self.difference is not None and self.difference.outcome == "found"


def last_step(traces: tuple[KnownTrace, ...]) -> int:
    """How far the two can be shown together: two unfinished runs, as far as both are recorded."""
    ends = [known.last.step for known in traces if known.last.is_end]
    unfinished = [known.last.step for known in traces if not known.last.is_end]
    return max([*ends, min(unfinished, default=0)])


def open_comparison(traces: tuple[KnownTrace, ...], step: int | None) -> Comparison:
    """Both runs at a step, or with None, at the last. A later step sets recording going."""
    moment = Moment.model_construct(step=last_step(traces) if step is None else step)
    positions, are_coming = zip(*(known.find(moment) for known in traces), strict=True)
    comparison = Comparison(traces, positions)
    if any(are_coming):
        latest = min(each.step for each, late in zip(positions, are_coming, strict=True) if late)
        positions = tuple(known.status.trace.at(latest) for known in traces)
        return Comparison(traces, positions, is_awaited=True)
    return replace(comparison, is_awaited=step is None and comparison.is_recording)


def at_difference(comparison: Comparison, difference: Difference | None) -> Comparison:
    """Each run is shown at its own move there. Without a difference, both stay where they are."""
    if difference is None:
        return replace(comparison, is_awaited=True)
    positions = difference.positions or comparison.positions
    return Comparison(comparison.traces, positions, difference=difference)


def step_after(comparison: Comparison, by: str, direction: int, times: int = 1) -> int:
    """The step so many tries on, or so many steps at which either run moves."""
    step = comparison.step
    if by == "try":
        target = step + direction * times
    else:
        each_run = [_move_steps(position, step, direction) for position in comparison.positions]
        either = groupby(heapq.merge(*each_run, reverse=direction < 0))
        target = [step, *(moving for moving, _runs in islice(either, times))][-1]
    return min(max(target, 0), max(comparison.last_step, step))


def _move_steps(position: Position, step: int, direction: int) -> Iterator[int]:
    if position.step == step:
        yield from (move.step for move in position.walk_moves(direction))
    elif direction < 0:
        yield position.step
        yield from _move_steps(position, position.step, direction)

"""A trace: checkpoints from which any step of a search is replayed exactly."""

from collections import OrderedDict
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Protocol

from webapp.search.position import Position
from webapp.search.replay import Checkpoints, Replay
from webapp.search.space import SearchSpace

# About a fifth of a millisecond of replay.
PLAIN_INTERVAL = 2**15
POSITIONS_REMEMBERED = 1024

_recently_shown: OrderedDict[tuple[SearchSpace, int], Position] = OrderedDict()


def keep_at_hand(position: Position) -> None:
    """Most requests begin at the step that the one before has shown, and so need no replay."""
    if position.exact:
        # A copy, without all that was worked out in order to draw it.
        _recently_shown[position.problem, position.step] = replace(position)
        if len(_recently_shown) > POSITIONS_REMEMBERED:
            _recently_shown.popitem(last=False)


def at_hand(problem: SearchSpace, step: int) -> Position | None:
    return _recently_shown.get((problem, step))


class Locator(Protocol):
    """Whatever can put counts to a place in the search."""

    def locate(self, path: bytes, tried: int = 0) -> Position | None:
        """The position with this path and loop counter, or None if it is out of reach."""


def interval_of(problem: SearchSpace) -> int:
    """Placements between two checkpoints, at least in the early part of a run."""
    return problem.in_plain_time(PLAIN_INTERVAL)


class Trace:
    """What has been recorded of a run so far. It never changes: recording makes a new one."""

    def __init__(self, problem: SearchSpace, checkpoints: Checkpoints) -> None:
        self.problem = problem
        self.checkpoints = checkpoints  # the first is step 0

    @cached_property
    def last(self) -> Position:
        return self.checkpoint(self.checkpoints.size - 1)

    @property
    def is_finished(self) -> bool:
        return self.last.is_end

    def checkpoint(self, index: int) -> Position:
        return self.checkpoints.position(self.problem, index)

    def at(self, step: int) -> Position:
        """The position just after a step, or the last one recorded if that comes first."""
        if step >= self.last.step:
            return self.last
        if shown := at_hand(self.problem, step):
            return shown
        return Replay(self.checkpoint(self.checkpoints.last_up_to_step(step))).to_step(step)

    def locate(self, path: bytes, tried: int = 0) -> Position | None:
        """The position with this path and loop counter, or None if it lies past the last."""
        wanted = Position(self.problem, path, tried)
        if wanted.place_in_search > self.last.place_in_search:
            return None
        if tried == 0:
            return self._placement(path)
        # No count changes between here and the next placement, except by that placement.
        following = next_placement(wanted)
        if following is None:
            return replace(self.last, path=path, tried=tried)
        after = self._placement(following)
        return replace(after, path=path, tried=tried, placements=after.placements - 1)

    def solution(self, number: int) -> Position | None:
        """The step that completes this solution, from 1, or None if there are fewer so far."""
        if not 1 <= number <= self.last.solutions:
            return None
        before = self.checkpoint(self.checkpoints.last_up_to_solution(number))
        return Replay(before).to_solution(number, self.last.placements)

    def _placement(self, path: bytes) -> Position:
        checkpoint = self.checkpoint(self.checkpoints.last_up_to_path(path))
        return _replayed_to(checkpoint, path)


def next_placement(position: Position) -> bytes | None:
    """The path of the first placement after a position that is not itself a placement."""
    tried = position.tried
    for level in range(position.level, -1, -1):
        if (rank := position.calls.first_open(level, tried)) is not None:
            return position.path[:level] + bytes([rank])
        tried = position.path[level - 1] + 1 if level else 0
    return None


@lru_cache(maxsize=1024)
def _replayed_to(checkpoint: Position, path: bytes) -> Position:
    return Replay(checkpoint).to_path(path)

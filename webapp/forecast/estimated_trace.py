"""Counts for any place in a plain search that is too long to record.

Each subtree is allotted a number of placements, which it shares out among its children. So the
counts never fall along the search, and they end at the forecast's total.
"""

from functools import cached_property, lru_cache

from webapp.forecast.forecast import Forecast, forecast_of
from webapp.forecast.mistake import shared_levels
from webapp.forecast.sizes import Size, rough_size
from webapp.runs.run import Run
from webapp.search.calls import IllegalPathError, calls_along
from webapp.search.position import Position
from webapp.search.problems import Problem

MINOR = 16  # a child this many times smaller than its parent is never squeezed


class EstimatedTrace:
    """It holds nothing of its own, so it is cheap to make."""

    def __init__(self, run: Run) -> None:
        if run.strategy != "plain":
            raise ValueError("Only the plain search has estimated counts.")
        self.forecast = forecast_of(run)
        self.problem = self.forecast.problem

    @cached_property
    def last(self) -> Position | None:
        """The end of the search, if it is known."""
        if self.forecast.exists is False:
            return self.locate(b"", self.problem.width)
        return None if self.forecast.path is None else self.locate(self.forecast.path)

    def locate(self, path: bytes, tried: int = 0) -> Position | None:
        """The position with this path and loop counter, or None if it is not known to occur."""
        if not 0 <= tried <= self.problem.width:
            raise IllegalPathError
        forecast = self.forecast
        wanted = Position(self.problem, path, tried)
        open_choices = wanted.calls.open_choices
        frontier = Position(self.problem, forecast.frontier)
        if forecast.exists is not False and wanted.place_in_search > frontier.place_in_search:
            return None

        # On the way to the frontier, and in the failed subtrees beside it, the forecast has sizes.
        shared = shared_levels(path, forecast.frontier)
        ranks = path + bytes([tried])
        placements = shared + sum(
            measure.size.placements
            for failure, measure in forecast.failures.items()
            if failure < ranks[: shared + 1]
        )
        if shared < len(path):
            allotted = forecast.failures[path[: shared + 1]].size
            placements += _descend(self.problem, ranks, shared + 1, allotted, open_choices)[0]
        return Position(self.problem, path, tried, max(placements, len(path)), exact=False)


def subtree_size(run: Run, path: bytes) -> Size:
    """The placements from this path's last one until it is undone, or the search ends.

    The start is no placement. Where the end is unknown, they are counted as far as is known.
    """
    trace = EstimatedTrace(run)
    forecast, open_choices = trace.forecast, calls_along(trace.problem, path).open_choices
    shared = shared_levels(path, forecast.frontier)
    if shared == len(path):
        return _size_on_frontier(forecast, path)
    if not (failure := forecast.failures.get(path[: shared + 1])):
        return Size(0, exact=forecast.knows_end)
    allotted = _descend(trace.problem, path, shared + 1, failure.size, open_choices)[1]
    own = rough_size(trace.problem, path)
    return own if own.exact else allotted._replace(placements=max(1, allotted.placements))


def _size_on_frontier(forecast: Forecast, path: bytes) -> Size:
    below = [each.size for failure, each in forecast.failures.items() if len(failure) > len(path)]
    standing = len(forecast.frontier) - len(path) + bool(path)
    exact = forecast.knows_end and all(size.exact for size in below)
    return Size(standing + sum(size.placements for size in below), exact)


def _descend(
    problem: Problem, ranks: bytes, top: int, allotted: Size, open_choices: list[int]
) -> tuple[int, Size]:
    """From a failed subtree down the ranks: the placements passed, and the last allotment."""
    passed = 0
    for level in range(top, len(ranks)):
        shares = _share_out(problem, ranks[:level], open_choices[level], allotted.placements)
        if ranks[level] == problem.width:
            return passed + allotted.placements, allotted
        passed += min(1, allotted.placements) + sum(shares[: ranks[level]])
        allotted = Size(shares[ranks[level]], exact=False)
    return passed, allotted


@lru_cache(maxsize=16_384)
def _share_out(problem: Problem, path: bytes, choices: int, allotted: int) -> tuple[int, ...]:
    """Each rank's part of a subtree's placements. The largest child takes up what is left."""
    room = max(0, allotted - 1)
    ranks = [rank for rank in range(problem.width) if choices >> rank & 1]
    if len(ranks) < 2:
        return tuple(room * (rank in ranks) for rank in range(problem.width))

    sizes = {rank: rough_size(problem, path + bytes([rank])) for rank in ranks}
    total = sum(size.placements for size in sizes.values())
    *smaller, largest = sorted(ranks, key=sizes.__getitem__)
    shares = [0] * problem.width
    for rank in smaller:
        placements, exact = sizes[rank]
        keeps_size = exact or placements * MINOR < room < total
        shares[rank] = min(
            placements if keeps_size else placements * room // total, room - sum(shares)
        )
    shares[largest] = room - sum(shares)
    return tuple(shares)

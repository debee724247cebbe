"""Counts for any place in a plain search that is too long to record.

Each subtree is allotted a number of placements, which it shares out among its children. So the
counts never fall along the search, and they end at the forecast's total.
"""

from functools import cached_property, lru_cache

from webapp.problems.knight.forecast.forecast import Forecast
from webapp.problems.knight.forecast.sizes import rough_size
from webapp.problems.knight.space import KnightSpace
from webapp.search.calls import IllegalPathError
from webapp.search.position import Position, shared_levels

MINOR = 16  # a child this many times smaller than its parent is never squeezed


class EstimatedTrace:
    def __init__(self, forecast: Forecast) -> None:
        self.forecast, self.problem = forecast, forecast.problem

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
            allotted = forecast.failures[path[: shared + 1]].size.placements
            placements += _descend(self.problem, ranks, shared + 1, allotted, open_choices)
        return Position(self.problem, path, tried, max(placements, len(path)), exact=False)


def _descend(
    problem: KnightSpace, ranks: bytes, top: int, allotted: int, open_choices: list[int]
) -> int:
    """From a failed subtree down the ranks: the placements passed on the way."""
    passed = 0
    for level in range(top, len(ranks)):
        shares = _share_out(problem, ranks[:level], open_choices[level], allotted)
        if ranks[level] == problem.width:
            return passed + allotted
        passed += min(1, allotted) + sum(shares[: ranks[level]])
        allotted = shares[ranks[level]]
    return passed


@lru_cache(maxsize=16_384)
def _share_out(problem: KnightSpace, path: bytes, choices: int, allotted: int) -> tuple[int, ...]:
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

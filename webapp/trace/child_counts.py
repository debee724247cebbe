"""The sizes of some calls' failed subtrees, by the sweep."""

import math
from collections.abc import Callable, Mapping

from webapp.counting import Count, Paths, Work, run_all
from webapp.limits import LIMITS
from webapp.search.position import Position

Sizes = dict[int, int]  # by rank: the placements in each failed child's subtree, its own included
# The paths that go on from a path by some of its choices. There is one for each placement below.
PathsFrom = Callable[[bytes, list[int]], Paths]


class ChildCounts:
    def __init__(
        self,
        paths_from: PathsFrom,
        wanted: list[tuple[bytes, list[int]]],
        known: Mapping[bytes, int] | None = None,
    ) -> None:
        """`wanted` has the path of each call, and the ranks of its failed choices."""
        self._sizes = [
            {rank: (known or {}).get(path + bytes([rank]), 0) for rank in ranks}
            for path, ranks in wanted
        ]
        self._unknown = [
            (sizes, ranks, paths_from(path, ranks))
            for (path, _ranks), sizes in zip(wanted, self._sizes, strict=True)
            if (ranks := [rank for rank, size in sizes.items() if not size])
        ]
        self._counts: list[Count] = []

    def plan(self, most_seconds: float) -> Work[float]:
        """How long the counts will take, or infinity as soon as that is too long."""
        seconds = 0.0
        for _sizes, _ranks, paths in self._unknown:
            self._counts.append(Count(paths, apart=True))
            seconds += self._counts[-1].seconds
            if seconds > most_seconds or self._counts[-1].megabytes > LIMITS.count_megabytes:
                return math.inf
            yield 0
        return seconds

    def run(self) -> Work[list[Sizes]]:
        counts = self._counts or [Count(paths, apart=True) for *_rest, paths in self._unknown]
        tallies = yield from run_all(counts)
        for (sizes, ranks, paths), tally in zip(self._unknown, tallies, strict=True):
            for rank, child in zip(ranks, paths.first_steps or (), strict=True):
                sizes[rank] = tally.by_child[child]
        return self._sizes


def failed_choices(end: Position) -> list[tuple[bytes, list[int]]]:
    """For each call on the stack, its path and the choices that have failed in it."""
    return [
        (end.path[:level], [rank for rank in end.calls.open_ranks(level) if rank < taken])
        for level, taken in enumerate([*end.path, end.tried])
    ]

"""The sizes of some calls' failed subtrees, by the sweep."""

import math
from collections.abc import Callable

from webapp.counting import Count, Paths, Work, run_all
from webapp.limits import LIMITS
from webapp.search.position import Position

Sizes = dict[int, int]  # by rank: the placements in each failed child's subtree, its own included
# The paths that go on from a path by some of its choices. There is one for each placement below.
PathsFrom = Callable[[bytes, list[int]], Paths]


class ChildCounts:
    def __init__(self, paths_from: PathsFrom, wanted: list[tuple[bytes, list[int]]]) -> None:
        """`wanted` has the path of each call, and the ranks of its failed choices."""
        self._wanted = wanted
        self._paths = [paths_from(path, ranks) if ranks else None for path, ranks in wanted]
        self._counts: list[Count] = []

    def plan(self, most_seconds: float) -> Work[float]:
        """How long the counts will take, or infinity as soon as that is too long."""
        seconds = 0.0
        for paths in filter(None, self._paths):
            self._counts.append(Count(paths, apart=True))
            seconds += self._counts[-1].seconds
            if seconds > most_seconds or self._counts[-1].megabytes > LIMITS.count_megabytes:
                return math.inf
            yield 0
        return seconds

    def run(self) -> Work[list[Sizes]]:
        counts = self._counts or [Count(paths, apart=True) for paths in self._paths if paths]
        tallies = iter((yield from run_all(counts)))
        sizes: list[Sizes] = []
        for (_path, ranks), paths in zip(self._wanted, self._paths, strict=True):
            by_child = next(tallies).by_child if paths else {}
            children = paths.first_steps if paths else None
            sizes.append(
                {rank: by_child[child] for rank, child in zip(ranks, children or (), strict=True)}
            )
        return sizes


def failed_choices(end: Position) -> list[tuple[bytes, list[int]]]:
    """For each call on the stack, its path and the choices that have failed in it."""
    return [
        (end.path[:level], [rank for rank in end.calls.open_ranks(level) if rank < taken])
        for level, taken in enumerate([*end.path, end.tried])
    ]

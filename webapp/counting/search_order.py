"""Counts as places in a depth-first search that tries neighbours in the sequence listed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from webapp.counting.count import Count
from webapp.counting.graph import Paths
from webapp.counting.work import Work, part_of_work

NEXT_LEVEL_COST = 0.7  # roughly, as a share of this level's


def after_step(paths: Paths, child: int) -> Paths:
    """Those of the paths that go to this child first, as seen from there."""
    return replace(paths, start=child, free=paths.free_ahead - {child}, first_steps=None)


def earlier_siblings(paths: Paths, steps: Sequence[int]) -> Iterator[Paths]:
    """For each step from the start, the paths that turn off before it is tried."""
    for step in steps:
        yield replace(paths, first_steps=list(takewhile(step.__ne__, paths.children)))
        paths = after_step(paths, step)


def nth_path(paths: Paths, index: int) -> Work[list[int]]:
    """The steps of the path that the search meets after `index` others."""
    steps: list[int] = []
    while index or not paths.includes_start_alone:
        index -= paths.includes_start_alone
        left = NEXT_LEVEL_COST ** len(steps)
        counting = Count(paths, apart=True).run()
        tally = yield from part_of_work(counting, 1 - left, left * (1 - NEXT_LEVEL_COST))
        for child, size in tally.by_child.items():
            if index < size:
                steps.append(child)
                break
            index -= size
        else:
            raise IndexError("There are not so many paths.")
        paths = after_step(paths, steps[-1])
    return steps

"""The sizes of subtrees that hold no tour: counted where they are small, otherwise estimated.

A subtree's size is its first placement and all those below it.
"""

import zlib
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from webapp.problems.knight.forecast.kernels.sampling import estimate_below
from webapp.problems.knight.rules.plain import Knight
from webapp.problems.knight.space import KnightSpace
from webapp.search.calls import set_up
from webapp.search.replay import search_subtree

SMALL_SUBTREE = 100_000  # under a millisecond to count

ROUGH_PROBES = 64


class Size(NamedTuple):
    placements: int
    exact: bool


def estimates(problem: KnightSpace, path: bytes, probes: int, crowds: int) -> list[int]:
    """Independent estimates of one size. The same question always gets the same answer."""
    knight, stack, _open_choices = set_up(problem, path)
    generator = np.random.default_rng([zlib.crc32(path), int(problem.run.order), probes, crowds])
    return [
        1 + estimate_below(cast(Knight, knight), stack.spot[len(path)], probes, draws)
        for draws in generator.random((crowds, problem.deepest - len(path)))
    ]


@lru_cache(maxsize=16_384)
def rough_size(problem: KnightSpace, path: bytes) -> Size:
    [estimate] = estimates(problem, path, ROUGH_PROBES, crowds=1)
    if estimate > 2 * SMALL_SUBTREE:
        return Size(estimate, exact=False)
    searched = search_subtree(problem, path, SMALL_SUBTREE)
    if searched.exhausted:
        return Size(searched.placements, exact=True)
    return Size(max(estimate, searched.placements), exact=False)

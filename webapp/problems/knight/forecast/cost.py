"""What the plain search spends in subtrees that hold no tour."""

import math
import statistics
from functools import partial
from typing import NamedTuple

from webapp.counting import finish
from webapp.problems.knight.forecast.sizes import ROUGH_PROBES, Size, estimates, rough_size
from webapp.problems.knight.graph import paths_from
from webapp.problems.knight.space import KnightSpace
from webapp.search.replay import search_subtree
from webapp.trace.child_counts import ChildCounts

COVERAGE = 0.95  # how often the truth lies between `low` and `high`, at least

SMALL_RUN = 5_000_000  # counted exactly, in about 30 ms
SWEPT_RUN = 30 * 10**9  # and by the sweep, which for most such runs is as quick
SWEEP_SECONDS = 0.3
CROWDS = 12
CAREFUL_SUBTREES = 6
NEGLIGIBLE = 200  # a subtree this many times smaller than the whole keeps its rough size
STANDARD_ERRORS = 3  # wider than Student's 2.2, because the estimates are skewed
ROUGH_ERROR = 0.5
LARGEST_ERROR = 0.25  # crowds that disagree by more give no upper bound


class Cost(NamedTuple):
    """In placements. Where only a lower bound is known, `placements` and `high` are None."""

    placements: int | None
    low: int
    high: int | None
    exact: bool

    @classmethod
    def exactly(cls, placements: int) -> "Cost":
        return cls(placements, placements, placements, exact=True)

    @classmethod
    def at_least(cls, placements: int) -> "Cost":
        return cls(None, placements, None, exact=False)


class Measure(NamedTuple):
    """A size, and how far it can be trusted."""

    size: Size
    error: float = 0  # the standard error, as a fraction of the size
    is_rough: bool = False  # made by one small crowd, so that its error is only assumed


def measure_subtrees(problem: KnightSpace, paths: list[bytes], probes: int) -> list[Measure]:
    """Size them all roughly, then take care over the few that decide the total."""
    sizes = [rough_size(problem, path) for path in paths]
    total = sum(size.placements for size in sizes)
    measures = [Measure(size) if size.exact else Measure(size, ROUGH_ERROR, True) for size in sizes]
    if SMALL_RUN < total < SWEPT_RUN and (swept := _swept(problem, paths, sizes)):
        return swept
    largest = sorted(range(len(paths)), key=sizes.__getitem__, reverse=True)[:CAREFUL_SUBTREES]
    for index in largest:
        if not sizes[index].exact and sizes[index].placements * NEGLIGIBLE > total:
            measures[index] = _estimate_carefully(problem, paths[index], probes)

    if sum(measure.size.placements for measure in measures) < SMALL_RUN:
        allowed = 2 * SMALL_RUN
        for index, path in enumerate(paths):
            if not sizes[index].exact:
                searched = search_subtree(problem, path, allowed)
                allowed -= searched.placements
                if searched.exhausted:
                    measures[index] = Measure(Size(searched.placements, exact=True))
    return measures


def _swept(problem: KnightSpace, paths: list[bytes], sizes: list[Size]) -> list[Measure] | None:
    wanted = [
        (path[:-1], [] if size.exact else [path[-1]])
        for path, size in zip(paths, sizes, strict=True)
    ]
    counts = ChildCounts(partial(paths_from, problem), wanted)
    if finish(counts.plan(SWEEP_SECONDS)) > SWEEP_SECONDS:
        return None
    return [
        Measure(Size(sum(counted.values()), exact=True) if counted else size)
        for counted, size in zip(finish(counts.run()), sizes, strict=True)
    ]


def _estimate_carefully(problem: KnightSpace, path: bytes, probes: int) -> Measure:
    found = estimates(problem, path, probes, CROWDS)
    mean = sum(found) // CROWDS
    error = statistics.stdev(estimate / mean for estimate in found) / math.sqrt(CROWDS)
    return Measure(Size(mean, exact=False), error)


def cost_of_subtree(problem: KnightSpace, path: bytes, measure: Measure) -> Cost:
    """A size that was good enough as a small part of the total may not be when shown alone."""
    if measure.is_rough:
        measure = _estimate_carefully(problem, path, ROUGH_PROBES)
    return cost_of([measure])


def cost_of(measures: list[Measure], other_placements: int = 0) -> Cost:
    total = other_placements + sum(each.size.placements for each in measures)
    counted = other_placements + sum(each.size.placements for each in measures if each.size.exact)
    if total == counted:
        return Cost.exactly(total)
    error = math.hypot(*(each.size.placements / total * each.error for each in measures))
    if error > LARGEST_ERROR:
        # Markov's inequality: an estimate that is right on average is seldom far too large.
        return Cost.at_least(counted + int((total - counted) * (1 - COVERAGE)))
    spread = math.exp(STANDARD_ERRORS * error)
    return Cost(total, max(counted, int(total / spread)), math.ceil(total * spread), exact=False)

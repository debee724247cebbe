"""How long the search spends below one placement."""

from functools import lru_cache

from webapp.search.replay import search_subtree
from webapp.search.space import SearchSpace
from webapp.trace.trace import Locator, interval_of


def steps_to_fail(trace: Locator, problem: SearchSpace, path: bytes) -> tuple[int, bool] | None:
    """Steps from a placement to its undo, and whether that is exact. None if out of reach."""
    if (steps := _steps_if_few(problem, path)) is not None:
        return steps, True
    placed, undone = trace.locate(path), trace.locate(path[:-1], path[-1] + 1)
    if placed and undone:
        return undone.step - placed.step, undone.exact
    return None


@lru_cache(maxsize=2048)
def _steps_if_few(problem: SearchSpace, path: bytes) -> int | None:
    """Most subtrees are tiny, and searching one again is quicker than two look-ups."""
    progress = search_subtree(problem, path, interval_of(problem) // 4)
    return problem.steps_in(progress.placements, progress.cuts) if progress.exhausted else None

"""Compile the search before the first request, or load it if it was compiled before."""

from collections.abc import Callable
from functools import cache, partial

from webapp.counting import Count, Paths, finish
from webapp.problems import PROBLEMS, problem_of
from webapp.problems.problem import Problem
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.search.replay import Replay


@cache
def warm_up(direction: int = 1) -> None:
    """A second process can begin from the other end. Each finds the other's work in the cache."""
    kinds = (each for each in PROBLEMS.values() if issubclass(each, Problem))
    searches = [partial(_warm_up_search, run) for kind in kinds for run in kind.kinds_of_run()]
    parts: list[Callable[[], None]] = [*searches, _warm_up_sweep]
    for part in parts[::direction]:
        part()


def _warm_up_search(run: Run) -> None:
    start = Position(problem := problem_of(run))
    Replay(start).checkpoints(1, 1)
    Replay(start).advance(1)
    Replay(start).to_path(Replay(start).to_step(9).path)
    if problem.has_estimates:
        problem.forecast()


def _warm_up_sweep() -> None:
    """The paths through a complete graph of nine vertices are just too many to walk."""
    everyone = range(9)
    neighbours = [[other for other in everyone if other != vertex] for vertex in everyone]
    finish(Count(Paths(neighbours, 0, everyone), apart=True).run())

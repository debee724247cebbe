"""Compile the search before the first request, or load it if it was compiled before."""

from functools import cache

from webapp.counting import Count, Paths, finish
from webapp.problems import PROBLEMS, problem_of
from webapp.problems.problem import Problem
from webapp.search.position import Position
from webapp.search.replay import Replay


@cache
def warm_up() -> None:
    for kind in (each for each in PROBLEMS.values() if issubclass(each, Problem)):
        for problem in map(problem_of, kind.kinds_of_run()):
            start = Position(problem)
            Replay(start).checkpoints(1, 1)
            Replay(start).advance(1)
            Replay(start).to_path(Replay(start).to_step(9).path)
            if problem.has_estimates:
                problem.forecast()
    warm_up_sweep()


def warm_up_sweep() -> None:
    """The paths through a complete graph of nine vertices are just too many to walk."""
    everyone = range(9)
    neighbours = [[other for other in everyone if other != vertex] for vertex in everyone]
    finish(Count(Paths(neighbours, 0, everyone), apart=True).run())

"""Compile the search before the first request, or load it if it was compiled before."""

from functools import cache

from webapp.problems import PROBLEMS, problem_of
from webapp.search.position import Position
from webapp.search.replay import Replay


@cache
def warm_up() -> None:
    for kind in PROBLEMS.values():
        for problem in map(problem_of, kind.kinds_of_run()):
            start = Position(problem)
            Replay(start).checkpoints(1, 1)
            Replay(start).advance(1)
            Replay(start).to_path(Replay(start).to_step(9).path)
            if problem.has_estimates:
                problem.forecast()

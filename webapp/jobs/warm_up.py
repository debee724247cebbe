"""Compile the search before the first request, or load it if it was compiled before."""

from functools import cache

from webapp import forecast
from webapp.runs.run import PROBLEMS, STRATEGIES, Run
from webapp.search.position import Position
from webapp.search.problems import problem_of
from webapp.search.replay import Replay


@cache
def warm_up() -> None:
    kinds = [{"strategy": name} for name in STRATEGIES] + [{"problem": name} for name in PROBLEMS]
    for kind in kinds:
        start = Position(problem_of(Run.read(kind)))
        Replay(start).checkpoints(1, 1)
        Replay(start).advance(1)
        Replay(start).to_path(Replay(start).to_step(9).path)
    forecast.warm_up()

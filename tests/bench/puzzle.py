"""Moves by hand, and the hints for positions that nobody has asked about before."""

import random
import tempfile

from tests.bench.tools import FRAGMENT, Client, report_times
from tests.puzzle.by_hand import free_moves, query
from tests.runs_for_tests import run_of
from tests.servers import serving


def random_link(side, moves):
    run = run_of(board=side)
    path = [run.start]
    while len(path) <= moves and (onward := free_moves(run, path)):
        path.append(random.choice(onward))
    return f"board={side}&path={query(run, path)['path']}"


def measure():
    with tempfile.TemporaryDirectory() as cache, serving(cache) as server:
        client = Client(server)
        client.milliseconds("/puzzle")
        for side, moves in [(5, 4), (6, 4), (20, 10)]:
            links = [random_link(side, moves) for _link in range(20)]
            times = [client.milliseconds(f"/puzzle?{link}&move=3", FRAGMENT) for link in links]
            report_times(f"a move on {side}x{side}", times, 30)
            times = [client.milliseconds(f"/api/puzzle?{link}") for link in links]
            report_times(f"all hints after {moves} moves on {side}x{side}", times)

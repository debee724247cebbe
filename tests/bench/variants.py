"""Closed tours, blocked squares, all solutions and the first recursions: page, API and command."""

import random
import tempfile
import time
from functools import partial

from tests.bench.commands import flags, run_command, seconds
from tests.bench.tools import Client, random_query, report
from tests.servers import serving


def holes(side):
    """One of each colour, and off the edge, where these runs start."""
    row, column = random.randint(2, side - 1), random.randint(2, side - 2)
    order = "".join(random.sample("12345678", 8))
    return f"board={side}&order={order}&blocked={row},{column};{row},{column + 1}"


def runs():
    return {
        "closed, 6x6": f"{random_query(6, 6)}&closed=on",
        "closed, 8x8, pruned": f"{random_query(8, 8)}&closed=on&strategy=pruned",
        "blocked, 5x5": holes(5),
        "blocked, 8x8, pruned": f"{holes(8)}&strategy=pruned",
        "all tours, 5x5": f"{random_query(5, 5)}&find=all",
        "all solutions, queens on 10x10": "problem=queens&board=10&find=all",
        "factorial of 3": "problem=factorial&n=3",
        "Fibonacci of 12": "problem=fibonacci&n=12",
        "Hanoi with 8 discs": "problem=hanoi&n=8",
        "permutations of 5": "problem=permutations&n=5",
    }


def measure():
    with tempfile.TemporaryDirectory() as cache, serving(cache) as server:
        client = Client(server)
        for query in ("problem=hanoi&n=1", "board=3&strategy=pruned", "problem=queens&board=1"):
            client.milliseconds(f"/tour?{query}")
        for name, query in runs().items():
            began = time.perf_counter()
            report(f"{name}: the first page", client.milliseconds(f"/tour?{query}"), "ms", 300)
            status = server.finished(query)["status"]
            report("  the API's result", time.perf_counter() - began, "s", note=status)
            report("  solve", seconds(partial(run_command, "solve", *flags(query)), 1), "s")

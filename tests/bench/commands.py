"""The command line, from the start of the process to its end."""

import os
import statistics
import subprocess
import tempfile
import time
from functools import partial
from subprocess import DEVNULL
from urllib.parse import parse_qsl

from tests.bench.tools import LONG_RUN, random_query, report
from tests.servers import COMMAND, serving


def flags(query):
    return [f"--{name}={value}".removesuffix("=on") for name, value in parse_qsl(query)]


def run_command(*arguments):
    """A command that is refused or crashes would look quick."""
    code = subprocess.run([COMMAND, *arguments], stdout=DEVNULL, stderr=DEVNULL).returncode
    assert code in (0, 1, 3), arguments


def seconds(action, times=3):
    def once():
        began = time.perf_counter()
        action()
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(times))


def first_frame(**options):
    with tempfile.TemporaryDirectory() as cache, serving(cache, **options) as server:
        server.get("/")


def measure():
    with tempfile.TemporaryDirectory() as nothing_compiled:
        fresh = os.environ | {"NUMBA_CACHE_DIR": nothing_compiled}
        report(
            "the first start, to its first frame", seconds(lambda: first_frame(env=fresh), 1), "s"
        )
    first_frame()
    report("a second start, to its first frame", seconds(first_frame), "s", at_most=1.5)
    for name, arguments, at_most in [
        ("--help", ["--help"], 0.15),
        ("solve, 5x5", ["solve"], None),
        ("solve, the 2.3-billion-step run", ["solve", *flags(LONG_RUN)], None),
        ("solve, queens on 20x20", ["solve", "--problem=queens", "--board=20"], None),
        ("forecast, 8x8", ["forecast", *flags(random_query(8, 8))], None),
        ("forecast, 20x20", ["forecast", *flags(random_query(20, 20))], None),
        ("trace, a million steps", ["trace", "--board=8", "--last=1e6"], 3),
    ]:
        report(name, seconds(partial(run_command, *arguments)), "s", at_most)

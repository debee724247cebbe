"""What the benchmarks share."""

import http.client
import random
import statistics
import time
from urllib.parse import urlsplit

LONG_RUN = "board=8&start=8,8&order=34567812"
LONG_RUN_STEPS = 2_266_428_331
DEEP_RUN = "board=20&start=3,3&strategy=warnsdorff"
EVERY_PANEL = "show=diagram,stack,listing,explicit,tree,forecast"
FRAGMENT = {"HX-Request": "true", "HX-Request-Type": "partial"}

missed_targets = []


def report(name, value, unit, at_most=None, at_least=None, note=""):
    target = ""
    if at_most is not None or at_least is not None:
        is_met = value <= at_most if at_least is None else value >= at_least
        sign, bound = ("<=", at_most) if at_least is None else (">=", at_least)
        target = f"  {'meets' if is_met else 'MISSES'} {sign} {bound}"
        missed_targets.extend([] if is_met else [name])
    print(f"  {name:<58}{value:>9.{1 if value >= 10 else 2}f} {unit}{target}  {note}".rstrip())


def report_times(name, milliseconds, at_most=None):
    median = f"(median {statistics.median(milliseconds):.1f})"
    report(name, percentile_95(milliseconds), "ms at p95", at_most, note=median)


def percentile_95(values):
    return sorted(values)[int(0.95 * (len(values) - 1) + 0.5)]


def random_query(rows, columns):
    start = f"{random.randint(1, rows)},{random.randint(1, columns)}"
    return f"board={rows}x{columns}&start={start}&order={''.join(random.sample('12345678', 8))}"


class Client:
    """One kept-alive connection, as a browser has."""

    def __init__(self, server):
        self._connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)

    def milliseconds(self, path, headers=None):
        began = time.perf_counter()
        self._connection.request(
            "GET", path, headers={"Accept-Encoding": "gzip", **(headers or {})}
        )
        reply = self._connection.getresponse()
        reply.read()
        assert reply.status == 200, (path, reply.status)
        return 1000 * (time.perf_counter() - began)

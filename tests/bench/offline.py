"""Files that play without the server: how large they are, and how soon they are made."""

import tempfile
import time

from tests.bench.tools import report
from tests.offline.files import LESSONS
from tests.servers import serving


def measure():
    files = {
        "the whole 5x5 search": ("board=5", 1.5, 3),
        "the same in Russian": ("board=5&lang=ru", 1.5, 3),
        "the same by line": ("board=5&by=line", None, None),
        "1,000 steps on 8x8": ("board=8&last=1000", None, None),
    } | {f"lesson {name}": (f"lesson={name}", None, None) for name in LESSONS}
    with tempfile.TemporaryDirectory() as cache, serving(cache) as server:
        server.get("/tour")
        for name, (query, most_megabytes, most_seconds) in files.items():
            began = time.perf_counter()
            size = len(server.get(f"/offline?{query}").encode())
            report(f"{name}: time", time.perf_counter() - began, "s", most_seconds)
            report(f"{name}: size", size / 1e6, "MB", most_megabytes)

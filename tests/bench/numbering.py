"""Counting from 0: a frame, a figure and the form, on a small and a large board."""

import random
import tempfile

from tests.bench.tools import DEEP_RUN, FRAGMENT, Client, report_times
from tests.servers import serving

PAGES = {"frame": "/tour", "figure": "/figure.svg", "form": "/change"}


def measure():
    with tempfile.TemporaryDirectory() as cache, serving(cache) as server:
        client = Client(server)
        for size, run in {"5x5": "board=5&start=a1", "20x20": DEEP_RUN}.items():
            server.finished(run)
            for name, page in PAGES.items():
                links = [f"{page}?{run}&base=0&step={random.randrange(200)}" for _ in range(50)]
                times = [client.milliseconds(link, FRAGMENT) for link in links]
                report_times(f"{name} of {size}, from 0", times)

"""A lab on loopback, in which every student asks for slow work of their own at the same moment."""

import asyncio
import itertools
import re
import tempfile
import time
from collections import Counter

from tests.bench.hall import Seat, pauses
from tests.bench.tools import DEEP_RUN, random_query, report
from tests.servers import serving

STUDENTS, MAPS, PICTURES = 100, 40, 30
MOST_SECONDS = 150


async def until_filled(seat, page, part, is_enough=lambda _html: False):
    """Poll one part of a page as its script does."""
    link = re.compile(rf'id="{part}"[^>]*data-poll="([^"]*)')
    waits = pauses()
    while (polled := link.search(page)) and not is_enough(page):
        await asyncio.sleep(next(waits))
        page = (await seat.get(polled[1].replace("&amp;", "&"))).decode() or page


async def own_order(seat):
    """Seconds to the page and to the forecast. The recording and the count go on meanwhile."""
    began, query = time.perf_counter(), random_query(8, 8)
    page = (await seat().get(f"/tour?{query}", {})).decode()
    opened = time.perf_counter() - began
    timeline = asyncio.create_task(until_filled(seat(), page, "timeline"))
    await seat().get(f"/api/forecast?{query}", {})
    return opened, time.perf_counter() - began, timeline


async def own_orders(_server, seat):
    pages, forecasts, _timelines = zip(
        *await asyncio.gather(*(own_order(seat) for _ in range(STUDENTS))), strict=True
    )
    report(f"{STUDENTS} own 8x8 orders at once: the last page", max(pages), "s", 2)
    report("  the 99th forecast", sorted(forecasts)[98], "s", 10)


async def start_map(seat, query, **options):
    page = await seat.get(f"/compare/map?{query}", {})
    await until_filled(seat, page.decode(), "start-map", **options)


async def start_maps(server, seat):
    queries = [random_query(8, 8) for _ in range(MAPS)]
    began, used = time.perf_counter(), server.processor_seconds()
    await asyncio.gather(*(start_map(seat(), query) for query in queries))
    report(f"{MAPS} start maps at once: the last", time.perf_counter() - began, "s")
    together = server.processor_seconds() - used
    with tempfile.TemporaryDirectory() as cache, serving(cache) as fresh:
        alone, used = Seat(fresh.port, Counter()), fresh.processor_seconds()
        for query in queries[::4]:
            await start_map(alone, query)
        in_a_row = 4 * (fresh.processor_seconds() - used)
    report("  processor time, against doing them in a row", together / in_a_row, "times", 2)


async def seconds_for(awaited):
    began = time.perf_counter()
    await awaited
    return time.perf_counter() - began


async def pictures(_server, seat):
    steps = itertools.count(1000, 1000)

    def png():
        return seat().get(f"/figure.png?{random_query(8, 8)}&step={next(steps)}", {})

    took = await seconds_for(asyncio.gather(*(png() for _ in range(PICTURES))))
    report(f"{PICTURES} PNGs at once: the last", took, "s")
    link = "/figure.png?board=8&step={}"
    await seat().get("/api/step?board=8&step=end", {})
    alone = sorted([await seconds_for(seat().get(link.format(next(steps)), {})) for _ in range(5)])
    report("one 8x8 PNG alone (median)", 1000 * alone[2], "ms", 150)


async def large_board(_server, seat):
    gif = seat().get(f"/animation.gif?{DEEP_RUN}&by=try&first=280&last=399", {})
    report("a 120-frame 20x20 GIF", await seconds_for(gif), "s", 8)
    tiles = start_map(seat(), random_query(20, 20), is_enough=lambda map: 'known="0"' not in map)
    report("a 20x20 start map's first tiles", await seconds_for(tiles), "s", 1)


def measure(scenes=(own_orders, start_maps, pictures, large_board)):
    statuses = Counter()
    for scene in scenes:
        with tempfile.TemporaryDirectory() as cache, serving(cache) as server:
            server.get("/")
            work = scene(server, lambda port=server.port: Seat(port, statuses))
            asyncio.run(asyncio.wait_for(work, MOST_SECONDS))
            report("  the server's memory at its peak", server.peak_megabytes(), "MB")
    refused = statuses.total() - statuses[200] - statuses[204]
    report(f"failed requests, of {statuses.total():,}", refused, "", at_most=0)

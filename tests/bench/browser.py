"""From a key press to the painted frame, in Chromium."""

import random
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.bench.tools import (
    DEEP_RUN,
    EVERY_PANEL,
    LONG_RUN,
    LONG_RUN_STEPS,
    random_query,
    report,
    report_times,
)
from tests.servers import launch_browser, serving

# A message posted from an animation frame is handled once that frame has been painted.
STOPWATCH = """() => {
    addEventListener("keydown", (press) => {
        window.painted = new Promise((resolve) => document.addEventListener("frame", () => {
            requestAnimationFrame(() => {
                const channel = new MessageChannel();
                channel.port1.onmessage = () => resolve(performance.now() - press.timeStamp);
                channel.port2.postMessage(null);
            });
        }, {once: true}));
    }, true);
}"""


def key_to_paint(page, link, key="ArrowRight", presses=100):
    page.goto(link)
    page.wait_for_selector("#player:not([data-awaited])")
    page.evaluate(STOPWATCH)
    times = []
    for _press in range(presses):
        time.sleep(random.uniform(0.03, 0.06))  # so that presses fall anywhere between two frames
        page.keyboard.press(key)
        times.append(page.evaluate("painted"))
    return times


def measure():
    with (
        tempfile.TemporaryDirectory() as cache,
        serving(cache) as server,
        sync_playwright() as tool,
    ):
        page = launch_browser(tool).new_page(
            base_url=server.url, viewport={"width": 1280, "height": 720}
        )
        server.finished(LONG_RUN)
        server.finished("problem=queens&board=20")
        deep = f"/tour?{LONG_RUN}&step={random.randrange(LONG_RUN_STEPS)}"
        for name, link, at_most in [
            ("4x4", "/tour?board=4&start=2,2", 33),
            ("the 2.3-billion-step run", deep, 33),
            ("the same, every panel open", f"{deep}&{EVERY_PANEL}", 33),
            ("the same, by line", f"{deep}&by=line", 33),
            ("20x20, depth 300 to 400", f"/tour?{DEEP_RUN}&step=299", None),
            ("queens on 20x20", "/queens?board=20&step=2000000", None),
            ("compare, 8x8", f"/compare?{LONG_RUN}&start2=1,1&step=5000000", None),
            ("program stack, 8x8", deep.replace("/tour?", "/stack?example=knight&"), None),
        ]:
            report_times(f"key to paint: {name}", key_to_paint(page, link), at_most)

        began = time.perf_counter()
        page.goto(f"/compare?{random_query(8, 8)}&order2=12345678")
        page.wait_for_selector("#start-map:not([hx-get])")
        report("the whole 8x8 start map", time.perf_counter() - began, "s", at_most=5)

        page.goto(f"/tour?{LONG_RUN}")
        page.select_option("#speed", "all")
        began = time.perf_counter()
        page.click("#play")
        page.wait_for_selector("#player[data-end]", timeout=60_000)
        report("playing all 2.3 billion steps", time.perf_counter() - began, "s", at_most=30)

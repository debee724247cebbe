"""The real command, started on a free loopback port, and the browser that drives it."""

import contextlib
import json
import re
import shutil
import subprocess
import sysconfig
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import psutil

COMMAND = shutil.which("knights-tour", path=sysconfig.get_path("scripts"))
# The first has no windows to draw, so the tests take far less time in it.
BROWSER_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


class Server:
    def __init__(self, process, url):
        self.process, self.url = process, url
        self.port = urlsplit(url).port

    def processes(self):
        command = psutil.Process(self.process.pid)
        return [command, *command.children(recursive=True)]

    def processor_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.processes())

    def megabytes(self):
        """The libraries that its processes share are counted once, with the largest."""
        held = sorted((each.memory_full_info() for each in self.processes()), key=lambda m: m.rss)
        return (held[-1].rss + sum(each.uss for each in held[:-1])) / 1e6

    def peak_megabytes(self):
        """Of the largest process. Only Linux keeps this figure."""
        statuses = (Path(f"/proc/{each.pid}/status").read_text() for each in self.processes())
        return max(int(re.search(r"VmHWM:\s*(\d+)", each)[1]) for each in statuses) * 1024 / 1e6

    def get(self, path):
        with urllib.request.urlopen(self.url + path, timeout=60) as reply:
            return reply.read().decode()

    def json(self, path):
        return json.loads(self.get(path))

    def finished(self, query):
        """The run's /api/run, once it is no longer being recorded."""
        return eventually(
            lambda: (run := self.json(f"/api/run?{query}"))["status"] != "recording" and run
        )

    def settled(self, query):
        """Wait until a run is recorded too, which may go on after it has been counted."""
        self.finished(query)
        eventually(lambda: "data-poll" not in self.get(f"/timeline?{query}"))


def eventually(look, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def serving(cache_folder, *options, command=COMMAND, **popen_options):
    arguments = [command, "--port", "0", "--no-browser", "--cache-dir", cache_folder, *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **popen_options) as process:
        try:
            announced = (re.search(r"(http://\S+)/", line) for line in process.stdout)
            yield Server(process, next(match for match in announced if match)[1])
        finally:
            process.kill()


def find_browser(playwright):
    """One on PATH, else the one that Playwright has downloaded, else None."""
    downloaded = playwright.chromium.executable_path
    on_path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    return on_path or (downloaded if Path(downloaded).exists() else None)


def launch_browser(playwright):
    executable = find_browser(playwright)
    assert executable, "No Chromium was found. `make test` installs one."
    # Playwright would otherwise hide the limit that real browsers put on history calls.
    return playwright.chromium.launch(
        executable_path=executable,
        args=["--font-render-hinting=none"],  # The shell would set text wider than a browser does.
        ignore_default_args=["--disable-ipc-flooding-protection"],
    )

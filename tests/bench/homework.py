"""A class's homework, from a seed that nobody has used before."""

import tempfile
from itertools import count
from pathlib import Path

from tests.bench.check import command_seconds
from tests.bench.tools import Client, report, report_times
from tests.servers import serving


def measure():
    with tempfile.TemporaryDirectory() as cache, serving(cache) as server:
        client, seeds = Client(server), count(2)
        client.milliseconds("/homework?students=300")
        for students, most_seconds in [(30, 1), (120, 3), (300, 6)]:
            for page in ("/api/homework", "/homework"):
                seed = next(seeds)
                seconds = client.milliseconds(f"{page}?students={students}&seed={seed}") / 1000
                report(f"{page} for {students} students", seconds, "s", most_seconds)
                # The rest of this seed's draw would slow the next measurement.
                client.milliseconds(f"/homework/variant?seed={seed}&variant=300")
        links = [f"/homework/variant?variant={number}" for number in range(1, 121)]
        report_times("a student's own page", list(map(client.milliseconds, links)), 30)
        for students in (30, 300):
            files = []
            for each in server.json(f"/api/homework?students={students}&seed=1")["variants"]:
                files.append(Path(cache, f"variant-{each['variant']}.txt"))
                files[-1].write_text(each["log"].replace(";", "\n") + "\nDone\n")
            marking = ["--seed=1", f"--students={students}", *files]
            report(f"marking {students} files with the command", command_seconds(marking), "s")

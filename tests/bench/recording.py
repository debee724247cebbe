"""Recording a full trace, against C++ that only solves."""

import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import parse_qsl

from tests.bench.tools import LONG_RUN, random_query, report
from tests.runs_for_tests import recorded, run_of
from webapp.jobs.recorder import SLICE
from webapp.jobs.warm_up import warm_up
from webapp.problems import problem_of
from webapp.trace.recording import Recording
from webapp.trace.store import Store
from webapp.trace.trace import interval_of

MOST_PLACEMENTS = 10**8


def record_and_store(run, most, folder):
    began = time.perf_counter()
    recording = Recording(problem_of(run))
    while not recording.trace.is_finished and recording.trace.last.placements < most:
        recording.record(SLICE // interval_of(recording.problem), most)
    Store(folder, 2**30).exchange(recording)
    return recording.trace.last.placements, time.perf_counter() - began


def peer_seconds(run, placements, folder, *options):
    program = folder / "peer"
    order = f"-DORDER={','.join(run.order)}"
    subprocess.run(
        ["g++", "-O2", order, *options, "-o", program, Path(__file__).with_name("peer.cpp")],
        check=True,
    )
    arguments = [*run.board, *run.start, placements]
    counted, seconds = subprocess.check_output([program, *map(str, arguments)]).split()
    assert int(counted) == placements
    return float(seconds)


def long_random_run(rows, columns):
    while recorded(
        run := run_of(**dict(parse_qsl(random_query(rows, columns)))), 10**7
    ).is_finished:
        pass
    return run


def measure():
    warm_up()
    runs = [(run_of(**dict(parse_qsl(LONG_RUN))), 10**9)]
    runs += [(long_random_run(*board), MOST_PLACEMENTS) for board in ((8, 8), (6, 11), (20, 20))]
    for run, most in runs:
        with tempfile.TemporaryDirectory() as name:
            placements, seconds = record_and_store(run, most, Path(name))
            theirs = peer_seconds(run, placements, Path(name))
            with_tables = peer_seconds(run, placements, Path(name), "-DTABLES")
        rates = (
            f"({placements / seconds / 1e6:.0f} against {placements / theirs / 1e6:.0f} million/s)"
        )
        name = " ".join(run.parameters.values())
        report(name, theirs / seconds, "x the C++", at_least=2.5, note=rates)
        report("  against the C++ with lookup tables", with_tables / seconds, "x")

    others = [
        run_of(problem="queens", board=20),
        run_of(board=7, start="1,2", strategy="warnsdorff"),
    ]
    for run in [*others, run_of(board=20, strategy="pruned")]:
        with tempfile.TemporaryDirectory() as name:
            placements, seconds = record_and_store(
                run, 10**7 // problem_of(run).effort * 10, Path(name)
            )
        report(
            " ".join(run.parameters.values()), placements / seconds / 1e6, "million placements/s"
        )

"""Records runs in the background, a slice at a time. All who ask for a run share its recording."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.errors import BusyError
from webapp.jobs.threads import give_way, start_in_background
from webapp.limits import Limits
from webapp.problems import problem_of
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.trace.recording import Recording
from webapp.trace.store import Store
from webapp.trace.trace import Trace

FIRST_SLICE = 2  # checkpoints recorded at once, which is all that most small runs have
SLICE = 64  # about 15 ms
SECONDS_BETWEEN_SAVES = 0.5
SECONDS_BETWEEN_LOOKS = 0.01
BYTES_OF_OVERHEAD = 200_000  # charged to every run, so that small ones do not pile up

log = logging.getLogger(__name__)


class Status(NamedTuple):
    trace: Trace
    is_recording: bool
    most_placements: int  # where recording pauses

    @property
    def name(self) -> str:
        last = self.trace.last
        if last.is_end:
            solved, exhausted = problem_of(last.run).statuses
            return solved if last.is_solved else exhausted
        return "recording" if self.is_recording else "limit"


@dataclass
class _Job:
    recording: Recording
    requested: int = 0  # placements that somebody has asked for outright
    is_too_long: bool | None = None  # the forecast's word, once there is one
    watched_at: float = 0
    saved_at: float = field(default_factory=time.monotonic)

    @property
    def run(self) -> Run:
        return self.recording.problem.run


class Recorder:
    def __init__(
        self, store: Store, limits: Limits, is_too_long: Callable[[Run], bool | None]
    ) -> None:
        """`is_too_long` answers at once, with None for as long as it does not know."""
        self._store, self._limits, self._is_too_long = store, limits, is_too_long
        self._most_bytes = limits.memory_megabytes * 2**20
        self._lock = threading.Lock()
        self._jobs: OrderedDict[Run, _Job] = OrderedDict()  # least recently watched first
        self._queue: dict[Run, _Job] = {}

    def watch(self, run: Run, placements: int = 0) -> Status:
        """How far a run is recorded. Recording goes on for as long as somebody keeps asking."""
        job = self._jobs.get(run) or self._open(run)
        with self._lock:
            is_new = run not in self._jobs
            job = self._jobs.setdefault(run, job)
            self._jobs.move_to_end(run)
            job.watched_at = time.monotonic()
            job.requested = max(job.requested, min(placements, self.highest_limit(run)))
            status = self._status(job)
            if is_new:
                self._forget_oldest()
            if run not in self._queue and (is_new or status.is_recording):
                self._enqueue(run, job, status)
        return status

    def peek(self, run: Run) -> Position | None:
        """The last step recorded, if the run is at hand. This starts no recording."""
        job = self._jobs.get(run)
        return job.recording.trace.last if job else None

    def default_limit(self, run: Run) -> int:
        return problem_of(run).in_plain_time(self._limits.placements)

    def highest_limit(self, run: Run) -> int:
        most = max(self._limits.most_placements, self._limits.placements)
        return problem_of(run).in_plain_time(most)

    def _open(self, run: Run) -> _Job:
        job = _Job(Recording(problem_of(run)))
        self._store.catch_up(job.recording)
        job.recording.record(FIRST_SLICE, self._allowance(job))
        return job

    def _enqueue(self, run: Run, job: _Job, status: Status) -> None:
        """A run that is already complete joins the queue only to be saved."""
        if len(self._queue) >= self._limits.recordings:
            if status.is_recording:
                raise BusyError
            return
        if not self._queue:
            start_in_background("recorder", self._work)
        self._queue[run] = job

    def _allowance(self, job: _Job) -> int:
        usual = self.default_limit(job.run)
        if job.is_too_long is not False:
            usual = min(usual, self._limits.unasked_placements)
        return max(usual, job.requested)

    def _status(self, job: _Job) -> Status:
        trace, most = job.recording.trace, self._allowance(job)
        if job.is_too_long is None:
            most = max(most, self.default_limit(trace.problem.run))
        return Status(trace, not trace.is_finished and trace.last.placements < most, most)

    def _work(self) -> None:
        while True:
            began = time.thread_time()
            with self._lock:
                jobs = list(self._queue.values())
            job, has_failed = jobs[0], False
            try:
                job = self._choose(jobs)
                self._give_slice(job)
            except Exception:
                has_failed = True
                log.exception("Recording %s failed.", job.run.name)
            with self._lock:
                if has_failed or not self._is_wanted(job):
                    del self._queue[job.run]
                    self._forget_oldest()
                    if not self._queue:
                        return
            give_way(began)

    def _choose(self, jobs: list[_Job]) -> _Job:
        """The run that has had least goes next, so that a short one never waits for long ones."""
        for job in jobs:
            if not self._is_wanted(job):
                return job  # to be saved and let go
            if not self._has_room(job):
                job.is_too_long = self._is_too_long(job.run)
        by_size = sorted(
            filter(self._has_room, jobs), key=lambda job: job.recording.trace.checkpoints.size
        )
        if not by_size:
            time.sleep(SECONDS_BETWEEN_LOOKS)  # Only forecasts are awaited.
            return jobs[0]
        # When memory is short, long runs take turns whole, so that only one of them grows.
        is_short_of_memory = sum(job.recording.bytes_held for job in jobs) > self._most_bytes
        is_long = by_size[0].recording.bytes_held > self._most_bytes // self._limits.recordings
        return by_size[-1] if is_short_of_memory and is_long else by_size[0]

    def _give_slice(self, job: _Job) -> None:
        if self._is_wanted(job):
            job.recording.record(SLICE, self._allowance(job))
        if not self._is_wanted(job) or time.monotonic() - job.saved_at > SECONDS_BETWEEN_SAVES:
            self._store.exchange(job.recording)
            job.saved_at = time.monotonic()

    def _has_room(self, job: _Job) -> bool:
        return job.recording.trace.last.placements < self._allowance(job)

    def _is_wanted(self, job: _Job) -> bool:
        is_watched = time.monotonic() - job.watched_at < self._limits.unwatched_seconds
        return is_watched and self._status(job).is_recording

    def _forget_oldest(self) -> None:
        held = sum(job.recording.bytes_held + BYTES_OF_OVERHEAD for job in self._jobs.values())
        for run in list(self._jobs)[:-1]:
            if held <= self._most_bytes:
                return
            if run not in self._queue:
                held -= self._jobs.pop(run).recording.bytes_held + BYTES_OF_OVERHEAD

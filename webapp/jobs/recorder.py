"""Records runs in the background, a slice at a time. All who ask for a run share its recording."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from webapp.jobs.queue import Slices, WorkQueue
from webapp.limits import Limits
from webapp.problems import problem_of
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.trace.recording import Recording
from webapp.trace.store import Store
from webapp.trace.trace import Trace

FIRST_SLICE = 2  # checkpoints recorded at once, which is all that most small runs have
SLICE = 2**21  # plain placements, about 15 ms
SECONDS_BETWEEN_SAVES = 0.5
BYTES_OF_OVERHEAD = 200_000  # charged to every run, so that small ones do not pile up
SMALL_SHARE = 256  # a trace that holds so many times less than the budget may always grow

log = logging.getLogger(__name__)


class Status(NamedTuple):
    trace: Trace
    is_recording: bool
    most_placements: int  # where recording pauses


@dataclass(eq=False)
class _Watched:
    recording: Recording
    requested: int = 0  # placements that somebody has asked for outright
    is_too_long: bool | None = None  # the forecast's word, once there is one
    watched_at: float = 0

    @property
    def run(self) -> Run:
        return self.recording.problem.run


class Recorder:
    def __init__(
        self,
        store: Store,
        queue: WorkQueue,
        limits: Limits,
        is_too_long: Callable[[Run], bool | None],
    ) -> None:
        """`is_too_long` answers at once, with None for as long as it does not know."""
        self._store, self._limits, self._is_too_long = store, limits, is_too_long
        self._most_bytes = limits.memory_megabytes * 2**20
        self._lock = threading.Lock()
        self._jobs: OrderedDict[Run, _Watched] = OrderedDict()  # least recently watched first
        self._queue = queue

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
        # A new run that is complete already joins the queue only to be saved.
        if is_new or status.is_recording:
            self._queue.keep_going(job, partial(self._record, job))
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

    def _open(self, run: Run) -> _Watched:
        job = _Watched(Recording(problem_of(run)))
        self._store.catch_up(job.recording)
        job.recording.record(FIRST_SLICE, self._allowance(job))
        return job

    def _allowance(self, job: _Watched) -> int:
        usual = self.default_limit(job.run)
        if job.is_too_long is not False:
            usual = min(usual, self._limits.unasked_placements)
        return max(usual, job.requested)

    def _status(self, job: _Watched) -> Status:
        trace, most = job.recording.trace, self._allowance(job)
        if job.is_too_long is None:
            most = max(most, self.default_limit(trace.problem.run))
        return Status(trace, not trace.is_finished and trace.last.placements < most, most)

    def _record(self, job: _Watched) -> Slices[None]:
        recording, saved_at = job.recording, time.monotonic()
        placements = recording.problem.in_plain_time(SLICE)
        try:
            while self._may_grow(job):
                recording.record(placements // recording.interval, self._allowance(job))
                if not self._status(job).is_recording:
                    break
                if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                    self._store.exchange(recording)
                    saved_at = time.monotonic()
                yield recording.trace.last.placements / self._allowance(job)
        except Exception:
            log.exception("Recording %s failed.", job.run.name)
        finally:
            self._store.exchange(recording)

    def _may_grow(self, job: _Watched) -> bool:
        last = job.recording.trace.last
        unasked = min(self.default_limit(job.run), self._limits.unasked_placements)
        if job.is_too_long is None and not last.is_end and 2 * last.placements >= unasked:
            job.is_too_long = self._is_too_long(job.run)
        if last.is_end or last.placements >= self._allowance(job):
            return False
        if job.recording.bytes_held < self._most_bytes // SMALL_SHARE:
            return True
        with self._lock:
            self._forget_oldest()
            growing = [each for each in self._jobs.values() if self._is_wanted(each)]
        # When memory is short, long runs take turns whole, so that only one of them grows.
        sizes = [each.recording.bytes_held for each in growing]
        is_short = sum(sizes) > self._most_bytes // 2
        return job in growing and (not is_short or job is growing[sizes.index(max(sizes))])

    def _is_wanted(self, job: _Watched) -> bool:
        is_watched = time.monotonic() - job.watched_at < self._limits.unwatched_seconds
        return is_watched and self._status(job).is_recording

    def _forget_oldest(self) -> None:
        held = sum(job.recording.bytes_held + BYTES_OF_OVERHEAD for job in self._jobs.values())
        while held > self._most_bytes and len(self._jobs) > 1:
            _run, oldest = self._jobs.popitem(last=False)
            held -= oldest.recording.bytes_held + BYTES_OF_OVERHEAD

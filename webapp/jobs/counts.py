"""Exact counts of runs, on the queue for slow work. The store keeps them."""

import math
from collections.abc import Callable, Hashable

from webapp.counting import Work
from webapp.jobs.queue import Answer, WorkQueue
from webapp.limits import LIMITS
from webapp.problems.counting import UNASKED_SECONDS, CountResult, count_run
from webapp.problems.problem import Problem
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.trace.counted import CountedTrace
from webapp.trace.store import Store


class RunCounter:
    def __init__(self, queue: WorkQueue, store: Store) -> None:
        self._queue, self._store = queue, store

    def ask(self, problem: Problem, is_asked_for: bool) -> Answer[CountResult]:
        """A count that takes more than about a second is made only if somebody asks for it."""
        quick = self._ask(problem, UNASKED_SECONDS)
        if quick.result is None or quick.result.trace or math.isinf(quick.result.seconds):
            return quick
        return self._ask(problem, LIMITS.count_seconds) if is_asked_for else quick

    def peek(self, run: Run) -> Position | None:
        """The last step, if the run has been counted lately. This starts no work."""
        keys = (("count", run, seconds) for seconds in (UNASKED_SECONDS, LIMITS.count_seconds))
        results = (self._queue.peek(key).result for key in keys)
        return next((result.trace.last for result in results if result and result.trace), None)

    def look(self, trace: CountedTrace, look: Callable[[], object], at: Hashable) -> None:
        """Have whatever is needed counted, so that the same look will soon be answered."""
        # The trace may forget what it has counted, and then the same look is new work.
        self._queue.ask(
            ("look", trace, trace.forgettings, at), lambda: trace.patiently(look), is_bulky=True
        )

    def _ask(self, problem: Problem, most_seconds: float) -> Answer[CountResult]:
        key = "count", problem.run, most_seconds
        # Quick counts have a lane of their own, so that they never wait for a long one.
        return self._queue.ask(
            key, lambda: self._count(problem, most_seconds), is_bulky=True, lane=most_seconds
        )

    def _count(self, problem: Problem, most_seconds: float) -> Work[CountResult]:
        if kept := self._store.counts(problem):
            return CountResult(CountedTrace(*kept, problem.paths_from), 0)
        result = yield from count_run(problem, most_seconds)
        if result.trace:
            self._store.keep_counts(result.trace.last, result.trace.sizes)
        return result

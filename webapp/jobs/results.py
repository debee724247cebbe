"""Slow answers, such as forecasts: worked out one at a time, and remembered."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

from webapp.errors import BusyError
from webapp.jobs.threads import give_way, start_in_background
from webapp.limits import Limits

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")


class ResultQueue(Generic[Question, Answer]):
    def __init__(
        self, work_out: Callable[[Question], Answer], limits: Limits, remembered: int = 200
    ) -> None:
        self._work_out = work_out
        self._limits, self._remembered = limits, remembered
        self._lock = threading.Lock()
        self._answers: OrderedDict[Question, Future[Answer]] = OrderedDict()
        self._last_asked: dict[Question, float] = {}  # the queue, in order of arrival

    def ask(self, question: Question) -> Answer | None:
        """The answer, or None if it is not ready. Ask again to keep it queued."""
        with self._lock:
            answer = self._answers.get(question) or self._enqueue(question)
            self._answers.move_to_end(question)
            if question in self._last_asked:
                self._last_asked[question] = time.monotonic()
                return None
            if answer.exception():  # It is raised once, and the next to ask tries again.
                del self._answers[question]
        return answer.result()

    def _enqueue(self, question: Question) -> Future[Answer]:
        if len(self._last_asked) >= self._limits.waiting_forecasts:
            raise BusyError
        if not self._last_asked:
            start_in_background("answers", self._work)
        self._last_asked[question] = time.monotonic()
        self._answers[question] = Future()
        if len(self._answers) > self._remembered:
            del self._answers[next(old for old in self._answers if old not in self._last_asked)]
        return self._answers[question]

    def _work(self) -> None:
        while True:
            began = time.thread_time()
            with self._lock:
                question, asked = next(iter(self._last_asked.items()))
                answer = self._answers[question]
            if time.monotonic() - asked < self._limits.unwatched_seconds:
                try:
                    answer.set_result(self._work_out(question))
                except Exception as failure:
                    answer.set_exception(failure)
            with self._lock:
                del self._last_asked[question]
                if not answer.done():
                    del self._answers[question]
                if not self._last_asked:
                    return
            give_way(began)

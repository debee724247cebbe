"""How requests and slow work share the interpreter.

Threads that all want it spend their time handing it to each other. So one thread answers all the
steps, and other requests take turns. Slow work rests by itself instead of taking a low priority:
a thread that the system puts aside while it holds the interpreter would stop every frame with it.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Reply = TypeVar("Reply")

CROWD_SHARE = 0.4  # of the time: frames that take so much are a crowd's
CROWD_REPLIES = 50  # over which that share is judged
REST_IN_A_CROWD = 6  # times as long as the work took
BACKLOG = 4  # frames waiting, at which slow work rests on until they are answered
SECONDS_BETWEEN_LOOKS = 0.05
LONGEST_REST = 2  # seconds

_turns = threading.Semaphore(2)
_has_turn = ContextVar("has_turn", default=False)
_may_wait = ContextVar("may_wait", default=True)
_frames = ThreadPoolExecutor(1, "frames", initializer=_may_wait.set, initargs=(False,))
_unanswered: set[Future[Any]] = set()
# When each reply began, and how many seconds it took.
_latest_replies = deque([(float("-inf"), 0.0)] * CROWD_REPLIES, maxlen=CROWD_REPLIES)


def as_a_frame(answer: Callable[[], Reply]) -> Reply:
    _unanswered.add(reply := _frames.submit(_timed, answer))
    reply.add_done_callback(_unanswered.discard)
    return reply.result()


def _timed(answer: Callable[[], Reply]) -> Reply:
    began = time.perf_counter()
    reply = answer()
    _latest_replies.append((began, time.perf_counter() - began))
    return reply


def may_wait() -> bool:
    """A frame may not, because every other frame would wait with it."""
    return _may_wait.get()


def never_wait() -> None:
    """For a request made inside the queue, which would hold up the work that it waits for."""
    _may_wait.set(False)


@contextmanager
def taking_a_turn() -> Iterator[None]:
    with _turns:
        taken = _has_turn.set(True)
        try:
            yield
        finally:
            _has_turn.reset(taken)


def stand_aside(seconds: float) -> None:
    """Sleep, and let other requests have this one's turn meanwhile."""
    if _has_turn.get():
        _turns.release()
    time.sleep(seconds)
    if _has_turn.get():
        _turns.acquire()


def give_way(seconds_worked: float) -> None:
    """Rest after a slice of slow work: the longer, the more time frames are taking."""
    beginnings, seconds = zip(*_latest_replies.copy(), strict=True)
    share = sum(seconds) / (time.perf_counter() - beginnings[0])
    rest = REST_IN_A_CROWD * min(share / CROWD_SHARE, 1) ** 2 * seconds_worked
    deadline = time.monotonic() + LONGEST_REST
    time.sleep(min(rest, LONGEST_REST))
    while len(_unanswered) >= BACKLOG and time.monotonic() < deadline:
        time.sleep(SECONDS_BETWEEN_LOOKS)

"""How requests and slow work share the interpreter.

Threads that all want it spend their time handing it to each other, so requests take turns. Slow
work rests by itself instead of taking a low priority: a thread that the system puts aside while
it holds the interpreter would stop every frame with it.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

CROWD_RATE = 250  # frames a second
CROWD_FRAMES = 50  # over which that rate is judged
REST_IN_A_CROWD = 6  # times as long as the work took
LONGEST_REST = 1  # seconds

# Frames have a lane to themselves, so that they never queue behind a slow page.
_FRAME_LANE, _PAGE_LANE = threading.Lock(), threading.Semaphore(2)
_lane_held: ContextVar["threading.Lock | threading.Semaphore"] = ContextVar("lane")
_latest_frames = deque([float("-inf")] * CROWD_FRAMES, maxlen=CROWD_FRAMES)


@contextmanager
def taking_a_turn(is_frame: bool) -> Iterator[None]:
    if is_frame:
        _latest_frames.append(time.monotonic())
    lane = _FRAME_LANE if is_frame else _PAGE_LANE
    with lane:
        held = _lane_held.set(lane)
        try:
            yield
        finally:
            _lane_held.reset(held)


def stand_aside(seconds: float) -> None:
    """Sleep, and let other requests have this one's turn meanwhile."""
    if lane := _lane_held.get(None):
        lane.release()
    time.sleep(seconds)
    if lane:
        lane.acquire()


def give_way(seconds_worked: float) -> None:
    """Rest after a slice of slow work: the longer, the more frames are being asked for."""
    rate = CROWD_FRAMES / (time.monotonic() - _latest_frames[0] + 1e-6)
    rest = REST_IN_A_CROWD * min(rate / CROWD_RATE, 1) ** 2 * seconds_worked
    time.sleep(min(rest, LONGEST_REST))

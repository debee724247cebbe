"""Background threads. They give way to playback, and never delay an exit.

They rest by themselves instead of taking a low priority: a thread that the system puts aside
while it holds the GIL would stop every frame with it.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Piece = TypeVar("Piece")

CROWD_RATE = 250  # frames a second
CROWD_FRAMES = 50  # over which that rate is judged
REST_IN_A_CROWD = 6  # times as long as the work took

_latest_frames = deque([float("-inf")] * CROWD_FRAMES, maxlen=CROWD_FRAMES)


def start_in_background(name: str, work: Callable[[], None]) -> None:
    threading.Thread(target=work, name=name, daemon=True).start()


def note_frame() -> None:
    _latest_frames.append(time.monotonic())


def give_way(began: float) -> None:
    """Call this after each piece of a long job, with the `time.thread_time()` when it began."""
    is_crowded = time.monotonic() - _latest_frames[0] < CROWD_FRAMES / CROWD_RATE
    time.sleep(REST_IN_A_CROWD * (time.thread_time() - began) if is_crowded else 0)


def giving_way(pieces: Iterable[Piece]) -> Iterator[Piece]:
    began = time.thread_time()
    for piece in pieces:
        yield piece
        give_way(began)
        began = time.thread_time()

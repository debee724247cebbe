"""Background threads that yield the processor to requests, and never delay an exit."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Piece = TypeVar("Piece")

LOW_PRIORITY = 10


def start_in_background(name: str, work: Callable[[], None]) -> None:
    def run() -> None:
        if sys.platform == "linux":  # Elsewhere a priority belongs to the whole process.
            thread = threading.get_native_id()
            current = os.getpriority(os.PRIO_PROCESS, thread)
            os.setpriority(os.PRIO_PROCESS, thread, max(current, LOW_PRIORITY))
        work()

    threading.Thread(target=run, name=name, daemon=True).start()


def giving_way(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Let go of the interpreter between the pieces of a long job, so that frames get through."""
    for piece in pieces:
        yield piece
        time.sleep(0.0005)

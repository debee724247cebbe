"""Compiling, while the server already answers, what its first page did not need."""

import sys
import threading
from contextlib import suppress
from pathlib import Path

import numba

from webapp.jobs.warm_up import warm_up
from webapp.pages.folders import PACKAGE, release

SECONDS_FOR_THE_FIRST_PAGE = 0.5


def compile_the_rest_soon() -> None:
    timer = threading.Timer(SECONDS_FOR_THE_FIRST_PAGE, compile_the_rest)
    timer.daemon = True
    timer.start()


def compile_the_rest() -> None:
    """Once all is on disk, a part is loaded only when it is first used, which saves memory."""
    # The record lies with the compiled code, so that whatever removes one removes both.
    record = Path(numba.config.CACHE_DIR or PACKAGE / "__pycache__", "all-compiled")
    edition = f"{release()} {numba.__version__} {sys.version}".encode()
    with suppress(OSError):
        if record.read_bytes() == edition:
            return
    warm_up()
    with suppress(OSError):
        record.write_bytes(edition)

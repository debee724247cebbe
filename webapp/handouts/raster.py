"""SVG into PNG and GIF.

resvg keeps the interpreter to itself while it draws, for a tenth of a second or more on a large
board. That would stall everybody's playback, so painter.py does the work in a process of its own.
"""

import atexit
import contextlib
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import IO, cast

from webapp.counting.work import Work
from webapp.handouts.lettering import Font
from webapp.handouts.patches import Patch

PAINTER = Path(__file__).with_name("painter.py")

_one_at_a_time = threading.Lock()


def png(svg: str, font: Font) -> bytes:
    return _paint("png", svg, str(font.file))


def gif(svgs: Iterable[tuple[str, Patch | None]], count: int, font: Font) -> Work[bytes]:
    frames: list[bytes] = []
    for svg, patch in svgs:
        before, boxes = frames[-1] if frames else b"", patch and tuple(patch)
        frames.append(_paint("frame", svg, str(font.file), before, boxes))
        yield len(frames) / (count + 1)
    return _paint("gif", frames)


def _paint(function: str, *arguments: object) -> bytes:
    with _one_at_a_time:
        if _painter().poll() is not None:
            _dismiss_painter()
        calls, results = cast(IO[bytes], _painter().stdin), cast(IO[bytes], _painter().stdout)
        pickle.dump((function, arguments), calls)
        calls.flush()
        return cast(bytes, pickle.load(results))


@cache
def _painter() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", str(PAINTER)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@atexit.register
def _dismiss_painter() -> None:
    if _painter.cache_info().currsize:
        with contextlib.suppress(BrokenPipeError), _painter() as painter:
            painter.kill()
        _painter.cache_clear()

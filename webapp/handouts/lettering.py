"""Measuring and wrapping text, which SVG does not do for itself."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

MEASURED_SIZE = 100
# Where our font is not installed, an SVG is shown in a wider one, such as Arial.
ROOM_FOR_OTHER_FONTS = 1.12


class Font(NamedTuple):
    file: Path

    def width(self, text: str, size: float) -> float:
        # Word by word, because an animation's captions repeat most of theirs.
        measured = sum(_measurer(self.file)(f"{word} ") for word in text.split(" "))
        return measured * size / MEASURED_SIZE * ROOM_FOR_OTHER_FONTS

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        first, *others = text.split(" ")
        lines = [first]
        for word in others:
            if self.width(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines


@cache
def _measurer(file: Path) -> Callable[[str], float]:
    from PIL import ImageFont  # Imported late, so that the server starts sooner.

    return lru_cache(maxsize=2048)(ImageFont.truetype(file, MEASURED_SIZE).getlength)

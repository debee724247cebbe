"""SVG into PNG and GIF. libvips lets go of the interpreter as it draws, so playback goes on."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Any

from webapp.handouts.lettering import Font
from webapp.handouts.patches import Patch
from webapp.jobs.queue import Slices

PNG_ZOOM, SVG_DOTS_PER_INCH, MILLIMETRES_PER_INCH = 3, 96, 25.4


def png(svg: str, font: Font) -> bytes:
    dots = PNG_ZOOM * SVG_DOTS_PER_INCH / MILLIMETRES_PER_INCH
    return bytes(_draw(svg, font, PNG_ZOOM).copy(xres=dots, yres=dots).pngsave_buffer(keep=0))


def gif(svgs: Iterable[tuple[str, Patch | None]], count: int, font: Font) -> Slices[bytes]:
    from webapp.handouts.film import Film  # Imported late, so that the server starts sooner.

    film = Film(count)
    for number, (svg, patch) in enumerate(svgs, start=1):
        picture = _draw(svg, font)
        film.add(picture.write_to_memory(), (picture.width, picture.height), patch)
        yield number / (count + 1)
    return film.finish()


def _draw(svg: str, font: Font, zoom: int = 1) -> Any:
    picture = _libvips(font).Image.svgload_buffer(svg.encode(), scale=zoom, access="sequential")
    return picture[1].copy(interpretation="b-w")  # The ink is grey, so one colour will do.


@cache
def _libvips(font: Font) -> Any:
    # On macOS and Windows, the usual way of setting text knows only installed fonts.
    os.environ.setdefault("PANGOCAIRO_BACKEND", "fontconfig")
    import pyvips

    pyvips.cache_set_max(0)
    pyvips.Image.text("1", fontfile=str(font.file))  # From now on an SVG can name the font.
    return pyvips

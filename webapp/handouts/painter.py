"""A program that turns a folder of SVG files into a picture on standard output.

    painter.py FOLDER FONT png
    painter.py FOLDER FONT gif HEIGHT

raster.py runs it. It imports nothing of ours, so that it starts quickly.
"""

import io
import os
import sys
from pathlib import Path

import resvg_py
from PIL import Image

LOW_PRIORITY = 10
PNG_ZOOM, SVG_DOTS_PER_INCH = 3, 96
GIF_GREYS = 16
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 900, 3500


def draw(svg: Path, font: str, zoom: int = 1) -> Image.Image:
    drawn = resvg_py.svg_to_bytes(
        svg_path=str(svg), zoom=zoom, skip_system_fonts=True, font_files=[font]
    )
    return Image.open(io.BytesIO(drawn)).convert("L")


def as_frame(picture: Image.Image, height: int) -> Image.Image:
    """One size and one palette for all: nothing flickers, and only what changes is stored."""
    page, white = Image.new("L", (picture.width, height), "white"), GIF_GREYS - 1
    page.paste(picture)
    frame = page.point([round(grey * white / 255) for grey in range(256)])
    frame.putpalette([index * 255 // white for index in range(GIF_GREYS) for _part in "rgb"])
    return frame


def paint(folder: str, font: str, kind: str, height: str = "") -> bytes:
    svgs, file = sorted(Path(folder).iterdir()), io.BytesIO()
    if kind == "png":
        draw(svgs[0], font, PNG_ZOOM).save(file, kind, dpi=(PNG_ZOOM * SVG_DOTS_PER_INCH,) * 2)
    else:
        frames = (as_frame(draw(svg, font), int(height)) for svg in svgs)
        pauses = [FRAME_MILLISECONDS] * (len(svgs) - 1) + [LAST_FRAME_MILLISECONDS]
        next(frames).save(file, kind, save_all=True, append_images=frames, duration=pauses, loop=0)
    return file.getvalue()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(LOW_PRIORITY)
    sys.stdout.buffer.write(paint(*sys.argv[1:]))

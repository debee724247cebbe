"""A program that turns SVG into pictures. raster.py runs it, and it imports nothing of ours.

It reads pickled calls of its functions from standard input, and writes their results to standard
output. It ends when its input does.
"""

import contextlib
import io
import pickle
import signal
import sys
import zlib

import resvg_py
from PIL import Image

Box = tuple[int, int, int, int]

PNG_ZOOM, SVG_DOTS_PER_INCH = 3, 96
GIF_GREYS = 16
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 900, 3500


def draw(svg: str, font: str, zoom: int = 1) -> Image.Image:
    drawn = resvg_py.svg_to_bytes(svg, zoom=zoom, skip_system_fonts=True, font_files=[font])
    return Image.open(io.BytesIO(drawn)).getchannel("G")  # The ink is grey.


def png(svg: str, font: str) -> bytes:
    file, dots = io.BytesIO(), PNG_ZOOM * SVG_DOTS_PER_INCH
    draw(svg, font, PNG_ZOOM).save(file, "png", dpi=(dots, dots), compress_type=zlib.Z_RLE)
    return file.getvalue()


def frame(svg: str, font: str, before: bytes, patch: tuple[Box, Box] | None) -> bytes:
    """In a few greys, the same for all frames: nothing flickers, and only changes are stored."""
    file, white = io.BytesIO(), GIF_GREYS - 1
    picture = draw(svg, font).point([round(grey * white / 255) for grey in range(256)])
    if patch:
        board, window = patch
        changed = picture.crop(window)
        picture.paste(Image.open(io.BytesIO(before)).crop(board), board)
        picture.paste(changed, window)
    picture.save(file, "png", compress_type=zlib.Z_RLE)
    return file.getvalue()


def gif(frames: list[bytes]) -> bytes:
    """The frames are equally wide. Each is filled out with white to the height of the tallest."""
    pictures = [Image.open(io.BytesIO(each)) for each in frames]
    size, white = max(picture.size for picture in pictures), GIF_GREYS - 1

    def page(picture: Image.Image) -> Image.Image:
        filled = Image.new("L", size, white)
        filled.paste(picture)
        picture.close()
        filled.putpalette([index * 255 // white for index in range(GIF_GREYS) for _part in "rgb"])
        return filled

    file, pages = io.BytesIO(), map(page, pictures)
    pauses = [FRAME_MILLISECONDS] * (len(frames) - 1) + [LAST_FRAME_MILLISECONDS]
    next(pages).save(file, "gif", save_all=True, append_images=pages, duration=pauses, loop=0)
    return file.getvalue()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, BrokenPipeError), open(1, "wb") as output:
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(globals()[name](*arguments), output)
            output.flush()

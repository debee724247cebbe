"""SVG into PNG and GIF.

resvg keeps the interpreter to itself while it draws, for a tenth of a second or more on a large
board. That would stall everybody's playback, so painter.py does the work in a process of its own.
"""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.handouts.lettering import Font
from webapp.jobs.threads import giving_way

PAINTER = Path(__file__).with_name("painter.py")


def png(svg: str, font: Font) -> bytes:
    return _paint([svg], font, "png")


def gif(svgs: Iterable[str], height: int, font: Font) -> bytes:
    """The frames must be equally wide. Each is filled out with white to the height."""
    return _paint(svgs, font, "gif", str(height))


def _paint(svgs: Iterable[str], font: Font, *job: str) -> bytes:
    with TemporaryDirectory() as folder:
        for number, svg in enumerate(giving_way(svgs)):
            Path(folder, f"{number:06}.svg").write_text(svg, "utf-8")
        command = [sys.executable, "-P", str(PAINTER), folder, str(font.file), *job]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout

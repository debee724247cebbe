"""What programs printed, among all else that a folder of submissions holds."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.limits import LIMITS

# Students hand in their programs too, and whatever the compiler has left beside them.
PROGRAM_SUFFIXES = frozenset(
    {".py", ".pyc", ".c", ".cpp", ".h", ".java", ".class", ".pas", ".o", ".exe"}
)
COMPILED_BEGINNINGS = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # on Linux, and on macOS


def with_folders_opened(names: Iterable[str]) -> list[str]:
    """Each folder gives way to the files in it, at any depth."""
    files = []
    for name in names:
        files += _printouts_in(name) if Path(name).is_dir() else [name]
    return files


def _printouts_in(folder: str) -> list[str]:
    files = list(islice(_visible_files(folder), LIMITS.folder_files + 1))
    if len(files) > LIMITS.folder_files:
        most = format_number(LIMITS.folder_files)
        raise InputError(_("{folder} holds more than {most} files.", folder=folder, most=most))
    if not (printouts := sorted(str(each) for each in files if not _is_a_program(each))):
        raise InputError(_("{folder} holds nothing that a program printed.", folder=folder))
    return printouts


def _visible_files(folder: str) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith((".", "__"))]
        paths = (Path(parent, each) for each in files if not each.startswith("."))
        yield from filter(Path.is_file, paths)


def _is_a_program(file: Path) -> bool:
    if file.suffix.lower() in PROGRAM_SUFFIXES:
        return True
    try:
        with file.open("rb") as opened:
            return opened.read(4) in COMPILED_BEGINNINGS
    except OSError:
        return False  # The check will say why it cannot be read.

"""What programs printed, among all else that a folder of submissions holds."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.limits import LIMITS

# Students hand in their programs too, and whatever the compiler has left beside them.
PROGRAM_SUFFIXES = frozenset(
    {".py", ".pyc", ".c", ".cpp", ".h", ".java", ".class", ".pas", ".o", ".exe"}
)
STANDARD_OUTPUT = 1
COMPILED_BEGINNINGS = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # on Linux, and on macOS


class HandedIn(NamedTuple):
    printouts: list[str]
    programs: list[str]  # These are not checked.


def with_folders_opened(names: Iterable[str]) -> HandedIn:
    """Each folder gives way to the files in it, at any depth."""
    found = HandedIn([], [])
    for name in names:
        if not Path(name).is_dir():
            found.printouts.append(name)
            continue
        for file in _files_in(name):
            (found.programs if _is_a_program(file) else found.printouts).append(str(file))
    if not found.printouts:
        raise InputError(_("The folder holds nothing that a program printed."))
    return found


def _files_in(folder: str) -> list[Path]:
    files = list(islice(_visible_files(folder), LIMITS.folder_files + 1))
    if len(files) > LIMITS.folder_files:
        most = format_number(LIMITS.folder_files)
        raise InputError(_("{folder} holds more than {most} files.", folder=folder, most=most))
    return sorted(files)


def _visible_files(folder: str) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith((".", "__"))]
        paths = (Path(parent, each) for each in files if not each.startswith("."))
        yield from (each for each in paths if each.is_file() and not _is_our_output(each))


def _is_our_output(file: Path) -> bool:
    """With `> marks.txt`, that file is there before the check begins."""
    return os.path.samestat(file.stat(), os.fstat(STANDARD_OUTPUT))


def _is_a_program(file: Path) -> bool:
    if file.suffix.lower() in PROGRAM_SUFFIXES:
        return True
    try:
        with file.open("rb") as opened:
            return opened.read(4) in COMPILED_BEGINNINGS
    except OSError:
        return False  # The check will say why it cannot be read.

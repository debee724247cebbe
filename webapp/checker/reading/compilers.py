"""A compiler's messages. They are full of numbers, which are no squares."""

import re

from webapp.checker.refusals import NotJudgedError
from webapp.language import _

# As gcc, clang and javac; Free Pascal; and Visual C++ begin one.
MESSAGE = re.compile(
    r"(?::[0-9]+|\([0-9,]+\)):? (?:fatal )?(error|warning|note|fatal|hint)(?: C[0-9]+)?:",
    re.IGNORECASE,
)
QUOTED_SOURCE = re.compile(r" *[0-9]* \| ")
FIRST_LINES = 500  # The compiler speaks before the program does.
MESSAGE_CHARACTERS = 400


def without_messages(lines: list[str]) -> tuple[list[str], bool]:
    """The lines with the compiler's left empty, and whether it has reported an error."""
    kept, has_failed, is_quoting = [], False, False
    for line in lines[:FIRST_LINES]:
        message = MESSAGE.search(line, 0, MESSAGE_CHARACTERS)
        is_quoting = bool(message or (is_quoting and QUOTED_SOURCE.match(line)))
        has_failed |= bool(message and message[1].lower() in ("error", "fatal"))
        kept.append("" if is_quoting else line)
    return kept + lines[FIRST_LINES:], has_failed


def not_compiled() -> NotJudgedError:
    return NotJudgedError(
        _("This is a compiler’s error, so the program has not run."),
        _(
            "Correct the line that the first error names. If that is the line that makes the log,"
            " give it the names of your own variables."
        ),
    )

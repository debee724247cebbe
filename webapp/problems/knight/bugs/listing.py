"""A listing with a bug in it, and what the bug has changed."""

from difflib import SequenceMatcher
from functools import lru_cache

from markupsafe import Markup

from webapp.language import current_language
from webapp.listings.catalogue import PROGRAMS
from webapp.listings.source import highlighted_rows, write_source
from webapp.numbering import current_base
from webapp.problems.knight.bugs.catalogue import Bug
from webapp.problems.knight.bugs.editing import edited
from webapp.problems.knight.listings import TEMPLATES
from webapp.problems.knight.run import KnightRun


class BrokenListing:
    def __init__(self, run: KnightRun, bug: Bug, program: str) -> None:
        self.bug, self.program = bug, program
        self.filename = PROGRAMS[program].filename(run.problem)
        right = edited(write_source(TEMPLATES[program], run), bug.groundwork)
        self.source, self.numbers = edited(right, bug.edits(program))
        self.rows = highlighted_rows(self.source, self.filename)

        self.added: set[int] = set()
        self.removed: dict[int, list[Markup]] = {}  # by the line before which they stood
        right_rows = highlighted_rows(right.text, self.filename)
        matcher = SequenceMatcher(None, right.text.splitlines(), self.source.splitlines())
        for kind, old_first, old_stop, first, stop in matcher.get_opcodes():
            if kind != "equal":
                self.added.update(range(first + 1, stop + 1))
                self.removed[first + 1] = right_rows[old_first:old_stop]
        # The routine is as long as it was, give or take the lines that the bug adds and removes.
        lines_after = len(right_rows) - right.numbers.get("end", right.numbers["last"])
        self.routine = range(self.numbers["first"], len(self.rows) - lines_after + 1)


def broken_listing(run: KnightRun, bug: Bug, program: str) -> BrokenListing:
    return _remembered(run, bug, program, current_language.get(), current_base())


@lru_cache(maxsize=64)
def _remembered(run: KnightRun, bug: Bug, program: str, *_reader: object) -> BrokenListing:
    return BrokenListing(run, bug, program)

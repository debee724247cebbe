"""A listing with its lit line, in three parts: the search routine, and what surrounds it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from webapp.listings.listing import Listing
from webapp.listings.walk import Line

CodeRow = tuple[int, Markup, Line | None]  # its number, its text, and the Line if it is lit


class CodeView(NamedTuple):
    listing: Listing
    lines: Sequence[Line]  # of the step in hand
    just_run: range  # among those. It is empty while the program waits for another.

    @property
    def line_index(self) -> int:
        return max(self.just_run.stop - 1, 0)

    @property
    def line(self) -> Line:
        return self.lines[self.line_index]

    @property
    def has_finished(self) -> bool:
        """Has its last line run already, while the other program still has some?"""
        return not self.just_run and self.line.event == "return"

    @property
    def rows_before(self) -> list[CodeRow]:
        return self._rows(range(1, self.listing.focus.start))

    @property
    def routine_rows(self) -> list[CodeRow]:
        return self._rows(self.listing.focus)

    @property
    def rows_after(self) -> list[CodeRow]:
        return self._rows(range(self.listing.focus.stop, len(self.listing.rows) + 1))

    def _rows(self, numbers: range) -> list[CodeRow]:
        lit = {
            self.lines[index].number: self.lines[index]
            for index in (*self.just_run, self.line_index)
        }
        return [(each, self.listing.rows[each - 1], lit.get(each)) for each in numbers]

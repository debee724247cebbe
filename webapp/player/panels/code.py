"""A listing with its lit line, in three parts: the search routine, and what surrounds it."""

from typing import NamedTuple

from markupsafe import Markup

from webapp.listings import Line, Listing

CodeRow = tuple[int, Markup, Line | None]  # its number, its text, and the Line if it is lit


class CodeView(NamedTuple):
    listing: Listing
    line_index: int
    line: Line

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
        rows, lit = self.listing.rows, self.line
        return [(each, rows[each - 1], lit if each == lit.number else None) for each in numbers]

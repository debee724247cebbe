"""One program for one run: its text, and its lines and variables at any step."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from webapp.language import _
from webapp.listings.catalogue import MEANINGS_FOR_ALL, PROGRAMS
from webapp.listings.source import highlighted_rows, write_source
from webapp.listings.variables import Naming
from webapp.listings.walk import Frame, Line, Pairs, Walk
from webapp.numbering import current_base
from webapp.runs.run import Run
from webapp.search.position import Position


class Programs(NamedTuple):
    """What a problem supplies, so that its search can be followed line by line."""

    templates: dict[str, Path]  # by program. The first is the default.
    naming: Naming
    meanings: dict[str, str]  # by label: what the general scheme's lines mean, untranslated


class Listing:
    """The lit line has just run, and the variables are as it left them."""

    def __init__(self, run: Run, programs: Programs, program: str) -> None:
        kind = PROGRAMS[program]
        self.program, self.naming, self.base = program, programs.naming, current_base()
        self.title, self.walk_type = _(kind.title), kind.walk
        self.filename = kind.filename(run.problem)
        self.explicit_stack = self.walk_type.explicit_stack
        self.source, self.numbers = source = write_source(programs.templates[program], run)
        self.focus = source.routine
        meanings = programs.meanings | (MEANINGS_FOR_ALL if run.finds_all else {})
        meanings = meanings if program == "scheme" else {}
        self._meanings = {
            self.numbers[label]: _(text)
            for label, text in meanings.items()
            if label in self.numbers
        }

    @cached_property
    def rows(self) -> list[Markup]:
        """The highlighted HTML of each line."""
        return highlighted_rows(self.source, self.filename)

    def meaning(self, line_number: int) -> str | None:
        """What a line of the general scheme means for this run's problem."""
        return self._meanings.get(line_number)

    def lines(self, position: Position) -> Sequence[Line]:
        """The lines that run within this step."""
        return _walk(self, position).lines

    def resting_line(self, position: Position) -> int:
        """The index, among the step's lines, at which the board and the calls have caught up."""
        lines = self.lines(position)
        done = [index for index, line in enumerate(lines) if line.done]
        event = "return" if position.is_end else "call"
        return next((index for index in done if lines[index].event == event), done[0])

    def frames(self, position: Position, line_index: int) -> Sequence[Frame]:
        """The open calls, or the entries of an explicit stack, outermost first."""
        return _walk(self, position).frames(line_index)

    def variables(self, position: Position, line_index: int) -> Pairs:
        """The variables of the running call. With an explicit stack, `top` is its pointer."""
        walk = _walk(self, position)
        return walk.as_text(walk.variables_by_line[line_index])


@lru_cache(maxsize=64)
def _walk(listing: Listing, position: Position) -> Walk:
    return listing.walk_type(position, listing.numbers, listing.naming, listing.base)

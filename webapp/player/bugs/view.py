"""Everything that one frame of a search with a bug shows."""

from functools import cached_property

from markupsafe import Markup

from webapp.language import _
from webapp.listings.catalogue import PROGRAMS
from webapp.listings.walk import Line
from webapp.numbering import current_base, shown
from webapp.player.bugs.scene import BugScene
from webapp.player.panels.code import CodeRow
from webapp.player.panels.layout import PanelColumn, columns_for
from webapp.player.panels.stack import StackView
from webapp.problems.board import BoardView
from webapp.problems.diagram import Diagram
from webapp.problems.knight.bugs import drawing, sentences
from webapp.problems.knight.bugs.listing import BrokenListing
from webapp.runs.squares import Square

# The labels of the lines that make the steps whose kind is no label.
LINES = {"start": "first", "resume": "recurse", "crash": "visited"}
LAST_LINES = {"tour": "complete", "no-tour": "last"}
NO_NUMBER = 0  # of a line that the bug has removed


def _struck_out(row: Markup) -> Markup:
    code = row.lstrip()
    return Markup("{}<del>{}</del>").format(row.removesuffix(code), code)


class BrokenCode:
    """As a CodeView, with what the bug has added and removed."""

    def __init__(self, listing: BrokenListing, label: str, is_marked: bool) -> None:
        self.listing, self.is_marked = listing, is_marked
        self.line = Line(listing.numbers[label], "line", None)
        # The panel opens at the top of its focus, so that takes in a change above the routine.
        first = min(listing.routine.start, *listing.removed) if is_marked else listing.routine.start
        self._focus = range(first, listing.routine.stop)

    @property
    def rows_before(self) -> list[CodeRow]:
        return self._rows(range(1, self._focus.start))

    @property
    def routine_rows(self) -> list[CodeRow]:
        return self._rows(self._focus)

    @property
    def rows_after(self) -> list[CodeRow]:
        return self._rows(range(self._focus.stop, len(self.listing.rows) + 1))

    def _rows(self, numbers: range) -> list[CodeRow]:
        rows: list[CodeRow] = []
        for number in numbers:
            html = self.listing.rows[number - 1]
            if self.is_marked:
                removed = self.listing.removed.get(number, ())
                rows += [(NO_NUMBER, _struck_out(old), None) for old in removed]
                html = (
                    Markup("<ins>{}</ins>").format(html) if number in self.listing.added else html
                )
            rows.append((number, html, self.line if number == self.line.number else None))
        return rows


class BugView:
    def __init__(self, scene: BugScene) -> None:
        self.scene, self.search, self.seen = scene, scene.search, scene.seen
        self.bug = scene.broken.bug

    @property
    def columns(self) -> list[PanelColumn]:
        return columns_for(self.scene.panels, None)

    @cached_property
    def board(self) -> BoardView:
        return drawing.draw_board(self.search, self.scene.step)

    @property
    def diagram(self) -> Diagram:
        return drawing.draw_diagram(self.search, self.seen.acting)

    @property
    def stack(self) -> StackView:
        rows = []
        for call in self.seen.top.stack:
            move = self.seen.counter or len(call.fates)
            cells = (Square(*call.variables), shown(move) if move else "–")
            rows.append((call.number, cells, move))
        # Under some bugs, these variables no longer name the square that the call stands on.
        return StackView((_("Call"), "row, col", _("Move used")), rows)

    @property
    def code(self) -> BrokenCode:
        label = LINES.get(self.seen.kind, self.seen.kind)
        listing, last_label = self.scene.broken.listing, LAST_LINES.get(self.search.ending, "")
        if self.scene.ending and last_label in listing.numbers:
            label = last_label
        return BrokenCode(listing, label, self.scene.settings.mark)

    @property
    def explanation(self) -> str:
        has_lowered_indexes = self.bug.groundwork and current_base() == 1
        aside = _("Each “- 1” is right: lists count from 0.") if has_lowered_indexes else ""
        return f"{_(self.bug.explanation)} {aside}"

    @property
    def programs(self) -> list[tuple[str, str]]:
        return [(program, _(PROGRAMS[program].title)) for program in self.bug.programs]

    @property
    def verdict(self) -> tuple[str, str]:
        """Its words, and the class that colours them. A tour with a bug is never green."""
        ending = self.search.ending
        is_unsure = ending == "limit" or self.search.is_right
        return _(sentences.VERDICTS[ending]), "paused" if is_unsure else "exhausted"

    @property
    def sentence(self) -> str:
        if not self.scene.ending:
            return sentences.step_sentence(self.search, self.scene.step)
        outcome = sentences.outcome_sentence(self.search)
        return f"{outcome} {_(self.bug.fault)}" if self.scene.settings.mark else outcome

    @property
    def instead(self) -> str:
        """At the step where it leaves the right search: what that one does."""
        parting = self.search.parting
        is_here = parting and parting.step == self.scene.step
        return sentences.parting_sentence(self.search, parting) if parting and is_here else ""

    @property
    def right_step(self) -> int:
        """The step of the right search that `instead` speaks of."""
        parting = self.search.parting
        if parting and parting.instead:
            return parting.step + parting.is_premature
        return max(self.scene.step - 1, 0)

"""What a problem that can be forecast tells the rest of the program."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from webapp.errors import InputError
from webapp.language import _
from webapp.runs.squares import Square
from webapp.search.position import Position
from webapp.trace.place import Place
from webapp.trace.trace import Locator


class Shortcut(NamedTuple):
    label: str
    place: Place


class Undoing(NamedTuple):
    """A mistake, and the place at which the search finally undoes it."""

    number: int
    square: Square
    cost: str  # in placements, like the rest of the card
    place: Place


class ForecastCard(NamedTuple):
    outcome: str
    cost: str  # with the time in the reader's programming language
    other_times: str
    interval: str
    route: str  # the points of the solution that the search will find, or nothing
    end: Place | None  # if this run can be taken there
    report: str  # on the mistake that stands, or else the next or the first
    is_doomed: bool
    shortcut: Shortcut | None  # to that mistake, or to its undoing
    undoings: tuple[Undoing, ...]
    marks: list[tuple[Square, str]]  # for the board

    def without_moves(self) -> "ForecastCard":
        """For a reader who is predicting them."""
        report = _("While you predict, the forecast does not give away any moves.")
        return self._replace(
            route="", report=report, is_doomed=False, shortcut=None, undoings=(), marks=[]
        )


class Outlook(Locator, Protocol):
    """How a search ends, known without running it. What it locates has estimated counts."""

    @property
    def exists(self) -> bool | None:
        """Is there a solution? None if that is not known."""

    @property
    def least_placements(self) -> int: ...

    @property
    def last(self) -> Position | None:
        """The end of the search, if it is known."""

    def card(
        self,
        standing: Position,
        last_recorded: Position,
        can_reach: Callable[[Place], bool],
        counted: Mapping[bytes, int],
        program: str,
    ) -> ForecastCard:
        """For a position of any run that this forecast speaks for. `counted` has exact sizes."""

    def data(self, last_recorded: Position | None) -> dict[str, Any]:
        """For the API and the command line."""


def no_forecast() -> InputError:
    return InputError(_("Only the knight’s tour has a forecast."))

"""A scene: one position of one run, with everything that decides how it is shown."""

from dataclasses import dataclass, replace
from functools import cached_property

from webapp.listings import Line, Listing, listing_for, programs_for
from webapp.player.known import KnownTrace
from webapp.player.link import Moment, Settings
from webapp.player.place import Place
from webapp.presenters import presenter_of
from webapp.runs.examples import EXAMPLE_RUNS
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.trace.trace import interval_of
from webapp.work.recorder import FIRST_SLICE


@dataclass(frozen=True)
class Scene:
    known: KnownTrace
    settings: Settings
    position: Position
    line_index: int | None = None  # None when the step is shown whole
    note: str = ""  # what the jump that led here skipped
    awaited: Moment | None = None  # what was asked for, while it is still being recorded
    asks: str | None = None  # in predict mode, a later question about this position
    has_missed: bool = False

    @property
    def run(self) -> Run:
        return self.known.run

    def moved(self, position: Position, note: str = "", line_index: int | None = None) -> "Scene":
        return Scene(self.known, self.settings, position, line_index, note)

    def set(self, **changes: object) -> "Scene":
        return replace(self, settings=self.settings.but(**changes))

    @cached_property
    def moment(self) -> dict[str, str]:
        """The link's parameters that lead back here."""
        position = self.position
        if position.exact:
            moment = {"step": str(position.step)}
        else:
            moment = {"at": str(Place(position.path, position.tried))}
        if self.line_index is not None:
            moment["line"] = str(self.line_index + 1)
        if self.settings.predict and self.asks:
            moment["asks"] = self.asks
        return moment | {"missed": "on"} if self.settings.predict and self.has_missed else moment

    @property
    def can_go_on(self) -> bool:
        """False at the edge of what is recorded."""
        return not self.position.exact or self.position.step < self.known.last.step

    # Panels

    @cached_property
    def possible_panels(self) -> tuple[str, ...]:
        return presenter_of(self.run).panels

    @cached_property
    def panels(self) -> tuple[str, ...]:
        settings = self.settings
        wanted = set(self._usual_panels() if settings.show is None else settings.show)
        if settings.by == "line" or self.line_index is not None or "explicit" in wanted:
            wanted.add("listing")
        return tuple(panel for panel in self.possible_panels if panel in wanted)

    def _usual_panels(self) -> list[str]:
        panels = list(self.possible_panels[:2])
        if self.settings.program:
            panels.append("listing")
        # Whoever enters a long run of their own wants to know how it ends.
        last = self.known.last
        is_short = last.is_end and last.placements <= FIRST_SLICE * interval_of(last.problem)
        return panels if is_short or self.run in EXAMPLE_RUNS else [*panels, "forecast"]

    @property
    def can_be_seen_whole(self) -> bool:
        last = self.known.last
        return last.is_end and last.placements <= self.known.background.limits.tree_placements

    def folded_calls(self, calls: int, most: int) -> int:
        """How many of the outermost a panel leaves out, unless the reader has unfolded them."""
        return 0 if Place(b"") in self.settings.unfolded else max(0, calls - most)

    # Lines

    @cached_property
    def programs(self) -> tuple[str, ...]:
        """Beside the explicit stack, the choice is between the recursive programs."""
        programs = programs_for(self.run)
        if "explicit" in (self.settings.show or ()):
            return tuple(each for each in programs if each in ("python", "pascal"))
        return programs

    @property
    def program(self) -> str:
        chosen = self.settings.program
        return chosen if chosen and chosen in self.programs else self.programs[0]

    @cached_property
    def listing(self) -> Listing:
        return listing_for(self.run, self.program)

    @cached_property
    def lit_index(self) -> int:
        """A step shown whole rests where it takes effect, or in the call that it makes."""
        if self.line_index is not None:
            return self.line_index
        lines, key = self.listing.lines(self.position), self.listing.key_line(self.position)
        return next(
            (index for index in range(key, len(lines)) if lines[index].event == "call"), key
        )

    @cached_property
    def line(self) -> Line:
        return self.listing.lines(self.position)[self.lit_index]

    @property
    def is_done(self) -> bool:
        """False on the lines of a step that run before it takes effect."""
        return self.line_index is None or self.line.done

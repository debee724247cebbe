"""Finds any moment of a run: exactly where it is recorded, and by estimate beyond that."""

from functools import cached_property

from webapp.errors import InputError
from webapp.jobs.background import BackgroundWork
from webapp.jobs.recorder import FIRST_SLICE
from webapp.language import _, format_number
from webapp.problems import problem_of
from webapp.problems.outlook import Outlook
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.trace.place import Place, unvisited
from webapp.trace.trace import interval_of


class KnownTrace:
    """A run as it is known at the time of one request."""

    def __init__(self, background: BackgroundWork, run: Run, placements: int = 0) -> None:
        self.background, self.run, self.problem = background, run, problem_of(run)
        if placements and placements > (most := background.recorder.highest_limit(run)):
            raise InputError(
                _("At most {most} placements can be recorded.", most=format_number(most))
            )
        self.status = background.recorder.watch(run, placements)

    @property
    def last(self) -> Position:
        return self.status.trace.last

    @cached_property
    def outlook(self) -> Outlook | None:
        return self.background.outlook(self.problem)

    @property
    def can_estimate(self) -> bool:
        return self.problem.has_estimates and not self.last.is_end

    @property
    def estimates(self) -> Outlook | None:
        return self.outlook if self.can_estimate else None

    @property
    def end(self) -> Position | None:
        """The search's last step, if anybody knows it."""
        if self.last.is_end:
            return self.last
        return self.estimates.last if self.estimates else None

    @property
    def is_short(self) -> bool:
        """Is it recorded whole by the first request for it?"""
        last = self.last
        return last.is_end and last.placements <= FIRST_SLICE * interval_of(self.problem)

    def locate(self, path: bytes, tried: int = 0) -> Position | None:
        if exact := self.status.trace.locate(path, tried):
            return exact
        return self.estimates.locate(path, tried) if self.estimates else None

    def can_reach(self, place: Place) -> bool:
        """For a place that the search is known to visit: would a link to it be answered?"""
        is_recorded = Position(self.problem, *place).place_in_search <= self.last.place_in_search
        return is_recorded or self.can_estimate

    def holds(self, position: Position) -> bool:
        """A link to a later step would set recording going again, so stepping stops short of it."""
        return not position.exact or position.step <= self.last.step

    def is_paused_at(self, position: Position) -> bool:
        is_last = position.exact and position.step == self.last.step
        return is_last and not position.is_end and not self.status.is_recording

    # Each of these gives what was asked for, or the nearest there is; and if it is still to come.

    def find_end(self) -> tuple[Position, bool]:
        if self.status.is_recording or (self.can_estimate and not self.outlook):
            return self.last, True
        return self.end or self.last, False

    def find_place(self, place: Place) -> tuple[Position, bool]:
        place.check(self.problem)
        if found := self.locate(*place):
            return found, False
        if self.end:
            raise unvisited()
        return self.find_end()

    def find_step(self, step: int) -> tuple[Position, bool]:
        if step > self.last.step and not self.last.is_end:
            self._record_up_to(step)
        return self.status.trace.at(step), self.status.is_recording and step > self.last.step

    def _record_up_to(self, step: int) -> None:
        # Each placement that does not stand has cost a call's tries and an undo.
        enough = step // (self.problem.width + 1) + self.problem.deepest + 1
        recorder = self.background.recorder
        self.status = recorder.watch(self.run, min(enough, recorder.default_limit(self.run)))

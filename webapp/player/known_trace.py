"""Finds any moment of a run: exactly where it is recorded, and by estimate beyond that."""

from webapp.errors import InputError
from webapp.forecast import EstimatedTrace
from webapp.language import _, format_number
from webapp.player.link import Moment
from webapp.player.place import unvisited
from webapp.runs.run import Run
from webapp.search.position import Position
from webapp.search.problems import problem_of
from webapp.work.background import BackgroundWork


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

    @property
    def can_estimate(self) -> bool:
        run = self.run
        return run.problem == "knight" and run.strategy == "plain" and not self.last.is_end

    def locate(self, path: bytes, tried: int = 0) -> Position | None:
        exact = self.status.trace.locate(path, tried)
        if exact is None and self.can_estimate and self.background.forecast(self.run):
            return EstimatedTrace(self.run).locate(path, tried)
        return exact

    def end(self) -> Position | None:
        """The search's last step, if anybody knows it."""
        if self.can_estimate and self.background.forecast(self.run):
            return EstimatedTrace(self.run).last
        return self.last if self.last.is_end else None

    def find(self, moment: Moment) -> tuple[Position, bool]:
        """The moment's position, or the nearest there is; and whether it is still to come."""
        if moment.at:
            moment.at.check(self.problem)
            if moment.step is None and (end := self.end()):
                return end, False
            if found := self.locate(*moment.at):
                return found, False
            if self.can_estimate and not self.background.forecast(self.run):
                return self.last, True
            if self.end():
                raise unvisited()
            return self.last, self.status.is_recording
        if moment.step is not None and moment.step <= self.last.step:
            return self.status.trace.at(moment.step), False
        if moment.step is not None and not self.last.is_end:
            self._record_up_to(moment.step)
            return self.status.trace.at(moment.step), self._is_coming(moment.step)
        return self.last, self.status.is_recording

    def _record_up_to(self, step: int) -> None:
        # Each placement that does not stand has cost a call's tries and an undo.
        enough = step // (self.problem.width + 1) + self.problem.deepest + 1
        recorder = self.background.recorder
        self.status = recorder.watch(self.run, min(enough, recorder.default_limit(self.run)))

    def _is_coming(self, step: int) -> bool:
        return self.status.is_recording and step > self.last.step

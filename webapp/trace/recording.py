"""One run's trace as it grows."""

from webapp.search.replay import Checkpoints, Replay
from webapp.search.space import SearchSpace
from webapp.trace.trace import Trace, interval_of

# Long paths take more room, so after the early part of a run fewer of them are kept.
LEVELS_FOR_AN_INTERVAL = 100
EARLY_LENGTH = 64  # in the later intervals


class Recording:
    """One thread at a time extends it. Any thread may read `trace`."""

    def __init__(self, problem: SearchSpace) -> None:
        self.problem = problem
        self._later_interval = interval_of(problem) * (
            1 + problem.deepest // LEVELS_FOR_AN_INTERVAL
        )
        self._early_placements = EARLY_LENGTH * self._later_interval
        self._room = Checkpoints.blank(problem, 1)
        self.trace = Trace(problem, self._room)

    @property
    def bytes_held(self) -> int:
        return self._room.counts.nbytes + self._room.paths.nbytes

    @property
    def interval(self) -> int:
        """Placements between two checkpoints, where the recording is now."""
        is_early = self.trace.last.placements < self._early_placements
        return interval_of(self.problem) if is_early else self._later_interval

    @property
    def lasting_checkpoints(self) -> Checkpoints:
        """All but one that marks a pause: these come out the same in every recording of a run."""
        checkpoints, last = self.trace.checkpoints, self.trace.last
        paused_between = not last.is_end and last.placements % self.interval
        return checkpoints.part(0, checkpoints.size - bool(paused_between))

    def record(self, checkpoints: int, most_placements: int) -> None:
        """Search on for up to so many checkpoints, and stop exactly at the limit."""
        if self.trace.is_finished or self.trace.last.placements >= most_placements:
            return
        start = self.trace.checkpoint(self.lasting_checkpoints.size - 1)
        if start.placements < self._early_placements:
            most_placements = min(most_placements, self._early_placements)
        allowed = most_placements - start.placements
        interval = min(self.interval, allowed)
        self.append(Replay(start).checkpoints(min(checkpoints, allowed // interval), interval))

    def append(self, more: Checkpoints) -> None:
        """Add checkpoints after the lasting ones."""
        lasting = self.lasting_checkpoints
        needed = lasting.size + more.size
        # A row that a reader may hold is never written again.
        if needed > self._room.size or lasting.size < self.trace.checkpoints.size:
            self._room = Checkpoints.blank(self.problem, needed + needed // 2)
            self._room.counts[: lasting.size], self._room.paths[: lasting.size] = lasting
        added = slice(lasting.size, needed)
        self._room.counts[added], self._room.paths[added] = more
        self.trace = Trace(self.problem, self._room.part(0, needed))

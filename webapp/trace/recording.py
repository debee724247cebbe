"""One run's trace as it grows."""

from webapp.search.problems import Problem
from webapp.search.replay import Checkpoints, Replay
from webapp.trace.trace import Trace, interval_of


class Recording:
    """One thread at a time extends it. Any thread may read `trace`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._room = Checkpoints.blank(problem, 1)
        self.trace = Trace(problem, self._room)

    @property
    def bytes_held(self) -> int:
        return self._room.counts.nbytes + self._room.paths.nbytes

    def record(self, checkpoints: int, most_placements: int) -> None:
        """Search on for up to so many checkpoints, and stop exactly at the limit."""
        last, interval = self.trace.last, interval_of(self.problem)
        allowed = most_placements - last.placements
        # After a pause between two checkpoints, a short leg gets back in step, so that the same
        # checkpoints come out however often, and wherever, the recording was paused.
        leg = min(allowed, interval - last.placements % interval)
        if leg == interval:
            self.append(Replay(last).checkpoints(min(checkpoints, allowed // interval), interval))
        elif leg > 0:
            self.append(Replay(last).checkpoints(1, leg))

    def append(self, more: Checkpoints) -> None:
        used = self.trace.checkpoints.size
        needed = used + more.size
        if needed > self._room.size:
            larger = Checkpoints.blank(self.problem, needed + needed // 2)
            larger.counts[:used], larger.paths[:used] = self.trace.checkpoints
            self._room = larger
        self._room.counts[used:needed], self._room.paths[used:needed] = more
        self.trace = Trace(self.problem, self._room.part(0, needed))

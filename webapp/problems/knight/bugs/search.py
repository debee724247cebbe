"""A search with a bug in it, beside the right one."""

from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from webapp.limits import LIMITS
from webapp.problems.knight.bugs.catalogue import Bug
from webapp.problems.knight.bugs.recording import SeenStep, record
from webapp.problems.knight.bugs.running import Ending, marks_of
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Square

MOVING = ("start", "place", "undo", "resume")  # the kinds of step that change the stack


class Parting(NamedTuple):
    """Where a wrong search leaves the right one."""

    step: int
    instead: SeenStep | None  # what the right search does there, unless it has ended
    is_premature: bool = False  # this step is right, but the wrong search ends with it


class WrongSearch:
    def __init__(self, run: KnightRun, bug: Bug) -> None:
        self.run, self.bug = run, bug
        self.steps, self.ending = record(run, bug)
        self.last = len(self.steps) - 1
        self.parting = self._parting()

    @cached_property
    def right_ending(self) -> Ending:
        return marks_of(self.run, None, LIMITS.bug_steps // 2)[1]

    def _parting(self) -> Parting | None:
        def differs(number: int, step: SeenStep) -> bool:
            return number > self.last or step.deed != self.steps[number].deed

        right, ending = record(self.run, None, differs)
        number = len(right) - 1
        if ending == "stopped":
            return Parting(min(number, self.last), right[-1], is_premature=number > self.last)
        if number < self.last:
            return Parting(number + 1, None)
        return None if ending == self.ending else Parting(number, None)

    def is_dead_end(self, number: int) -> bool:
        """Is this a placement whose call has every move refused?"""
        tries = [step.kind for step in self.steps[number + 1 : number + 1 + len(MOVES)]]
        is_refused = [kind in ("off-board", "visited") for kind in tries]
        return self.steps[number].kind == "place" and sum(is_refused) == len(MOVES)

    @property
    def empty_squares(self) -> int:
        board = self.steps[-1].board
        return sum(not board[row - 1][column - 1] for row, column in self.run.squares)

    @property
    def false_jump(self) -> tuple[Square, Square] | None:
        """The first on the path at the end that no knight can make."""
        path = [call.square for call in self.steps[-1].top.stack]
        for origin, target in pairwise(path + path[:1] * self.run.closed):
            if (target.row - origin.row, target.column - origin.column) not in self.run.moves:
                return origin, target
        return None

    @property
    def is_right(self) -> bool:
        """Is its answer known to be true, in spite of the bug?"""
        if self.ending == "tour":
            return not (self.empty_squares or self.false_jump)
        return self.ending == "no-tour" and self.right_ending == "no-tour"

    def undoes_a_tour(self, number: int) -> bool:
        """Does this step take back the last square of a tour, with no move tried from it?"""
        return self.steps[number].kind == "undo" and self.steps[number - 1].kind == "place"

    @cached_property
    def tours_undone(self) -> int:
        return sum(map(self.undoes_a_tour, range(1, self.last + 1)))


@lru_cache(maxsize=12)  # The longest take several megabytes each.
def wrong_search(run: KnightRun, bug: Bug) -> WrongSearch:
    return WrongSearch(run, bug)

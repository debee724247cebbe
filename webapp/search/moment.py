"""A moment: the search as it is shown, after a whole step or partway through one.

A step takes several lines of a program. The board changes at one of them, and a call begins or
ends at another, so between the two neither this position nor the one before it tells the truth.
Every panel, click, question and figure asks the moment, and none works out "now" for itself.
"""

from dataclasses import dataclass
from functools import cached_property

from webapp.search.position import Position


@dataclass(frozen=True)
class Moment:
    position: Position  # just after the step in hand
    line_level: int | None = None  # of the call whose line is lit. None shows the step whole.
    is_done: bool = True  # has the step taken effect on the board?
    has_chosen: bool = True  # has the running call taken up the choice that this step tries?
    is_unwinding: bool = False  # has a call already returned in this step?

    @cached_property
    def standing(self) -> Position:
        """The last step that has taken effect. The board and the counts are its."""
        return self.position if self.is_done else self.position.previous() or self.position

    @cached_property
    def level(self) -> int:
        """Of the running call. A loop that pushes before it marks is not there until it has."""
        level = self.standing.level
        return level if self.line_level is None else min(self.line_level, level)

    @property
    def depth(self) -> int:
        return self.level + 1

    @property
    def acting_level(self) -> int:
        """Of "this call": the running one, or the one that made a step that is shown whole."""
        made = self.position.last_try
        return made[0] if made and self.line_level is None else self.level

    @property
    def is_trying(self) -> bool:
        return not self.is_done and self.has_chosen and self.position.kind != "undo"

    @property
    def is_between_steps(self) -> bool:
        """Have both the board and the calls caught up with the step?"""
        return self.is_done and self.level == self.position.level

    def loop_of(self, level: int) -> tuple[int, str | None]:
        """How many choices an open call has finished with, and what it is doing with the next:
        `trying` it, following it (`place`), or nothing yet."""
        standing = self.standing
        if level == standing.level:
            return standing.tried, "trying" if self.is_trying else None
        # Just before an undo, the call above has already come back with its failure.
        if level == self.level and self.position.kind == "undo":
            return standing.path[level] + 1, None
        return standing.path[level], "place"

    def latest_rank(self, level: int) -> int | None:
        """The choice that an open call has taken up last."""
        finished, in_hand = self.loop_of(level)
        return finished if in_hand else finished - 1 if finished else None

    def fates(self, level: int) -> list[str]:
        """By rank, how each choice of an open call has fared so far."""
        finished, in_hand = self.loop_of(level)
        kinds = (self.standing.calls.kind_of_try(level, rank) for rank in range(finished))
        fates = ["failed" if kind == "place" else kind for kind in kinds]
        fates += [in_hand] if in_hand else []
        return fates + ["remaining"] * (self.position.problem.width - len(fates))

"""A place in a search, as a link names it when its step number is not known."""

import re
from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _
from webapp.search.calls import IllegalPathError
from webapp.search.position import Position
from webapp.search.space import SearchSpace

# One character for each rank, counting from 1, and for the loop counter, counting from 0.
DIGITS = "0123456789abcdefghijk"
_RANK_TO_DIGIT = DIGITS[1:].encode().ljust(256)
PLACE = re.compile(r"([1-9a-k]{0,400})(?:\.([0-9a-k]))?")


class Place(NamedTuple):
    """`346.7` is the path by moves 3, 4 and 6, whose top call has finished with seven moves."""

    path: bytes
    tried: int = 0

    def __str__(self) -> str:
        ranks = self.path.translate(_RANK_TO_DIGIT).decode()
        return f"{ranks}.{DIGITS[self.tried]}" if self.tried or not ranks else ranks

    @classmethod
    def read(cls, text: str) -> "Place":
        match = PLACE.fullmatch(text.strip().lower())
        if not match:
            raise unvisited()
        path = bytes(DIGITS.index(digit) - 1 for digit in match[1])
        return cls(path, DIGITS.index(match[2] or "0"))

    @classmethod
    def of(cls, position: Position) -> "Place":
        return cls(position.path, position.tried)

    def check(self, problem: SearchSpace) -> None:
        position = Position(problem, self.path)
        try:
            has_no_loop = position.has_no_loop
        except IllegalPathError:
            raise unvisited() from None
        if self.tried > (0 if has_no_loop else problem.width):
            raise unvisited()
        # Only a cut would stop the search on its way down a legal path.
        if problem.can_cut and any(
            Position(problem, self.path[:level]).is_cut for level in range(len(self.path))
        ):
            raise unvisited()


def unvisited() -> InputError:
    return InputError(_("The link names a place that this search never visits."))

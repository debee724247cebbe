"""What the programs call the things of a problem. Every language uses the same words."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.search.calls import Calls

Variables = dict[str, object]  # None stands for a variable that has no value yet
# The variables that hold a row, a column or a move, or several. They follow the reader's counting.
INDICES = frozenset({"row", "col", "to_row", "to_col", "move", "moves", "turn", "last"})


class Naming(NamedTuple):
    of_call: Callable[[Calls, int], Variables]  # the arguments of the call at a level
    of_try: Callable[[Calls, int, int], Variables]  # what its try of some rank assigns
    try_names: tuple[str, ...]
    obstacles: tuple[str, ...]  # the kinds of refused try, as tested. Each labels its test's line.

    @property
    def choice(self) -> str:
        """The variable that the loop counts with."""
        return self.try_names[0]

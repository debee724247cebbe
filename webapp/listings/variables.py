"""What the programs call the things of each problem. Every language uses the same names."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.search.calls import Calls

Variables = dict[str, object]  # None stands for a variable that has no value yet


class Naming(NamedTuple):
    of_call: Callable[[Calls, int], Variables]  # the arguments of the call at a level
    of_try: Callable[[Calls, int, int], Variables]  # what its try of some rank assigns
    try_names: tuple[str, ...]

    @property
    def choice(self) -> str:
        """The variable that the loop counts with."""
        return self.try_names[0]


def _knight_call(calls: Calls, level: int) -> Variables:
    row, column = calls.problem.squares([calls.spots[level]])[0]
    return {"number": level + 1, "row": row, "col": column}


def _knight_try(calls: Calls, level: int, rank: int) -> Variables:
    row, column = calls.target(level, rank)
    return {"move": calls.choice(level, rank) + 1, "to_row": row, "to_col": column}


NAMINGS = {
    "knight": Naming(_knight_call, _knight_try, ("move", "to_row", "to_col")),
    "queens": Naming(
        of_call=lambda _calls, level: {"row": level + 1},
        of_try=lambda _calls, _level, rank: {"col": rank + 1},
        try_names=("col",),
    ),
}

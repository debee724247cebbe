"""The plain search, except that it gives up at once where no tour can follow.

Every test is sound: it never cuts a position that could be finished. So this search finds the
very tour that the plain one finds.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from webapp.problems.knight.rules.plain import SIDE, Knight, new_knight
from webapp.problems.knight.run import KnightRun
from webapp.search.compiler import Array, compiled_methods, inlined, rank_of_first, unsigned


class Flaw(IntEnum):
    """Why a position cannot be finished. When several hold, the first is given."""

    NONE = 0
    CUT_OFF = 1  # some free square cannot be reached at all
    TWO_LAST_SQUARES = 2  # two squares have one way in and none out
    LAST_COLOUR = 3  # such a square has the colour on which the tour cannot end
    COLOUR_COUNT = 4  # moves alternate colours, and the free squares do not
    NO_WAY_HOME = 5  # the tour must close, and no free square is a move from the start


@compiled_methods
class Pruned(NamedTuple):
    knight: Knight
    reached: Array  # by spot: did the last flood reach it?
    flood: Array  # the spots that it reached
    last_squares: Array  # up to two spots that can only be last

    def open_choices(self, level: int, spot: int) -> int:
        return self.knight.open_choices(level, spot)

    def place_first(self, level: int, spot: int, choices: int) -> int:
        return self.knight.place_first(level, spot, choices)

    def take_back(self, level: int, spot: int) -> None:
        self.knight.take_back(level, spot)

    def is_solution(self, level: int, spot: int) -> bool:
        return self.knight.is_solution(level, spot)

    def is_hopeless(self, level: int, spot: int) -> bool:
        # The start is never undone, so it is never cut.
        return level > 0 and self.find_flaw(level, spot) != Flaw.NONE

    def find_flaw(self, level: int, spot: int) -> Flaw:
        """Flood the free squares from the knight's, counting the ways into each."""
        self.reached[:] = False
        self.flood[0] = spot
        flooded, examined, forced, same_colour = 1, 0, 0, 0
        beside_knight = 0
        while examined < flooded:
            square = self.flood[unsigned(examined)]
            moves = self.knight.open_choices(level, square)
            ways_in = int(examined <= beside_knight)
            while moves:
                neighbour = self.knight.neighbour(square, rank_of_first(moves))
                moves &= moves - 1
                ways_in += 1
                self.flood[unsigned(flooded)] = neighbour
                flooded += not self.reached[unsigned(neighbour)]
                self.reached[unsigned(neighbour)] = True
            if examined == 0:
                beside_knight = flooded - 1
            else:
                same_colour += colour(square) == colour(spot)
                if ways_in == 1 and forced < 2:
                    self.last_squares[forced] = square
                    forced += 1
            examined += 1

        free = self.knight.last_level - level
        if flooded - 1 < free:
            return Flaw.CUT_OFF
        if forced == 2:
            return Flaw.TWO_LAST_SQUARES
        if forced == 1 and colour(self.last_squares[0]) != (colour(spot) + free) % 2:
            return Flaw.LAST_COLOUR
        if same_colour != free // 2:
            return Flaw.COLOUR_COUNT
        if free and self.knight.home and not self.knight.open_choices(level, self.knight.home):
            return Flaw.NO_WAY_HOME
        return Flaw.NONE


@inlined
def colour(spot: int) -> int:
    return (spot // SIDE + spot % SIDE) % 2


def new_pruned(run: KnightRun) -> Pruned:
    return Pruned(
        new_knight(run),
        reached=np.zeros(SIDE * SIDE, np.bool_),
        flood=np.zeros(run.board.area + 1, np.int64),
        last_squares=np.zeros(2, np.int64),
    )

"""Warnsdorff's rule: try first the free square from which the fewest moves lead on."""

from typing import NamedTuple

import numpy as np

from webapp.problems.knight.rules.plain import Knight, new_knight
from webapp.problems.knight.run import KnightRun
from webapp.search.compiler import Array, compiled_methods, rank_of_first

# More than any free square has, so that a call tries its blocked moves last.
BLOCKED = 9
SET_SIZE = np.array([choices.bit_count() for choices in range(256)])


@compiled_methods
class Warnsdorff(NamedTuple):
    knight: Knight
    onward: Array  # by level and move: the onward moves from its target, or BLOCKED
    sequence: Array  # by level and rank: the move, as its place in the order

    def open_choices(self, level: int, spot: int) -> int:
        free = self.knight.open_choices(level, spot)
        for move in range(8):
            count = BLOCKED
            if free >> move & 1:
                target = self.knight.neighbour(spot, move)
                count = SET_SIZE[self.knight.open_choices(level + 1, target)]
            self.onward[level, move] = count

            # An insertion sort, which leaves ties in the run's order.
            rank = move
            while rank and self.onward[level, self.sequence[level, rank - 1]] > count:
                self.sequence[level, rank] = self.sequence[level, rank - 1]
                rank -= 1
            self.sequence[level, rank] = move
        return int((1 << SET_SIZE[free]) - 1)

    def place_first(self, level: int, spot: int, choices: int) -> int:
        move = int(self.sequence[level, rank_of_first(choices)])
        return self.knight.place_first(level, spot, 1 << move)

    def take_back(self, level: int, spot: int) -> None:
        self.knight.take_back(level, spot)

    def is_solution(self, level: int, spot: int) -> bool:
        return self.knight.is_solution(level, spot)

    def is_hopeless(self, level: int, spot: int) -> bool:
        return False


def new_warnsdorff(run: KnightRun) -> Warnsdorff:
    shape = (run.board.area, 8)
    return Warnsdorff(new_knight(run), np.empty(shape, np.int8), np.empty(shape, np.int8))

"""The knight's rules, for the plain search of the two texts."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from webapp.limits import LIMITS
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board, Square
from webapp.search.compiler import Array, compiled_methods, unsigned

# The board lies inside a border of two squares that are never free,
# so a jump off the edge needs no test of its own, and nor does one onto a blocked square.
# A spot counts along the rows of that grid.
BORDER = 2
SIDE = LIMITS.board_side + 2 * BORDER

# A square is eight bytes, one for each direction from which a knight can arrive. While it is free,
# each holds the bit of that move's rank, and otherwise all are 0. So one look in each direction
# adds up to the set of open moves.
LOOKS = tuple(
    8 * (move.down * SIDE + move.right) + byte for byte, move in enumerate(MOVES.values())
)


@compiled_methods
class Knight(NamedTuple):
    squares: Array  # by spot: `free` or 0
    square_bytes: Array  # the same memory, byte by byte
    free: np.uint64
    first_jump: Array  # by set of moves: how many spots away the first of them lands
    last_level: int
    home: int  # the start's spot if the tour must close, and otherwise 0

    def open_choices(self, level: int, spot: int) -> int:
        moves = 0
        for look in LOOKS:
            moves |= self.square_bytes[unsigned(8 * spot + look)]
        return int(moves)

    def place_first(self, level: int, spot: int, choices: int) -> int:
        target: int = spot + self.first_jump[unsigned(choices)]
        self.squares[unsigned(target)] = 0
        return target

    def take_back(self, level: int, spot: int) -> None:
        self.squares[unsigned(spot)] = self.free

    def is_solution(self, level: int, spot: int) -> bool:
        return level == self.last_level and (not self.home or self.is_beside_home(spot))

    def is_hopeless(self, level: int, spot: int) -> bool:
        return False

    def is_beside_home(self, spot: int) -> bool:
        apart = abs(spot - self.home)
        return apart == SIDE - 2 or apart == SIDE + 2 or abs(apart - 2 * SIDE) == 1

    def neighbour(self, spot: int, rank: int) -> int:
        return int(spot + self.first_jump[1 << rank])


def new_knight(run: KnightRun) -> Knight:
    empty_board, free, first_jump = _tables(run.board, run.blocked, run.order)
    squares = empty_board.copy()
    squares[spot_of(run.start)] = 0
    home = spot_of(run.start) if run.closed else 0
    return Knight(squares, squares.view(np.uint8), free, first_jump, len(run.squares) - 1, home)


def spot_of(square: Square) -> int:
    return (square.row - 1 + BORDER) * SIDE + square.column - 1 + BORDER


SQUARE_AT = [
    Square(row + 1 - BORDER, column + 1 - BORDER) for row in range(SIDE) for column in range(SIDE)
]


@lru_cache(maxsize=256)
def _tables(
    board: Board, blocked: tuple[Square, ...], order: str
) -> tuple[Array, np.uint64, Array]:
    free = np.array([1 << order.index(digit) for digit in MOVES], np.uint8).view(np.uint64)[0]
    grid = np.zeros((SIDE, SIDE), np.uint64)
    grid[BORDER : BORDER + board.rows, BORDER : BORDER + board.columns] = free
    grid.flat[[spot_of(square) for square in blocked]] = 0
    jumps = [MOVES[digit].down * SIDE + MOVES[digit].right for digit in order]
    first_jump = np.array([jumps[(choices & -choices).bit_length() - 1] for choices in range(256)])
    return grid.ravel(), free, first_jump

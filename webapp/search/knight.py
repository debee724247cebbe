"""The knight's rules, for the plain search of the two texts."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from webapp.limits import LIMITS
from webapp.runs.moves import Board, Move, Square
from webapp.runs.run import Run
from webapp.search.compiler import Numbers, compiled_methods, unsigned

# The board lies inside a border of two squares that are never free,
# so a jump off the edge needs no test of its own. A spot counts along the rows of that grid.
BORDER = 2
SIDE = LIMITS.board_side + 2 * BORDER

# A free square is the eight bytes 1, 2, 4 ... 128, and any other is eight zeros. The move of
# rank r looks at byte r of its target, so eight looks add up to the set of open moves.
FREE = np.array([1 << rank for rank in range(8)], np.uint8).view(np.uint64)[0]


@compiled_methods
class Knight(NamedTuple):
    squares: Numbers  # FREE or 0, by spot
    square_bytes: Numbers  # the same memory, byte by byte
    looks: tuple[int, ...]  # by rank: how many bytes away its byte is
    first_jump: Numbers  # by set of moves: how many spots away the first of them lands

    def open_choices(self, level: int, spot: int) -> int:
        moves = 0
        for rank in range(8):
            moves |= self.square_bytes[unsigned(8 * spot + self.looks[rank])]
        return moves

    def place_first(self, level: int, spot: int, choices: int) -> int:
        target: int = spot + self.first_jump[unsigned(choices)]
        self.squares[unsigned(target)] = 0
        return target

    def take_back(self, level: int, spot: int) -> None:
        self.squares[unsigned(spot)] = FREE

    def is_hopeless(self, level: int, spot: int) -> bool:
        return False

    def neighbour(self, spot: int, rank: int) -> int:
        return int(spot + self.first_jump[1 << rank])


def new_knight(run: Run) -> Knight:
    squares = _empty_board(run.board).copy()
    squares[spot_of(run.start)] = 0
    return Knight(squares, squares.view(np.uint8), *_move_tables(run.moves))


def spot_of(square: Square) -> int:
    return (square.row - 1 + BORDER) * SIDE + square.column - 1 + BORDER


SQUARE_AT = [
    Square(row + 1 - BORDER, column + 1 - BORDER) for row in range(SIDE) for column in range(SIDE)
]


@lru_cache(maxsize=64)
def _empty_board(board: Board) -> Numbers:
    grid = np.zeros((SIDE, SIDE), np.uint64)
    grid[BORDER : BORDER + board.rows, BORDER : BORDER + board.columns] = FREE
    return grid.ravel()


@lru_cache(maxsize=256)
def _move_tables(moves: tuple[Move, ...]) -> tuple[tuple[int, ...], Numbers]:
    jumps = [move.down * SIDE + move.right for move in moves]
    looks = tuple(8 * jump + rank for rank, jump in enumerate(jumps))
    first_jump = np.array([jumps[(choices & -choices).bit_length() - 1] for choices in range(256)])
    return looks, first_jump

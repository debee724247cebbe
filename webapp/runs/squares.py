"""Squares, the knight's eight moves, and orders of them."""

from typing import NamedTuple


class Square(NamedTuple):
    """Both numbers count from 1, and row 1 is at the top."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row},{self.column}"


class Board(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def area(self) -> int:
        return self.rows * self.columns

    def holds(self, square: Square) -> bool:
        return 1 <= square.row <= self.rows and 1 <= square.column <= self.columns


class Move(NamedTuple):
    down: int
    right: int

    def from_square(self, square: Square) -> Square:
        return Square(square.row + self.down, square.column + self.right)


# . 8 . 1 .
# 7 . . . 2
# . . N . .
# 6 . . . 3
# . 5 . 4 .
MOVES = {
    "1": Move(-2, +1),
    "2": Move(-1, +2),
    "3": Move(+1, +2),
    "4": Move(+2, +1),
    "5": Move(+2, -1),
    "6": Move(+1, -2),
    "7": Move(-1, -2),
    "8": Move(-2, -1),
}

# An order is the eight digits, in the sequence in which their moves are tried.
POLISH_ORDER = "12345678"
RUSSIAN_ORDER = "34567812"
WIRTH_ORDER = "43218765"

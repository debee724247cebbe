"""The ways to write a square: by two numbers, from 1 or from 0, or as in chess."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _
from webapp.runs.squares import Board, Square


class Numbered(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row},{self.column}"

    @property
    def has_zero(self) -> bool:
        return min(self) == 0

    def shifted(self, by: int) -> "Numbered":
        return Numbered(self.row + by, self.column + by)

    def square(self, board: Board | None, base: int = 1) -> Square:
        """However the rest is counted, 0,0 can only be the top left corner."""
        if self == CORNER:
            return Square(1, 1)
        if cause := self._too_low(base):
            if self.has_zero:
                advice = _("If you count from 0, write {meant} here.", meant=self.shifted(1))
                cause = f"{cause} {advice}"
            raise InputError(cause)
        if board and (cause := self._too_high(board.rows - 1 + base, board.columns - 1 + base)):
            raise InputError(cause)
        return Square(*self.shifted(1 - base))

    def _too_low(self, first: int) -> str | None:
        facts = {"row": self.row, "column": self.column, "first": first}
        if self.row < first:
            return _("There is no row {row}: rows count from {first}.", **facts)
        if self.column < first:
            return _("There is no column {column}: columns count from {first}.", **facts)
        return None

    def _too_high(self, last_row: int, last_column: int) -> str | None:
        if self.row > last_row:
            return _("There is no row {row}: the last row is {last}.", row=self.row, last=last_row)
        if self.column > last_column:
            return _(
                "There is no column {column}: the last column is {last}.",
                column=self.column,
                last=last_column,
            )
        return None


class Lettered(NamedTuple):
    """As in chess: file a is at the left, and rank 1 at the bottom. No base changes that."""

    file: str
    rank: int

    def __str__(self) -> str:
        return f"{self.file}{self.rank}"

    @property
    def has_zero(self) -> bool:
        return False

    def shifted(self, _by: int) -> "Lettered":
        return self

    def square(self, board: Board | None, _base: int = 1) -> Square:
        """Without a board, it is taken to stand in the top row of some board."""
        column = ascii_lowercase.index(self.file) + 1
        if board is None:
            return Square(1, column)
        square = Square(board.rows + 1 - self.rank, column)
        if not board.holds(square):
            raise InputError(
                _(
                    "There is no square {square}: this board goes from a1 to {last}.",
                    square=self,
                    last=Lettered(ascii_lowercase[board.columns - 1], board.rows),
                )
            )
        return square


Spelling = Numbered | Lettered
CORNER = Numbered(0, 0)


def check_one_counting(spellings: Iterable[Spelling], base: int = 1) -> None:
    """Beside 0,0, a square such as 2,2 could be meant from 0 or from 1."""
    numbered = [each for each in spellings if isinstance(each, Numbered)]
    others = [each for each in numbered if min(each) > 0]
    if base == 1 and CORNER in numbered and others:
        raise InputError(
            _(
                "0,0 counts from 0, but {other} may count from 1. Count them all from 1 here.",
                other=others[0],
            )
        )

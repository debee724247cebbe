"""What can be chosen about a knight's tour: board, start, order and strategy."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from pydantic import PlainValidator, ValidationInfo, field_validator

from webapp.language import N_
from webapp.problems.knight.moves import MOVES, POLISH_ORDER
from webapp.problems.knight.order_text import read_order
from webapp.problems.knight.order_text.reading import OrderReading
from webapp.runs.fields import read_board, read_square
from webapp.runs.form import one_of, without_blanks
from webapp.runs.run import Run
from webapp.runs.squares import Board, Move, Square

STRATEGY_NAMES = {
    "plain": N_("Plain"),
    "warnsdorff": N_("Warnsdorff’s rule"),
    "pruned": N_("Pruned"),
}
STRATEGIES = tuple(STRATEGY_NAMES)


class KnightRun(Run, frozen=True):
    problem = "knight"

    board: Annotated[Board, PlainValidator(read_board)] = Board(5, 5)
    start: Square = Square(1, 1)
    order: Annotated[str, PlainValidator(lambda text: read_order(text).order)] = POLISH_ORDER
    strategy: Annotated[str, one_of(STRATEGIES)] = "plain"

    @field_validator("start", mode="plain")
    @classmethod
    def _read_start(cls, text: str, info: ValidationInfo) -> Square:
        return read_square(text, info.data.get("board"))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(MOVES[digit] for digit in self.order)

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """Those that a tour must visit, in reading order."""
        rows, columns = range(1, self.board.rows + 1), range(1, self.board.columns + 1)
        return tuple(Square(row, column) for row in rows for column in columns)

    @cached_property
    def parameters(self) -> dict[str, str]:
        chosen = {"board": str(self.board), "start": str(self.start), "order": self.order}
        return chosen if self.strategy == "plain" else chosen | {"strategy": self.strategy}

    @cached_property
    def plain(self) -> "KnightRun":
        return self if self.strategy == "plain" else self.but(strategy="plain")

    @classmethod
    def assumption(cls, typed: Mapping[str, str]) -> str | None:
        return _reading(typed).assumed

    @classmethod
    def remarks(cls, typed: Mapping[str, str]) -> list[str]:
        reading = _reading(typed)
        return [each for each in (reading.account, reading.assumed, reading.caveat) if each]


def _reading(typed: Mapping[str, str]) -> OrderReading:
    return read_order(without_blanks(typed).get("order", POLISH_ORDER))

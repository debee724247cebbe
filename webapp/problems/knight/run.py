"""What can be chosen about a knight's tour: board, start, order, strategy and variants."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, cast

from pydantic import PlainValidator, ValidationInfo, field_validator

from webapp.errors import InputError
from webapp.language import N_, _
from webapp.problems.knight.moves import MOVES, POLISH_ORDER
from webapp.problems.knight.order_text import read_order
from webapp.problems.knight.order_text.reading import OrderReading
from webapp.runs.fields import read_board, read_square, read_squares, spellings_in, write_squares
from webapp.runs.form import Switch, TypedText, one_of, without_blanks
from webapp.runs.run import Find, Run
from webapp.runs.spellings import check_one_counting
from webapp.runs.squares import Board, Move, Square

STRATEGY_NAMES = {
    "plain": N_("Plain"),
    "warnsdorff": N_("Warnsdorff’s rule"),
    "pruned": N_("Pruned"),
}
STRATEGIES = tuple(STRATEGY_NAMES)
SQUARE_FIELDS = ("start", "blocked")
# A link leaves these out.
UNSAID = {"strategy": "plain", "closed": "off", "blocked": "", "find": "first"}


class KnightRun(Run, frozen=True):
    problem = "knight"

    board: Annotated[Board, PlainValidator(read_board)] = Board(5, 5)
    start: Square = Square(1, 1)
    order: Annotated[str, PlainValidator(lambda text: read_order(text).order)] = POLISH_ORDER
    strategy: Annotated[str, one_of(STRATEGIES)] = "plain"
    closed: Switch = False  # must the last square be a move from the start?
    blocked: tuple[Square, ...] = ()
    find: Find = "first"

    @field_validator("start", mode="plain")
    @classmethod
    def _read_start(cls, text: str, info: ValidationInfo) -> Square:
        return read_square(text, info.data.get("board"), cast(TypedText, info.context).base)

    @field_validator("blocked", mode="plain")
    @classmethod
    def _read_blocked(cls, text: str, info: ValidationInfo) -> tuple[Square, ...]:
        typed = cast(TypedText, info.context)
        blocked = read_squares(text, info.data.get("board"), typed.base)
        check_one_counting(spellings_in(typed.fields, SQUARE_FIELDS), typed.base)
        if (start := info.data.get("start")) in blocked:
            raise InputError(
                _("The knight starts on {square}, so it cannot be blocked.", square=start)
            )
        return blocked

    @field_validator("find")
    @classmethod
    def _check_find(cls, find: str, info: ValidationInfo) -> str:
        board, blocked = info.data.get("board"), info.data.get("blocked", ())
        if find == "all" and board and board.area - len(blocked) == 1:
            raise InputError(_("A board of one square has one tour, and nothing to search."))
        return find

    @property
    def holes(self) -> tuple[Square, ...]:
        return self.blocked

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(MOVES[digit] for digit in self.order)

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """Those that a tour must visit, in reading order."""
        blocked = set(self.blocked)
        return tuple(square for square in self.board.squares if square not in blocked)

    @property
    def texts(self) -> dict[str, str]:
        closed = "on" if self.closed else "off"
        return super().texts | {"closed": closed, "blocked": write_squares(self.blocked)}

    @cached_property
    def parameters(self) -> dict[str, str]:
        return {name: text for name, text in self.texts.items() if text != UNSAID.get(name)}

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

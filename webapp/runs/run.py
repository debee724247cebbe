"""A run: everything that determines a trace."""

from functools import cached_property

from pydantic import Field, ValidationInfo, field_validator

from webapp.errors import InputError
from webapp.language import _
from webapp.runs.fields import read_board, read_choice, read_square
from webapp.runs.form import Form
from webapp.runs.moves import MOVES, POLISH_ORDER, Board, Move, Square
from webapp.runs.order_text import read_order

DEFAULT_BOARDS = {"knight": "5", "queens": "8"}
PROBLEMS = tuple(DEFAULT_BOARDS)
STRATEGIES = ("plain", "warnsdorff", "pruned")
CORNER = Square(1, 1)


class Run(Form, frozen=True):
    """Only the knight has a start, order and strategy to choose. Others keep the defaults."""

    problem: str = "knight"
    board: Board = Field(default=None, validate_default=True)
    start: Square = CORNER
    order: str = POLISH_ORDER
    strategy: str = "plain"

    @field_validator("problem", mode="plain")
    @classmethod
    def _read_problem(cls, text: str) -> str:
        return read_choice(text, PROBLEMS)

    @field_validator("board", mode="plain")
    @classmethod
    def _read_board(cls, text: str | None, info: ValidationInfo) -> Board:
        usual = DEFAULT_BOARDS[info.data.get("problem", "knight")]
        board = read_board(usual if text is None else text)
        if info.data.get("problem") == "queens" and board.rows != board.columns:
            raise InputError(_("The queens need a square board, such as 8."))
        return board

    @field_validator("start", mode="plain")
    @classmethod
    def _read_start(cls, text: str, info: ValidationInfo) -> Square:
        return read_square(text, info.data.get("board")) if _is_knight(info) else CORNER

    @field_validator("order", mode="plain")
    @classmethod
    def _read_order(cls, text: str, info: ValidationInfo) -> str:
        return read_order(text).order if _is_knight(info) else POLISH_ORDER

    @field_validator("strategy", mode="plain")
    @classmethod
    def _read_strategy(cls, text: str, info: ValidationInfo) -> str:
        return read_choice(text, STRATEGIES if _is_knight(info) else STRATEGIES[:1])

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(MOVES[digit] for digit in self.order)

    @cached_property
    def parameters(self) -> dict[str, str]:
        """The public names and values that give this run again."""
        if self.problem != "knight":
            return {"problem": self.problem, "board": str(self.board.rows)}
        chosen = {"board": str(self.board), "start": str(self.start), "order": self.order}
        return chosen if self.strategy == "plain" else chosen | {"strategy": self.strategy}

    def __eq__(self, other: object) -> bool:
        # A run is the key of many caches, and pydantic's general comparison is slow.
        return isinstance(other, Run) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def name(self) -> str:
        return " ".join(self.parameters.values())

    def but(self, **changes: object) -> "Run":
        return Run.read(self.parameters | {name: str(value) for name, value in changes.items()})


def _is_knight(info: ValidationInfo) -> bool:
    return bool(info.data.get("problem", "knight") == "knight")

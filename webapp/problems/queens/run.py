"""What can be chosen about the queens: the size of the board, and whether to find all."""

from typing import Annotated

from pydantic import PlainValidator

from webapp.errors import InputError
from webapp.language import _
from webapp.runs.fields import read_board, tidy
from webapp.runs.run import Find, Run
from webapp.runs.squares import Board


def _read_square_board(text: str) -> Board:
    board = read_board(text)
    if board.rows != board.columns:
        raise InputError(_("The queens need a square board, such as 8."))
    return board


def _read_strategy(text: str) -> str:
    if tidy(text) != "plain":
        raise InputError(_("The queens have only the plain search."))
    return "plain"


def _only(unset: str) -> PlainValidator:
    def read(text: str) -> str:
        if tidy(text) != unset:
            raise InputError(_("Only the knight has closed tours and blocked squares."))
        return unset

    return PlainValidator(read)


class QueensRun(Run, frozen=True):
    problem = "queens"

    board: Annotated[Board, PlainValidator(_read_square_board)] = Board(8, 8)
    # Read only so that whoever asks for another is told, rather than shown the plain search.
    strategy: Annotated[str, PlainValidator(_read_strategy)] = "plain"
    closed: Annotated[str, _only("off")] = "off"
    blocked: Annotated[str, _only("")] = ""
    find: Find = "first"

    @property
    def parameters(self) -> dict[str, str]:
        chosen = {"problem": self.problem, "board": str(self.board.rows)}
        return chosen if self.find == "first" else chosen | {"find": self.find}

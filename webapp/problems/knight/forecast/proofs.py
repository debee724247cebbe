"""Reasons why no tour starts from a square."""

from enum import Enum

from webapp.runs.squares import Board, Square

# Besides these, only boards under three squares wide have no tour at all.
IMPOSSIBLE_RECTANGLES = {(3, 3), (3, 5), (3, 6), (4, 4)}


class Proof(Enum):
    IMPOSSIBLE_RECTANGLE = "impossible-rectangle"
    COLOUR_COUNT = "colour-count"
    INNER_LINES = "inner-lines"
    EXHAUSTED = "exhausted"


def proof_without_search(board: Board, start: Square) -> Proof | None:
    short, long = sorted(board)
    if (short < 3 and long > 1) or (short, long) in IMPOSSIBLE_RECTANGLES:
        return Proof.IMPOSSIBLE_RECTANGLE
    if board.area % 2 and (start.row + start.column) % 2:
        return Proof.COLOUR_COUNT
    if is_on_inner_line(board, start):
        return Proof.INNER_LINES
    return None


def is_on_inner_line(board: Board, square: Square) -> bool:
    """Is it on one of the two middle lines of a board four squares wide?"""
    return any(side == 4 and line in (2, 3) for side, line in zip(board, square, strict=True))

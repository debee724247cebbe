"""The form's ways to change an order. Each takes eight digits and gives eight digits."""

from collections.abc import Callable

from webapp.problems.knight.moves import MOVES
from webapp.runs.squares import Move

DIGIT_OF = {move: digit for digit, move in MOVES.items()}


def _each_move(change: Callable[[Move], Move]) -> Callable[[str], str]:
    return lambda order: "".join(DIGIT_OF[change(MOVES[digit])] for digit in order)


TRANSFORMS: dict[str, Callable[[str], str]] = {
    "rotate": _each_move(lambda move: Move(move.right, -move.down)),  # a quarter turn clockwise
    "mirror": _each_move(lambda move: Move(move.down, -move.right)),
    "swap": _each_move(lambda move: Move(move.right, move.down)),  # rows for columns
    "reverse": lambda order: order[::-1],
}


def put(order: str, digit: str, place: int) -> str:
    """Move one digit to a place, counted from 0. The others keep their sequence."""
    others = order.replace(digit, "")
    return others[:place] + digit + others[place:]

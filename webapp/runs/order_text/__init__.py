"""Reading a move order from whatever a person types or pastes."""

from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _
from webapp.runs.moves import MOVES, POLISH_ORDER, RUSSIAN_ORDER, WIRTH_ORDER

PRESETS = {"polish": POLISH_ORDER, "russian": RUSSIAN_ORDER, "wirth": WIRTH_ORDER}


class OrderReading(NamedTuple):
    order: str
    axes_assumed: bool


def read_order(text: str) -> OrderReading:
    text = PRESETS.get(text.strip().lower(), text)
    digits = "".join(sign for sign in text if sign not in " ,;")
    if "0" in digits:
        raise InputError(_("There is no move 0: the moves count from 1 to 8."))
    missing = [move for move in MOVES if move not in digits]
    twice = [move for move in MOVES if digits.count(move) == 2]
    if missing and twice:
        raise InputError(
            _(
                "{repeated} appears twice and {missing} is missing.",
                repeated=twice[0],
                missing=missing[0],
            )
        )
    if sorted(digits) != list(MOVES):
        raise InputError(_("An order has each of the digits 1 to 8 once."))
    return OrderReading(digits, axes_assumed=False)

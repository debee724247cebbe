"""The knight's eight moves, and orders of them."""

from webapp.language import N_
from webapp.runs.squares import Move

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

POLISH_TEXT, RUSSIAN_TEXT = N_("Polish textbook"), N_("Russian lecture notes")
NAMED_ORDERS = {POLISH_ORDER: POLISH_TEXT, RUSSIAN_ORDER: RUSSIAN_TEXT, WIRTH_ORDER: N_("Wirth")}

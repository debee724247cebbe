"""Reading a move order from whatever a person types or pastes. The text is never run."""

import re

from webapp.errors import InputError
from webapp.language import _, ngettext
from webapp.limits import LIMITS
from webapp.problems.knight.moves import MOVES, POLISH_ORDER, RUSSIAN_ORDER, WIRTH_ORDER
from webapp.problems.knight.order_text.cleaning import bare_code, plain_text
from webapp.problems.knight.order_text.digits import (
    compass_points,
    read_compass,
    read_diagram,
    read_digits,
)
from webapp.problems.knight.order_text.lists import changed_later, read_lists, several_orders
from webapp.problems.knight.order_text.offsets import OrderReading
from webapp.problems.knight.order_text.statements import read_assignments, read_terms

__all__ = ["OrderReading", "read_order"]

PRESETS = {"polish": POLISH_ORDER, "russian": RUSSIAN_ORDER, "wirth": WIRTH_ORDER}

# With any of these, the moves as written may not be the moves as tried.
_REARRANGING = re.compile(
    r"\b(?:reversed?|sorted|shuffled?|flip(?:lr|ud)?|rotate|roll)\s*+\(|\.(?:rev|sort)\(\)"
    r"|:: *+-1|[=\[] *+- *+(?:[^\W\d]|[\[(])|\*=? *+-1\b|-1 *+\* ",
    re.IGNORECASE,
)


def read_order(text: str) -> OrderReading:
    """Raise InputError, naming the cause, unless the text gives one order for certain."""
    if len(text) == len(MOVES) and set(text) == MOVES.keys():
        return OrderReading(text, axes_assumed=False)
    if len(text) > LIMITS.order_characters:
        raise InputError(
            ngettext(
                "The text is longer than {count} character. Paste only the moves.",
                "The text is longer than {count} characters. Paste only the moves.",
                LIMITS.order_characters,
            )
        )
    text = plain_text(text)
    code = bare_code(text)
    # A diagram may be drawn with # or inside a comment, so it is sought in the whole text too.
    diagram = read_diagram(text) or read_diagram(code)
    order = diagram or PRESETS.get(code.strip().lower()) or read_digits(text, code)
    if order:
        return OrderReading(order, axes_assumed=False)
    if _REARRANGING.search(code):
        raise changed_later()
    if reading := _read_any_offsets(code):
        return reading
    if order := read_compass(code):
        return OrderReading(order, axes_assumed=False)
    raise InputError(
        _("No move order was found. Type eight digits, such as 12345678, or paste the offsets.")
    )


def _read_any_offsets(code: str) -> OrderReading | None:
    readings = {read(code) for read in (read_assignments, read_terms, read_lists)} - {None}
    if len(readings) > 1 or (readings and len(compass_points(code)) > len(MOVES)):
        raise several_orders()
    return readings.pop() if readings else None

"""Counts in words, exact or rough."""

import decimal
from decimal import ROUND_HALF_UP

from webapp.language import _, format_number, ngettext

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def rough_number(number: int, rounding: str = ROUND_HALF_UP) -> str:
    """Two significant digits: 42, 130,000 or 3.1 × 10¹⁴. `rounding` is one of `decimal`'s."""
    rounded = decimal.Context(prec=2, rounding=rounding).create_decimal(number)
    power = rounded.adjusted()
    if power < 7:
        return format_number(int(rounded))
    leading = format_number(float(rounded.scaleb(-power)), "g")
    return f"{leading}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}10{str(power).translate(SUPERSCRIPTS)}"


def count_steps(steps: int, exact: bool = True) -> str:
    if exact:
        return ngettext("{count} step", "{count} steps", steps)
    if steps < 100:
        return f"≈ {count_steps(steps)}"
    return _("about {number} steps", number=rough_number(steps))

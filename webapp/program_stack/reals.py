"""Real numbers, read as people type them and written as the reader does."""

import math
import re

from webapp.errors import InputError
from webapp.language import _, with_readers_signs
from webapp.runs.fields import tidy

DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
REAL = re.compile(
    rf"(?P<sign>[-+]?)(?P<number>{DECIMAL}(?:e[-+]?[0-9]+)?)?"
    rf"(?:\*?(?P<constant>pi|e))?(?:/(?P<divisor>{DECIMAL}))?"
)
ROUND_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},000(?![0-9])")
CONSTANTS = {"pi": math.pi, "e": math.e, None: 1.0}
# In sequence: other spellings, and the plain one for each. The second "e" is the Cyrillic letter.
SPELLINGS = (
    (r"(?<=[0-9]) (?=[0-9]{3}\b)|(?<![0-9]) | (?![0-9])", ""),
    (",", "."),
    ("[‐-―]", "-"),
    ("е", "e"),
    ("π|пи", "pi"),
    (r"\*\*", "^"),
    ("[×·x]", "*"),
    (r"-\^", "^-"),
    (r"^([-+]?)10\^", r"\g<1>1e"),
    (r"\*10\^", "e"),
)


def read_real(text: str) -> float:
    plain = tidy(text)
    for spelling, replacement in SPELLINGS:
        plain = re.sub(spelling, replacement, plain)
    if ROUND_THOUSANDS.search(text):
        raise InputError(_("A comma here is a decimal comma. Write a thousand as 1000."))
    match = REAL.fullmatch(plain)
    if not match or not (match["number"] or match["constant"]):
        raise InputError(_("Give a finite number, such as 2, −0.5, 1e-3 or pi/2."))
    if not (divisor := float(match["divisor"] or 1)):
        raise InputError(_("A number cannot be divided by 0."))
    size = float(match["number"] or 1) * CONSTANTS[match["constant"]] / divisor
    return -size if match["sign"] == "-" and size else size


def write_real(number: float, digits: int = 6) -> str:
    """Thousands are not set apart, so that what is written can be typed in again."""
    text = with_readers_signs(f"{number or 0:.{digits}g}")
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", "−")

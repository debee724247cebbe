"""What to say of a program that has ended with an error."""

import re

from webapp.checker.verdict import Verdict
from webapp.checker.words import unused_first_move
from webapp.language import _

# Free Pascal's 201 is a range check, 202 a stack overflow and 216 a bad address.
BAD_INDEX = re.compile(r"Index|Range|KeyError|Segmentation|Access|error 2(01|16)")
TOO_DEEP = re.compile(r"Recursion|StackOverflow|error 202")


def may_be_a_bad_index(error: str) -> bool:
    return bool(BAD_INDEX.search(error))


def crash_verdict(error: str, *details: str) -> Verdict:
    if TOO_DEEP.search(error):
        advice = _(
            "The calls go too deep. Check that each square is marked before the recursive call,"
            " that a marked square is refused, and that the call gets the new square."
        )
    elif may_be_a_bad_index(error):
        advice = _(
            "An index may be outside the board, or outside the table of moves. Check the limits in"
            " the test for the edge and in the loop, and that the edge is tested before the square"
            " is read or written."
        )
    else:
        advice = _("Read the error’s message, and look at the line of your program that it names.")
    hints = [unused_first_move()] if error == "TypeError" else []
    headline = _("Your program crashes with “{error}”.", error=error)
    return Verdict(finding="wrong", headline=headline, details=[*details, advice, *hints])

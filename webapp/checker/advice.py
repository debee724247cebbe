"""Where to look in a program when no known bug fits, going by the way in which it first fails."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from webapp.checker.diagnosis import MARKS_THAT_SHOW_A_BUG, Diagnosis
from webapp.checker.jumps import jumps_in
from webapp.checker.reading.numbers import is_jump
from webapp.checker.verdict import Verdict
from webapp.checker.walk import MarkFault
from webapp.checker.words import two_runs
from webapp.language import N_, _
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.moves import MOVES
from webapp.runs.squares import Square

VISITS_TO_EACH_SQUARE = 2
WHERE_TO_LOOK = {
    MarkFault.VISITED: N_(
        "Look at the lines that mark a square, test whether it is free, and free it. All three must"
        " use the same row and column, and no square may be freed while it is on the path."
        " Print the log only where a square is marked."
    ),
    MarkFault.ORDER: N_(
        "Look at the test that accepts a move, and at the line that frees a square. Either the"
        " test refuses a good square, or that square still holds a number, or the moves are not"
        " always tried in the expected order."
    ),
    MarkFault.NUMBER: N_(
        "Look at every line that changes the number. Each call must give the next one its own"
        " number plus 1: pass k + 1, and not k++ or ++k. An undo must take back the last number"
        " or the last square of the path. The log must get one line for each square that is marked."
    ),
    MarkFault.NO_JUMP: N_(
        "Look at the two lines that work out the new row and column, and at the recursive call."
        " Both must add the same move to the call’s own square, and the call must get the new row,"
        " the new column and the number plus 1."
    ),
    MarkFault.OFF_BOARD: N_(
        "Look at the test for the edge. It must check both limits of the row and both limits of"
        " the column, before the square is marked."
    ),
    MarkFault.SKIPPED: N_(
        "Look at the loop over the moves, and at each return or break in it: a call may give up"
        " only after all eight moves. If it does try them all, then the test refuses a good"
        " square, or a square was not freed."
    ),
    MarkFault.TRIED_AGAIN: N_(
        "Look at the loop over the moves. It must take each move once, with a counter that belongs"
        " to this call alone, and only one line of the program may print the log."
    ),
    MarkFault.NOT_FEWEST: N_(
        "Look at the lines that count the onward moves and choose the fewest. They must count only"
        " squares that are on the board and free."
    ),
}
ALSO = {
    MarkFault.NUMBER: N_("Check too that the number comes first in each line of the log."),
    MarkFault.NO_JUMP: N_("Check too that the loop stops after the eighth move."),
    MarkFault.OFF_BOARD: N_("In C and C++, write 0 <= row && row < N, and not 0 <= row < N."),
}
NEVER_ENTERED = N_(
    "The knight never enters {square} in this log, so that square may look taken from the"
    " beginning. Check how the board is filled, and that the square which is marked before the"
    " first call is the one that this call gets."
)
SHARED_VARIABLES = N_(
    "If those lines look right, check that the loop’s counter and the new row and column are"
    " declared inside the function. If they are global, the recursive call changes them."
)
OLD_SQUARE = N_(
    "Look at the variables in the line that prints the log. It seems to print the square that the"
    " knight leaves, but it must print the one that has just been marked. The search itself may be"
    " right, so correct that line and check again."
)


def with_advice(found: Diagnosis, verdict: Verdict, fault: MarkFault, at: int) -> Verdict:
    """`at` is the first wrong mark, or the one that is missing."""
    unknown = [] if verdict.bugs else [_("We found no classic bug that prints this log.")]
    right = verdict.parting.right[:1] if verdict.parting else []
    may_be_a_typo = not found.given.order and _may_be_a_typo(found.fit.marks, fault, at, right)
    also = [_(ALSO[fault])] if fault in ALSO else []
    if fault is MarkFault.NO_JUMP and _is_misnumbered(found.fit.marks, at, right):
        fault = MarkFault.NUMBER
    if fault is MarkFault.TRIED_AGAIN and _shows_old_squares(found.fit.marks, at):
        return verdict.adding([_(OLD_SQUARE)])
    begins_again = fault is MarkFault.NUMBER and found.fit.marks[at] == found.fit.marks[0]
    advice = [two_runs() if begins_again else _(WHERE_TO_LOOK[fault])]
    if fault in (MarkFault.ORDER, MarkFault.SKIPPED) and right and _never_enters(found, *right):
        square = found.fit.convention.notation.name(Square(*right[0][1:]))
        advice.insert(0, _(NEVER_ENTERED, square=square))
    advice += also
    if fault in (MarkFault.VISITED, MarkFault.ORDER, MarkFault.SKIPPED, MarkFault.NO_JUMP):
        advice.append(_(SHARED_VARIABLES))
    return replace(verdict.adding(unknown), advice=advice, may_be_a_typo=may_be_a_typo)


def _never_enters(found: Diagnosis, missed: Mark) -> bool:
    """Only in a log that is long enough to have come to every square."""
    marks = found.fit.marks
    is_long = len(marks) > found.fit.run.board.area * VISITS_TO_EACH_SQUARE
    return is_long and all(each[1:] != missed[1:] for each in set(marks))


def _shows_old_squares(marks: Sequence[Mark], at: int) -> bool:
    """All of a call's tries then print the same line, and yet the search gets further."""
    latest: dict[int, Mark] = {}
    marks = marks[: at + MARKS_THAT_SHOW_A_BUG]
    for before, mark in pairwise(marks):
        latest[before[0]] = before
        if mark[0] <= before[0] and latest.get(mark[0]) != mark:
            return False
    return not set(marks[at:]) <= set(marks[:at])


def _is_misnumbered(marks: Sequence[Mark], at: int, right: list[Mark]) -> bool:
    """With another number, the jump would be a knight's."""
    square = marks[at][1:]
    return is_jump(marks[at - 1][1:], square) or any(each[1:] == square for each in right)


def _may_be_a_typo(marks: Sequence[Mark], fault: MarkFault, at: int, right: list[Mark]) -> bool:
    """A table holds only eight jumps, and one that it lacks is never made."""
    made = set(jumps_in(marks[: at + MARKS_THAT_SHOW_A_BUG]))
    if len(made) > len(MOVES):
        return False
    if fault in (MarkFault.SKIPPED, MarkFault.ORDER):
        return bool(right) and list(jumps_in([*marks[:at], *right]))[-1] not in made
    return fault is MarkFault.NO_JUMP or (fault is MarkFault.TRIED_AGAIN and len(made) < len(MOVES))

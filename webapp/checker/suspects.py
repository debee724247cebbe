"""Which of the classic bugs would print this log. Each is put into our own program and run."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from webapp.checker.adding_up import orders_that_add_up
from webapp.checker.conventions import LogConvention
from webapp.checker.fitting import Fit
from webapp.checker.given import Given
from webapp.checker.orders import DIGITS, Precedence
from webapp.checker.reading.log import Log
from webapp.problems.knight.bugs.catalogue import MOVES_ADD_UP, SEVEN_MOVES, Bug, suspects
from webapp.problems.knight.bugs.running import Mark, run_listing
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Move

CONVENTIONS_TRIED = 150
RIVAL_CONVENTIONS = 24
MARKS_FOR_AN_ORDER = 100  # from which it is guessed


class Suspect(NamedTuple):
    bug: Bug
    convention: LogConvention
    run: KnightRun  # with an order in which the bug prints the log
    ends_there: bool  # Would it print no more?


class Trial(NamedTuple):
    agreed: int  # so many marks were the same
    instead: Mark | None  # what the bug printed next


def find_suspects(
    log: Log, candidates: list[LogConvention], given: Given, most: int, guess: str = ""
) -> list[Suspect]:
    """Those that print the log's first `most` entries. The likeliest come first.

    `guess` is the order to begin with, if the log has shown one.
    """
    found: dict[str, Suspect] = {}
    is_whole = len(log.entries) <= most
    for rank, convention in enumerate(candidates[:CONVENTIONS_TRIED]):
        # Once a bug fits, only a near rival is worth the time.
        is_settled = any(
            not is_whole or (each.ends_there and name != MOVES_ADD_UP.name)
            for name, each in found.items()
        )
        if is_settled and rank >= RIVAL_CONVENTIONS:
            break
        marks = convention.marks(log.entries[:most])
        for bug in suspects(given.run):
            if bug.name in found and (found[bug.name].ends_there or not is_whole):
                continue
            if bug.name == MOVES_ADD_UP.name and rank >= RIVAL_CONVENTIONS:
                continue  # It is far slower to try.
            suspect = _suspected(bug, convention, marks, given, is_whole, guess)
            if suspect and (suspect.ends_there or bug.name not in found):
                found[bug.name] = suspect
    return sorted(found.values(), key=unlikeliness)


def is_a_bugs_doing(fit: Fit) -> bool:
    """Moves that add up are left out, for they can mimic any short log."""
    bugs = (bug for bug in suspects(fit.given.run) if bug.name != MOVES_ADD_UP.name)
    return any(_suspected(bug, fit.convention, fit.marks, fit.given, False, "") for bug in bugs)


def unlikeliness(suspect: Suspect) -> tuple[bool, ...]:
    """Moves that add up can mimic any short log, and a bug of every language beats one of some."""
    bug = suspect.bug
    return not suspect.ends_there, bug.name == MOVES_ADD_UP.name, not bug.is_written_in_python


def _suspected(
    bug: Bug, convention: LogConvention, marks: list[Mark], given: Given, is_whole: bool, guess: str
) -> Suspect | None:
    run = given.completed(convention.notation.board, convention.start)
    used = _by_first_use(tuple(marks[:MARKS_FOR_AN_ORDER]))
    guess = guess or "".join(dict.fromkeys([*used, *MOVES]))
    guesses = [guess]
    if bug.name == SEVEN_MOVES.name and not given.order:
        # Any move that is never made may be the lost one, and one form will do for them all.
        lost = () if bug.form else (digit for digit in guess if digit not in used)
        guesses = [guess.replace(digit, "") + digit for digit in lost]
    match = next(
        filter(None, (_reproduced(bug, run, marks, given, each) for each in guesses)), None
    )
    return Suspect(bug, convention, match[0], is_whole and not match[1].instead) if match else None


def _reproduced(
    bug: Bug, run: KnightRun, marks: list[Mark], given: Given, guess: str
) -> tuple[KnightRun, Trial] | None:
    def attempt(order: str) -> tuple[KnightRun, Trial]:
        ordered = given.completed(run.board, run.start, order=order)
        return ordered, _trial(bug, ordered, marks)

    if given.order or bug.name == MOVES_ADD_UP.name:
        beginning = tuple(marks[:MARKS_FOR_AN_ORDER])
        orders = [given.order] if given.order else orders_that_add_up(run.board, beginning)
        matches = (each for each in map(attempt, orders) if each[1].agreed == len(marks))
        first = next(matches, None)
        if first and first[1].instead:
            return next((each for each in matches if not each[1].instead), first)
        return first

    # Wherever the bug takes another move than the log does, the log's move must come earlier.
    precedence = Precedence()
    while True:
        ordered, (agreed, instead) = match = attempt(precedence.order(guess))
        if agreed == len(marks):
            return match
        if not instead or instead[0] != marks[agreed][0]:
            return None
        theirs, ours = (_digit(marks, agreed, mark) for mark in (marks[agreed], instead))
        if not (theirs and ours) or precedence.forbids(theirs, ours):
            return None
        if ordered.order.index(theirs) < ordered.order.index(ours):
            return None  # It came earlier already, and the bug refused it.
        precedence.learn(theirs, ours)


def _trial(bug: Bug, run: KnightRun, marks: list[Mark]) -> Trial:
    agreed, instead = 0, None

    def differs(mark: Mark) -> bool:
        nonlocal agreed, instead
        if agreed < len(marks) and mark == marks[agreed]:
            agreed += 1
            return False
        instead = mark
        return True

    run_listing(run, bug, differs, len(marks) + 1)
    return Trial(agreed, instead)


def _digit(marks: Sequence[Mark], at: int, mark: Mark) -> str | None:
    """The move that leads to a mark, if it were to stand at this index."""
    earlier = (marks[index] for index in range(at - 1, -1, -1))
    caller = next((each for each in earlier if each[0] == mark[0] - 1), None)
    return DIGITS.get(Move(mark[1] - caller[1], mark[2] - caller[2])) if caller else None


@lru_cache(maxsize=1)  # It is asked for each bug.
def _by_first_use(marks: tuple[Mark, ...]) -> str:
    used = filter(None, (_digit(marks, at, mark) for at, mark in enumerate(marks)))
    return "".join(dict.fromkeys(used))

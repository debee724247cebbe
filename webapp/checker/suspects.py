"""Which of the known bugs would print this log. Each is put into our own program and run."""

from functools import lru_cache
from typing import NamedTuple

from webapp.checker.adding_up import orders_that_add_up
from webapp.checker.conventions import LogConvention
from webapp.checker.fitting import Fit
from webapp.checker.given import Given
from webapp.checker.jumps import jumps_in
from webapp.checker.orders import DIGITS, Precedence
from webapp.checker.pictures import path_after
from webapp.checker.reading.log import Log
from webapp.problems.knight.bugs.catalogue import MOVES_ADD_UP, NO_UNDO, SEVEN_MOVES, Bug, suspects
from webapp.problems.knight.bugs.running import Mark, run_listing
from webapp.problems.knight.bugs.slips import (
    EDGE_TOO_LOOSE,
    MISPLACED_UNDO,
    MISSING_MOVES,
    READS_TOO_SOON,
    SHARED_TARGETS,
    SLIPS,
    START_LOOKS_FREE,
    without_moves,
)
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board, Move, Square

CONVENTIONS_TRIED = 150
RIVAL_CONVENTIONS = 24
CONVENTIONS_FOR_A_SLOW_SLIP = 4
MARKS_FOR_AN_ORDER = 100  # from which it is guessed
MARKS_THAT_ANY_SUM_MIMICS = 40


class Suspect(NamedTuple):
    bug: Bug
    convention: LogConvention
    run: KnightRun  # with an order in which the bug prints the log
    ends_there: bool  # Would it print no more?


class Trial(NamedTuple):
    agreed: int  # so many marks were the same
    instead: Mark | None  # what the bug printed next
    origin: tuple[int, int]  # from where it came to that


def find_suspects(
    log: Log,
    candidates: list[LogConvention],
    given: Given,
    most: int,
    guess: str = "",
    has_bad_index: bool = False,
) -> list[Suspect]:
    """Those that print the log's first `most` entries. The likeliest come first.

    `guess` is the order to begin with, if the log has shown one. `has_bad_index` says that the
    program has crashed on an index, or may have.
    """
    found: dict[str, Suspect] = {}
    is_whole = len(log.entries) <= most
    bugs = suspects(given.run)
    for rank, convention in enumerate(candidates[:CONVENTIONS_TRIED] if bugs else []):
        # Once a bug fits, only a near rival is worth the time.
        is_settled = any(
            not is_whole or (each.ends_there and name != MOVES_ADD_UP.name)
            for name, each in found.items()
        )
        if is_settled and rank >= RIVAL_CONVENTIONS:
            break
        marks = convention.marks(log.entries[:most])
        for bug in (*bugs, *SLIPS) if rank < RIVAL_CONVENTIONS else bugs:
            if bug.name in found and (found[bug.name].ends_there or not is_whole):
                continue
            if bug is READS_TOO_SOON and not has_bad_index:
                continue  # It would stop almost any right log where that was cut.
            is_slow = bug.name == MOVES_ADD_UP.name
            if is_slow and (rank >= RIVAL_CONVENTIONS or not _may_add_up(marks, given)):
                continue
            if bug is EDGE_TOO_LOOSE and has_bad_index and is_whole:
                suspect = _crashing_at_the_edge(convention, marks, given)
            else:
                suspect = _suspected(bug, convention, marks, given, is_whole, guess)
            if suspect and (suspect.ends_there or bug.name not in found):
                found[bug.name] = suspect
    # An undo that misses its square is slow to try, and looks like no undo, or like nothing else.
    if bugs and (NO_UNDO.name in found or not _telling(found)):
        sharing = (
            _suspected(bug, each, each.marks(log.entries[:most]), given, is_whole, guess)
            for each in candidates[:CONVENTIONS_FOR_A_SLOW_SLIP]
            for bug in SHARED_TARGETS
        )
        if suspect := next(filter(None, sharing), None):
            found[suspect.bug.name] = suspect
    # Some lack of moves mimics many a short log, so it is the last resort.
    if bugs and not any(each.ends_there or not is_whole for each in _telling(found)):
        lacking = (
            _lacking_moves(log, each, given, most, guess) for each in candidates[:RIVAL_CONVENTIONS]
        )
        suspect = next(filter(None, lacking), None)
        if suspect and (suspect.ends_there or not _telling(found)):
            found = {MISSING_MOVES.name: suspect} | found
    return sorted(found.values(), key=unlikeliness)


def _telling(found: dict[str, Suspect]) -> list[Suspect]:
    return [each for name, each in found.items() if name != MOVES_ADD_UP.name]


def _lacking_moves(
    log: Log, convention: LogConvention, given: Given, most: int, guess: str
) -> Suspect | None:
    """If a table without some moves prints the log, so does one with only those that it makes."""
    marks = convention.marks(log.entries[:most])
    made = _by_first_use(tuple(marks))
    if not made or len(made) == len(MOVES):
        return None
    guess = "".join(sorted(guess or dict.fromkeys([*made, *MOVES]), key=lambda to: to not in made))
    order = given.order or guess
    bug = without_moves(tuple(at for at, digit in enumerate(order, start=1) if digit not in made))
    suspect = _suspected(bug, convention, marks, given, len(log.entries) <= most, guess)
    if suspect and _by_first_use(tuple(convention.marks(log.entries))) == made:
        return suspect
    return None


def _may_add_up(marks: list[Mark], given: Given) -> bool:
    """In some order, moves that add up print almost any short log of knight's moves."""
    is_beyond_chance = given.order or len(marks) > MARKS_THAT_ANY_SUM_MIMICS
    return bool(is_beyond_chance) or any(jump not in DIGITS for jump in jumps_in(marks))


def _crashing_at_the_edge(
    convention: LogConvention, marks: list[Mark], given: Given
) -> Suspect | None:
    """Too loose a test crashes where, with a spare row and column, it would leave the board."""
    rows, columns = board = convention.notation.board
    for number, *origin in reversed(path_after(marks)):
        for square in (move.from_square(Square(*origin)) for move in MOVES.values()):
            if Board(rows + 1, columns + 1).holds(square) and not board.holds(square):
                longer = [*marks, (number + 1, *square)]
                if suspect := _suspected(EDGE_TOO_LOOSE, convention, longer, given, False, ""):
                    return suspect._replace(ends_there=True)
    return None


def is_a_bugs_doing(fit: Fit) -> bool:
    """Moves that add up are left out, for they can mimic any short log."""
    bugs = [bug for bug in suspects(fit.given.run) if bug.name != MOVES_ADD_UP.name]
    # With its start unmarked, a search is a right one from its first move. Most begin in a corner.
    if bugs and not fit.convention.has_start and fit.has_likely_start:
        bugs.append(START_LOOKS_FREE)
    return any(_suspected(bug, fit.convention, fit.marks, fit.given, False, "") for bug in bugs)


def unlikeliness(suspect: Suspect) -> tuple[bool, ...]:
    """Moves that add up can mimic any short log, and a bug of every language beats one of some."""
    bug = suspect.bug
    return not suspect.ends_there, bug.name == MOVES_ADD_UP.name, not bug.is_written_in_python


def _suspected(
    bug: Bug, convention: LogConvention, marks: list[Mark], given: Given, is_whole: bool, guess: str
) -> Suspect | None:
    used = _by_first_use(tuple(marks[:MARKS_FOR_AN_ORDER]))
    guess = guess or "".join(dict.fromkeys([*used, *MOVES]))
    guesses = [guess]
    if bug.name == SEVEN_MOVES.name and not given.order:
        # Any move that is never made may be the lost one, and one form will do for them all.
        lost = () if bug.form else (digit for digit in guess if digit not in used)
        guesses = [guess.replace(digit, "") + digit for digit in lost]
    if bug.name == MISPLACED_UNDO.name and not given.order and _returns_to_its_path(tuple(marks)):
        # What it frees depends on which move is the first, even where that one is refused.
        guesses = [digit + guess.replace(digit, "") for digit in guess]
    if bug in SHARED_TARGETS and not given.order:
        # What it frees is where the last move leads.
        guesses = [guess.replace(digit, "") + digit for digit in guess[::-1]]
    match = next(
        filter(None, (_reproduced(bug, convention, marks, given, each) for each in guesses)), None
    )
    return Suspect(bug, convention, match[0], is_whole and not match[1].instead) if match else None


def _reproduced(
    bug: Bug, convention: LogConvention, marks: list[Mark], given: Given, guess: str
) -> tuple[KnightRun, Trial] | None:
    board = convention.notation.board

    def attempt(order: str) -> tuple[KnightRun, Trial]:
        ordered = _ordered_run(given, board, convention.start, order)
        return ordered, _trial(bug, ordered, marks)

    if given.order or bug.name == MOVES_ADD_UP.name:
        beginning = tuple(marks[:MARKS_FOR_AN_ORDER])
        orders = [given.order] if given.order else orders_that_add_up(board, beginning)
        matches = (each for each in map(attempt, orders) if each[1].agreed == len(marks))
        first = next(matches, None)
        if first and first[1].instead:
            return next((each for each in matches if not each[1].instead), first)
        return first

    # Wherever the bug takes another move than the log does, the log's move must come earlier.
    precedence, order = Precedence(), guess
    while True:
        ordered, (agreed, instead, origin) = match = attempt(order)
        if agreed == len(marks):
            return match
        if not instead or instead[0] != marks[agreed][0]:
            return None
        theirs, ours = (_digit(origin, mark) for mark in (marks[agreed], instead))
        if not (theirs and ours) or precedence.forbids(theirs, ours):
            return None
        if ordered.order.index(theirs) < ordered.order.index(ours):
            return None  # It came earlier already, and the bug refused it.
        precedence.learn(theirs, ours)
        order = precedence.order(guess)


@lru_cache(maxsize=64)  # Most bugs are tried in the same few orders.
def _ordered_run(given: Given, board: Board, start: Square, order: str) -> KnightRun:
    return given.completed(board, start, order=order)


def _trial(bug: Bug, run: KnightRun, marks: list[Mark]) -> Trial:
    agreed, instead, origin = 0, None, (0, 0)

    def differs(mark: Mark) -> bool:
        nonlocal agreed, instead
        if agreed < len(marks) and mark == marks[agreed]:
            agreed += 1
            return False
        instead = mark
        return True

    def came_from(row: int, column: int) -> None:
        nonlocal origin
        origin = row, column

    run_listing(run, bug, differs, len(marks) + 1, came_from)
    return Trial(agreed, instead, origin)


@lru_cache(maxsize=1)  # It is asked for each form of a bug.
def _returns_to_its_path(marks: tuple[Mark, ...]) -> bool:
    """Is that the first rule of the game that the log breaks?"""
    path: list[Mark] = []
    for mark in marks:
        del path[max(mark[0] - 1, 0) :]
        if path and not _digit(path[-1][1:], mark):
            return False
        if any(each[1:] == mark[1:] for each in path):
            return True
        path.append(mark)
    return False


def _digit(origin: tuple[int, int], mark: Mark) -> str | None:
    return DIGITS.get(Move(mark[1] - origin[0], mark[2] - origin[1]))


@lru_cache(maxsize=1)  # It is asked for each bug.
def _by_first_use(marks: tuple[Mark, ...]) -> str:
    used = filter(None, map(DIGITS.get, jumps_in(marks)))
    return "".join(dict.fromkeys(used))

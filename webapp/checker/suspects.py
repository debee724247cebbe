"""Which of the classic bugs would print this log. Each is put into our own program and run."""

from typing import NamedTuple

from webapp.checker.adding_up import orders_that_add_up
from webapp.checker.conventions import LogConvention
from webapp.checker.given import Given
from webapp.checker.orders import DIGITS, Precedence
from webapp.checker.reading.log import Log
from webapp.problems.knight.bugs.catalogue import EDGE_TOO_TIGHT, MOVES_ADD_UP, Bug, suspects
from webapp.problems.knight.bugs.running import Mark, run_listing
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board, Move, Square

CONVENTIONS_TRIED = 150
RIVAL_CONVENTIONS = 24
MARKS_FOR_AN_ORDER = 100  # from which it is guessed


class Suspect(NamedTuple):
    bug: Bug
    convention: LogConvention
    run: KnightRun  # with an order in which the bug prints the log
    ends_there: bool  # Would it print no more?
    is_turned: bool = False  # Our listing has the bug at the opposite edges.

    @property
    def run_to_watch(self) -> KnightRun:
        return _turned(Given.of(self.run)).run if self.is_turned else self.run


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
            if not suspect and bug.name == EDGE_TOO_TIGHT.name:
                suspect = _tight_at_the_first_edges(bug, convention, marks, given, is_whole)
            if suspect and (suspect.ends_there or bug.name not in found):
                found[bug.name] = suspect
    return sorted(found.values(), key=unlikeliness)


def unlikeliness(suspect: Suspect) -> tuple[bool, ...]:
    """Moves that add up can mimic any short log, and a bug of every language beats one of some."""
    bug = suspect.bug
    return not suspect.ends_there, bug.name == MOVES_ADD_UP.name, not bug.is_written_in_python


def _suspected(
    bug: Bug, convention: LogConvention, marks: list[Mark], given: Given, is_whole: bool, guess: str
) -> Suspect | None:
    run = given.completed(convention.notation.board, convention.start)
    match = _reproduced(bug, run, marks, given, guess or _by_first_use(marks[:MARKS_FOR_AN_ORDER]))
    return Suspect(bug, convention, match[0], is_whole and not match[1].instead) if match else None


def _tight_at_the_first_edges(
    bug: Bug, convention: LogConvention, marks: list[Mark], given: Given, is_whole: bool
) -> Suspect | None:
    """`> 0` for `>= 0` is our listing's bug on a board that is turned half round."""
    board, start = convention.notation.board, convention.start
    is_known = convention.has_start or given.start or start == (1, 1)
    # Otherwise the log is also that of the usual bug, in a program that counts from 1.
    if min(start) > 1 or not is_known or convention.notation.is_chess:
        return None
    turned = _turned(Given(given.completed(board, start), given.names))
    opposite = [(number, *_opposite(board, Square(*square))) for number, *square in marks]
    guess = _by_first_use(opposite[:MARKS_FOR_AN_ORDER])
    if not (match := _reproduced(bug, turned.run, opposite, turned, guess)):
        return None
    run = _turned(Given.of(match[0])).run
    return Suspect(bug, convention, run, is_whole and not match[1].instead, is_turned=True)


def _turned(given: Given) -> Given:
    run, board = given.run, given.run.board
    order = "".join(
        DIGITS[Move(-down, -right)] for down, right in map(MOVES.__getitem__, run.order)
    )
    blocked = tuple(_opposite(board, square) for square in run.blocked)
    turned = given.completed(board, _opposite(board, run.start), order=order, blocked=blocked)
    return Given(turned, given.names)


def _opposite(board: Board, square: Square) -> Square:
    return Square(board.rows + 1 - square.row, board.columns + 1 - square.column)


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


def _digit(marks: list[Mark], at: int, mark: Mark) -> str | None:
    """The move that leads to a mark, if it were to stand at this index."""
    earlier = (marks[index] for index in range(at - 1, -1, -1))
    caller = next((each for each in earlier if each[0] == mark[0] - 1), None)
    return DIGITS.get(Move(mark[1] - caller[1], mark[2] - caller[2])) if caller else None


def _by_first_use(marks: list[Mark]) -> str:
    used = filter(None, (_digit(marks, at, mark) for at, mark in enumerate(marks)))
    return "".join(dict.fromkeys([*used, *MOVES]))

"""Which of the classic bugs would print this log. Each is put into our own program and run."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from webapp.checker.conventions import Convention
from webapp.checker.given import Given
from webapp.checker.orders import DIGITS, Precedence
from webapp.checker.reading.log import Log
from webapp.problems.knight.bugs.catalogue import MOVES_ADD_UP, Bug, suspects
from webapp.problems.knight.bugs.running import Mark, run_listing
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board, Move
from webapp.search.compiler import Array

CONVENTIONS_TRIED = 14
ORDERS_TRIED = 60  # of those that fit moves that add up
MARKS_FOR_AN_ORDER = 100  # from which those are found


class Suspect(NamedTuple):
    bug: Bug
    convention: Convention
    run: KnightRun  # with an order in which the bug prints the log
    ends_there: bool  # Would it print no more?

    def confirmed(self, log: Log, given: Given, most: int) -> "Suspect | None":
        """Does it print more of the log too?"""
        marks, is_whole = self.convention.marks(log.entries[:most]), len(log.entries) <= most
        return _suspected(self.bug, self.convention, marks, given, is_whole, self.run.order)


class Trial(NamedTuple):
    agreed: int  # so many marks were the same
    instead: Mark | None  # what the bug printed next


def find_suspects(log: Log, candidates: list[Convention], given: Given, most: int) -> list[Suspect]:
    """Those that print the log's first `most` entries. The likeliest come first."""
    found: dict[str, Suspect] = {}
    for convention in candidates[:CONVENTIONS_TRIED]:
        marks = convention.marks(log.entries[:most])
        for bug in suspects(given.run):
            if bug.name in found and (found[bug.name].ends_there or len(log.entries) > most):
                continue
            suspect = _suspected(bug, convention, marks, given, len(log.entries) <= most)
            if suspect and (suspect.ends_there or bug.name not in found):
                found[bug.name] = suspect
    return sorted(found.values(), key=unlikeliness)


def unlikeliness(suspect: Suspect) -> tuple[bool, bool]:
    """Of two bugs that print the same, one that can be written in any language is likelier."""
    return not suspect.ends_there, not suspect.bug.is_written_in_python


def _suspected(
    bug: Bug,
    convention: Convention,
    marks: list[Mark],
    given: Given,
    is_whole: bool,
    guess: str = "",
) -> Suspect | None:
    run = given.completed(convention.notation.board, convention.start)
    match = _reproduced(bug, run, marks, given, guess or _by_first_use(marks[:MARKS_FOR_AN_ORDER]))
    return Suspect(bug, convention, match[0], is_whole and not match[1].instead) if match else None


def _reproduced(
    bug: Bug, run: KnightRun, marks: list[Mark], given: Given, guess: str
) -> tuple[KnightRun, Trial] | None:
    def attempt(order: str) -> tuple[KnightRun, Trial]:
        ordered = given.completed(run.board, run.start, order=order)
        return ordered, _trial(bug, ordered, marks)

    if given.order or bug.name == MOVES_ADD_UP.name:
        orders = [given.order] if given.order else _orders_that_add_up(run.board, marks)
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


@cache
def _every_order() -> tuple[Array, Array]:
    """Each order, and by order and try, the rows and columns that its moves add up to."""
    orders = np.array(list(permutations(range(len(MOVES)))), np.int8)
    return orders, np.array(list(MOVES.values()), np.int8)[orders].cumsum(axis=1, dtype=np.int16)


def _orders_that_add_up(board: Board, marks: list[Mark]) -> Iterator[str]:
    """Such a log shows no single moves. But each call's first mark is its first free sum."""
    orders, sums = _every_order()
    margin, path = 2 * len(MOVES), list[tuple[int, int]]()
    for at, (number, row, column) in enumerate(marks[:MARKS_FOR_AN_ORDER]):
        if not (
            1 <= number <= len(path) + 1 and 1 <= row <= board.rows and 1 <= column <= board.columns
        ):
            return
        path[number - 1 :] = [(row, column)]
        is_free = np.zeros((board.rows + 2 * margin, board.columns + 2 * margin), bool)
        is_free[margin + 1 : margin + 1 + board.rows, margin + 1 : margin + 1 + board.columns] = (
            True
        )
        is_free[tuple(np.array(path).T + margin)] = False
        are_free = is_free[sums[..., 0] + row + margin, sums[..., 1] + column + margin]
        if at + 1 == len(marks):
            # The log may have been cut short here, but more likely this is a dead end.
            orders = orders[np.argsort(are_free.any(axis=1), kind="stable")]
            break
        fits = ~are_free.any(axis=1)
        if marks[at + 1][0] > number:
            first_free = sums[np.arange(len(sums)), are_free.argmax(axis=1)]
            fits = ~fits & (first_free == np.subtract(marks[at + 1][1:], (row, column))).all(axis=1)
        orders, sums = orders[fits], sums[fits]
        if not len(orders):
            return
    yield from ("".join(str(move + 1) for move in order) for order in islice(orders, ORDERS_TRIED))

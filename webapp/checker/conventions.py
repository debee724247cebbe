"""The ways in which a program may have written its squares."""

from collections.abc import Collection, Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from webapp.checker.given import Given
from webapp.checker.reading.log import Log
from webapp.checker.reading.numbers import Entry, is_jump
from webapp.checker.sizes import boards_around, furthest_of, rarity
from webapp.language import for_reader
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.moves import MOVES
from webapp.runs.squares import Board, Square

BORDER = 2  # Some programs put so wide a border of taken squares round the board.


class Notation(NamedTuple):
    board: Board
    base: int = 1  # the number of the first row and column
    is_swapped: bool = False  # the column comes first
    is_chess: bool = False  # rows count from the bottom

    def square(self, first: int, second: int) -> Square:
        row, column = (second, first) if self.is_swapped else (first, second)
        if self.is_chess:
            return Square(self.board.rows + 1 - row, column)
        return Square(row + 1 - self.base, column + 1 - self.base)

    def reaches(self, first: int, second: int) -> bool:
        """Is the board large enough for such high numbers?"""
        row, column = self.square(first, second)
        return column <= self.board.columns and (
            row >= 1 if self.is_chess else row <= self.board.rows
        )

    def strays(self, pairs: Collection[tuple[int, int]]) -> int:
        """So many of them are off the board."""
        return sum(not self.board.holds(self.square(*pair)) for pair in pairs)

    def name(self, square: Square) -> str:
        if self.is_chess and 1 <= square.column <= len(ascii_lowercase):
            return f"{ascii_lowercase[square.column - 1]}{self.board.rows + 1 - square.row}"
        return str(for_reader(square))


class LogConvention(NamedTuple):
    """All that must be known in order to turn a log's entries into marks."""

    notation: Notation
    start: Square
    first_number: int  # the start's
    has_start: bool  # Is the start the log's first entry?

    @property
    def start_name(self) -> str:
        return self.notation.name(self.start)

    @property
    def begins_in_a_corner(self) -> bool:
        """With the number 1, as most logs do. Few have a corner as the move after the start."""
        is_first = self.has_start and self.first_number == 1
        return is_first and is_corner(self.notation.board, self.start)

    def is_usual(self, given: Given, first: Entry) -> bool:
        """Does the start have a number that a program would give it?"""
        lowest = 0 if self.has_start else given.lowest_unprinted
        if not lowest <= self.first_number <= 1:
            return False
        # With -1 the first move has taken the start's 0, and so rare a slip needs a likely start.
        is_likely = self.start == (given.start or (1, 1))
        return self.first_number >= 0 or (is_likely and self.starts_beside(first))

    def starts_beside(self, entry: Entry) -> bool:
        return is_jump(self.start, self.notation.square(*entry[1:]))

    def marks(self, entries: Sequence[Entry]) -> list[Mark]:
        """Counted from 1, and beginning with the start."""
        square, shift = self.notation.square, 1 - self.first_number
        known = {each: (each[0] + shift, *square(*each[1:])) for each in set(entries)}
        marks = list(map(known.__getitem__, entries))
        return marks if self.has_start else [(1, *self.start), *marks]


def notations(pairs: Collection[tuple[int, int]], is_chess: bool, given: Given) -> list[Notation]:
    """The likeliest first: those that hold every square, and of those the smallest usual board."""
    lowest = min(map(min, pairs))
    bases = [1] if is_chess else [0, 1] if lowest < 1 else [1, 0, *[BORDER] * (lowest >= BORDER)]
    if given.base is not None and not is_chess:
        bases = [given.base]
    # On a board that is not given, swapping shows only against a given square or order.
    may_swap = not is_chess and given.names & {"board", "start", "order", "blocked"}
    swaps = [False, True] if may_swap else [False]
    if given.is_swapped is not None and not is_chess:
        swaps = [given.is_swapped]
    furthest = furthest_of(pairs)

    def boards(base: int, is_swapped: bool) -> list[Board]:
        reach = (each + 1 - base for each in (furthest[::-1] if is_swapped else furthest))
        return [given.board] if given.board else boards_around(*reach)

    found = [
        Notation(board, base, is_swapped, is_chess)
        for is_swapped in swaps
        for base in bases
        for board in boards(base, is_swapped)
    ]
    return sorted(
        found, key=lambda each: (not each.reaches(*furthest), each.is_swapped, rarity(each.board))
    )


def conventions(log: Log, given: Given) -> list[LogConvention]:
    """The likeliest first. A log whose first number is 2 most likely lacks the start."""
    number, *first = log.entries[0]
    found = notations(log.pairs, log.is_chess, given)
    with_start = [LogConvention(each, each.square(*first), number, True) for each in found]
    without_start = [
        LogConvention(each, start, number - 1, False)
        for each in found
        for start in _starts(each.board, each.square(*first), given)
    ]
    likeliest = [*without_start, *with_start] if number == 2 else [*with_start, *without_start]
    return [
        each
        for each in likeliest
        if each.notation.board.holds(each.start)
        and each.start not in given.run.blocked
        and given.start in (None, each.start)
    ]


def is_corner(board: Board, square: Square) -> bool:
    return square.row in (1, board.rows) and square.column in (1, board.columns)


def _starts(board: Board, second: Square, given: Given) -> Iterator[Square]:
    if given.start:
        yield given.start
        return
    yield Square(1, 1)  # even if it is no move away, for the first move may be wrong already
    starts = sorted(move.from_square(second) for move in MOVES.values())
    corners = [each for each in starts if is_corner(board, each)]
    yield from (each for each in dict.fromkeys([*corners, *starts]) if each != (1, 1))

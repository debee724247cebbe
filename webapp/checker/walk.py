"""Following a log, mark by mark, and noting where it first breaks each rule of a search.

A set of squares is an integer with a bit for each. A call is its square, and the set of free
squares that it has still to try.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from webapp.checker.orders import DIGITS, Precedence
from webapp.checker.reading.numbers import is_jump
from webapp.problems.knight.bugs.running import Mark
from webapp.runs.squares import Board, Square

SKIPS_KEPT = 60


class MarkFault(Enum):
    OFF_BOARD = auto()
    NUMBER = auto()  # it is more than one above the last, or is the start's
    NO_JUMP = auto()
    VISITED = auto()
    TRIED_AGAIN = auto()
    SKIPPED = auto()  # a call gave up while it had a free square to try
    ORDER = auto()
    NOT_FEWEST = auto()  # against Warnsdorff's rule
    GOES_ON = auto()  # after a tour


class Breach(NamedTuple):
    at: int  # the index of the mark
    fault: MarkFault


class Skip(NamedTuple):
    at: int
    path: list[Square]  # up to the square that was not tried


class FullBoard(NamedTuple):
    at: int
    is_closed: bool


class BoardLinks(NamedTuple):
    squares: list[Square]
    places: dict[tuple[int, int], int]  # in `squares`
    reach: list[int]  # by square: the set of those a move away
    digits: list[dict[int, str]]  # by square and target: the move


@lru_cache(maxsize=128)
def links_of(board: Board, blocked: tuple[Square, ...]) -> BoardLinks:
    squares = [square for square in board.squares if square not in blocked]
    index: dict[tuple[int, int], int] = {square: at for at, square in enumerate(squares)}
    digits = [
        {
            index[to]: digit
            for move, digit in DIGITS.items()
            if (to := move.from_square(square)) in index
        }
        for square in squares
    ]
    return BoardLinks(squares, index, [sum(1 << to for to in each) for each in digits], digits)


class LogWalk:
    """It goes as far as the marks make sense. The first mark is the start."""

    def __init__(self, links: BoardLinks, marks: Sequence[Mark], order: str | None) -> None:
        self.links, self.precedence = links, Precedence(order or "")
        self.nonsense: Breach | None = None  # where the walk had to stop
        self.out_of_order: Breach | None = None
        self.not_fewest: Breach | None = None
        self.skips: list[Skip] = []  # the first few
        self.skipping_retreats = self.retreats = 0
        self.full_boards: list[FullBoard] = []
        self._path: list[int] = []
        self._untried: list[int] = []
        self._free = (1 << len(links.squares)) - 1
        self._follow(marks)

    @property
    def path(self) -> list[Square]:
        return [self.links.squares[each] for each in self._path]

    @property
    def is_exhausted(self) -> bool:
        return not any(self._untried)

    @property
    def is_stuck(self) -> bool:
        return not self._untried[-1]

    def untried_paths(self, depth: int = 0) -> Iterator[list[Square]]:
        """Each way on that the calls from this depth have still to try."""
        for level in range(depth, len(self._path)):
            for target in self._targets(level):
                yield [self.links.squares[each] for each in (*self._path[: level + 1], target)]

    def onward_marks(self, order: str, by_fewest: bool) -> Iterator[Mark]:
        """What a right search would print from here on."""
        while not self.is_exhausted:
            depth = max(level for level, untried in enumerate(self._untried) if untried)
            self._retreat(depth + 1)
            digits = self.links.digits[self._path[-1]]
            target = min(
                self._targets(depth),
                key=lambda to: (by_fewest and self._onward(to), order.index(digits[to])),
            )
            self._place(target)
            yield (depth + 2, *self.links.squares[target])

    def _follow(self, marks: Sequence[Mark]) -> None:
        path, untried, index = self._path, self._untried, self.links.places
        choices_seen: set[tuple[int, int, int]] = set()
        for at, (number, row, column) in enumerate(marks):
            depth, target = number - 1, index.get((row, column))
            # Some programs try another start when one has failed.
            if not 0 <= depth <= len(path) or (depth == 0 and any(untried)):
                self.nonsense = Breach(at, MarkFault.NUMBER)
                return
            if target is None or (depth and not untried[depth - 1] >> target & 1):
                self.nonsense = Breach(at, self._fault(depth, target))
                return
            if depth < len(path):
                self.retreats += 1
                if any(untried[depth:]):
                    self._note_skips(at, depth)
                self._retreat(depth)
            if depth and untried[-1] != 1 << target:
                if not self.out_of_order and (path[-1], untried[-1], target) not in choices_seen:
                    choices_seen.add((path[-1], untried[-1], target))
                    self._learn_order(at, target)
                if not self.not_fewest:
                    self._test_fewest(at, target)
            self._place(target)
            if not self._free:
                self.full_boards.append(FullBoard(at, is_jump(self.path[0], (row, column))))

    def _place(self, target: int) -> None:
        if self._path:
            self._untried[-1] ^= 1 << target
        self._free ^= 1 << target
        self._path.append(target)
        self._untried.append(self.links.reach[target] & self._free)

    def _retreat(self, depth: int) -> None:
        for square in self._path[depth:]:
            self._free |= 1 << square
        del self._path[depth:], self._untried[depth:]

    def _targets(self, level: int) -> list[int]:
        untried = self._untried[level]
        return [to for to in self.links.digits[self._path[level]] if untried >> to & 1]

    def _onward(self, square: int) -> int:
        return (self.links.reach[square] & self._free).bit_count()

    def _fault(self, depth: int, target: int | None) -> MarkFault:
        if target is None:
            return MarkFault.OFF_BOARD
        if target not in self.links.digits[self._path[depth - 1]]:
            return MarkFault.NO_JUMP
        return MarkFault.VISITED if target in self._path[:depth] else MarkFault.TRIED_AGAIN

    def _note_skips(self, at: int, depth: int) -> None:
        self.skipping_retreats += 1
        if len(self.skips) < SKIPS_KEPT:
            self.skips += [Skip(at, path) for path in self.untried_paths(depth)]

    def _learn_order(self, at: int, target: int) -> None:
        digits = self.links.digits[self._path[-1]]
        others = [digits[to] for to in self._targets(-1) if to != target]
        if any(self.precedence.forbids(digits[target], other) for other in others):
            self.out_of_order = Breach(at, MarkFault.ORDER)
            return
        for other in others:
            self.precedence.learn(digits[target], other)

    def _test_fewest(self, at: int, target: int) -> None:
        """Programs break ties in many ways, so any of the fewest will do."""
        if self._onward(target) > min(map(self._onward, self._targets(-1))):
            self.not_fewest = Breach(at, MarkFault.NOT_FEWEST)

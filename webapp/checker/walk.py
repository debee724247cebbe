"""Following a log, mark by mark, and noting where it first breaks each rule of a search.

A set of squares is an integer with a bit for each. A call is its square, and the set of free
squares that it has still to try.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from enum import Enum, auto
from typing import NamedTuple

from webapp.checker.hopeless import is_hopeless
from webapp.checker.links import BoardLinks
from webapp.checker.orders import Precedence
from webapp.checker.reading.numbers import is_jump
from webapp.problems.knight.bugs.running import Mark
from webapp.runs.squares import Square

PROOFS_ASKED = 300  # A program that has skipped so many hopeless moves is trusted with the rest.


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


class PrunedMove(NamedTuple):
    digit: str
    target: Square


class FullBoard(NamedTuple):
    at: int
    is_closed: bool


class LogWalk:
    """It goes as far as the marks make sense. The first mark is the start.

    A program that `prunes` may take a hopeless move or leave it, so that move breaks no rule.
    """

    def __init__(
        self,
        links: BoardLinks,
        marks: Sequence[Mark],
        order: str | None,
        prunes: bool = False,
        closed: bool = False,
    ) -> None:
        self.links, self.precedence = links, Precedence(order or "")
        self._prunes, self._closed = prunes, closed
        self.nonsense: Breach | None = None  # where the walk had to stop
        self.out_of_order: Breach | None = None
        self.not_fewest: Breach | None = None
        self.skipped: Breach | None = None
        self.pruned: list[PrunedMove] = []  # the first few
        self.retreats = 0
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

    @property
    def has_hope(self) -> bool:
        """Is a move left to try that is not hopeless?"""
        return not all(self._is_hopeless(*each) for each in self._untried_moves(0))

    def onward_marks(self, order: str, by_fewest: bool) -> Iterator[Mark]:
        """What a right search would print from here on. This walk stays where it is."""
        ahead = copy(self)
        ahead._path, ahead._untried = list(self._path), list(self._untried)
        return ahead._search_on(order, by_fewest)

    def _search_on(self, order: str, by_fewest: bool) -> Iterator[Mark]:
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
                if any(untried[depth:]) and not self.skipped:
                    self._note_skips(at, depth)
                self._retreat(depth)
            if depth and untried[-1] != 1 << target:
                choice = path[-1], untried[-1], target
                is_new = not self.out_of_order and choice not in choices_seen
                if is_new and self._learn_order(at, target):
                    choices_seen.add(choice)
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

    def _untried_moves(self, depth: int) -> Iterator[tuple[int, int]]:
        """The level and target of each that the calls from this depth have still to try."""
        return ((at, to) for at in range(depth, len(self._path)) for to in self._targets(at))

    def _is_hopeless(self, level: int, target: int) -> bool:
        free = self._free | sum(1 << each for each in self._path[level + 1 :])
        path = [*self._path[: level + 1], target]
        return is_hopeless(self.links, path, free ^ 1 << target, self._closed)

    def _may_pass_over(self, target: int) -> bool:
        return self._prunes and (self.is_trusted or self._is_hopeless(len(self._path) - 1, target))

    @property
    def is_trusted(self) -> bool:
        return len(self.pruned) >= PROOFS_ASKED

    def _onward(self, square: int) -> int:
        return (self.links.reach[square] & self._free).bit_count()

    def _fault(self, depth: int, target: int | None) -> MarkFault:
        if target is None:
            return MarkFault.OFF_BOARD
        if target not in self.links.digits[self._path[depth - 1]]:
            return MarkFault.NO_JUMP
        return MarkFault.VISITED if target in self._path[:depth] else MarkFault.TRIED_AGAIN

    def _note_skips(self, at: int, depth: int) -> None:
        for level, target in () if self.is_trusted else self._untried_moves(depth):
            if not (self._prunes and self._is_hopeless(level, target)):
                self.skipped = Breach(at, MarkFault.SKIPPED)
                return
            digit = self.links.digits[self._path[level]][target]
            self.pruned.append(PrunedMove(digit, self.links.squares[target]))

    def _learn_order(self, at: int, target: int) -> bool:
        """False if a hopeless move was excused, for the same choice may teach more another time."""
        digits, precedence = self.links.digits[self._path[-1]], self.precedence
        move = digits[target]
        unsettled = [to for to in self._targets(-1) if not precedence.forbids(digits[to], move)]
        others = [digits[to] for to in unsettled if not self._may_pass_over(to)]
        if any(precedence.forbids(move, other) for other in others):
            self.out_of_order = Breach(at, MarkFault.ORDER)
        else:
            for other in others:
                precedence.learn(move, other)
        return len(others) == len(unsettled) or self.is_trusted

    def _test_fewest(self, at: int, target: int) -> None:
        """Programs break ties in many ways, so any of the fewest will do."""
        onward = self._onward(target)
        fewer = (to for to in self._targets(-1) if self._onward(to) < onward)
        if not all(map(self._may_pass_over, fewer)):
            self.not_fewest = Breach(at, MarkFault.NOT_FEWEST)

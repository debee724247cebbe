"""Each problem as the rest of the program sees it: the size of its search, and its squares."""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import ClassVar

from webapp.runs.moves import Square
from webapp.runs.run import Run
from webapp.search.knight import SQUARE_AT, new_knight, spot_of
from webapp.search.loop import Rules
from webapp.search.pruning import new_pruned
from webapp.search.queens import new_queens
from webapp.search.warnsdorff import Warnsdorff, new_warnsdorff


class Problem(ABC):
    solved_status: ClassVar[str]
    exhausted_status: ClassVar[str]

    width: int  # choices that a call tries
    goal: int  # the level of a complete solution
    start_spot = 0
    effort = 1  # roughly how many plain placements one of this problem's takes

    def __init__(self, run: Run) -> None:
        self.run = run

    @abstractmethod
    def new_rules(self) -> Rules:
        """The rules, with nothing placed yet."""

    @abstractmethod
    def squares(self, spots: list[int]) -> list[Square]:
        """The occupied squares, in the sequence of their numbers."""

    @abstractmethod
    def target(self, level: int, spot: int, choice: int) -> Square:
        """The square that a choice aims at."""

    @abstractmethod
    def obstacle(self, square: Square) -> str:
        """The kind of a try that this square refused."""

    def in_plain_time(self, placements: int) -> int:
        """How many placements fit in the time of so many plain ones."""
        return max(1, placements // self.effort)

    def choice(self, rules: Rules, level: int, rank: int) -> int:
        """Which choice a call tries at this rank: a place in the order, or a column, from 0."""
        return rank


class KnightProblem(Problem):
    solved_status, exhausted_status = "tour", "no-tour"
    width = 8

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.goal = run.board.area - 1
        self.start_spot = spot_of(run.start)
        self.effort = {"plain": 1, "warnsdorff": 10, "pruned": 100}[run.strategy]

    def new_rules(self) -> Rules:
        if self.run.strategy == "warnsdorff":
            return new_warnsdorff(self.run)
        return new_pruned(self.run) if self.run.strategy == "pruned" else new_knight(self.run)

    def squares(self, spots: list[int]) -> list[Square]:
        return [SQUARE_AT[spot] for spot in spots]

    def target(self, level: int, spot: int, choice: int) -> Square:
        return self.run.moves[choice].from_square(SQUARE_AT[spot])

    def obstacle(self, square: Square) -> str:
        return "visited" if self.run.board.holds(square) else "off-board"

    def choice(self, rules: Rules, level: int, rank: int) -> int:
        return int(rules.sequence[level, rank]) if isinstance(rules, Warnsdorff) else rank


class QueensProblem(Problem):
    solved_status, exhausted_status = "solved", "no-solution"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.width = self.goal = run.board.rows

    def new_rules(self) -> Rules:
        return new_queens(self.width)

    def squares(self, spots: list[int]) -> list[Square]:
        return [Square(row, column + 1) for row, column in enumerate(spots[1:], start=1)]

    def target(self, level: int, spot: int, choice: int) -> Square:
        return Square(level + 1, choice + 1)

    def obstacle(self, square: Square) -> str:
        return "attacked"


PROBLEM_TYPES: dict[str, type[Problem]] = {"knight": KnightProblem, "queens": QueensProblem}


@lru_cache(maxsize=512)
def problem_of(run: Run) -> Problem:
    return PROBLEM_TYPES[run.problem](run)

"""From a seed to each student's search.

Whole searches that are short, backtrack, and really differ are rare. On most boards a search is
either lucky or runs for thousands of placements. But 3×4 has 648 of about the same length, even
when mirror images count as one. Only 108 of them end with a tour. Those come first, since a
search without one cannot show whether a program would notice a tour.

Teachers rely on a seed giving the same variants for ever, so nothing here may change the draw.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count, product
from typing import NamedTuple

from webapp.problems import problem_of
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board, Square
from webapp.search.position import Position
from webapp.search.replay import Replay

BOARDS = (Board(3, 4), Board(4, 3))
STARTS = [(board, square) for board in BOARDS for square in board.squares]
PLACEMENTS = range(53, 67)
WITH_A_TOUR = 100  # The last few of the 108 would take long to draw.

Shape = tuple[tuple[int, ...], ...]


class Variant(NamedTuple):
    number: int  # from 1
    board: Board
    start: Square
    order: str

    @property
    def run(self) -> KnightRun:
        typed = {"board": str(self.board), "start": str(self.start), "order": self.order}
        return KnightRun.read(typed)


class Solution:
    """A short run, searched to its end."""

    def __init__(self, run: KnightRun) -> None:
        start = Position(problem_of(run))
        moves = list(start.walk_moves())
        self.placed = [start, *(move for move in moves if move.kind == "place")]
        self.end = moves[-1]

    @property
    def log(self) -> list[Mark]:
        """What a right program prints."""
        return [(each.depth, *each.calls.squares[-1]) for each in self.placed]

    @property
    def dead_ends(self) -> int:
        return sum(each.is_dead_end for each in self.placed)


def shape_of(log: Sequence[Mark]) -> Shape:
    """The same for two logs that differ only by turning, mirroring or shifting the board."""
    numbers, rows, columns = zip(*log, strict=True)
    images: list[Shape] = []
    for down, across in product(_from_either_edge(rows), _from_either_edge(columns)):
        images += [(numbers, down, across), (numbers, across, down)]
    return min(images)


def _from_either_edge(places: Sequence[int]) -> list[tuple[int, ...]]:
    edges = min(places), max(places)
    return [tuple(abs(place - edge) for place in places) for edge in edges]


def variants_of(seed: int) -> Iterator[Variant]:
    """Each depends only on those before it, so a late student changes nobody else's."""
    shapes: set[Shape] = set()
    for attempt in count():
        board, start = STARTS[_lot(seed, attempt, "start") % len(STARTS)]
        order = "".join(sorted(MOVES, key=lambda move: _lot(seed, attempt, move)))
        variant = Variant(len(shapes) + 1, board, start, order)
        run = variant.run
        end = Replay(Position(problem_of(run))).advance(PLACEMENTS.stop).position
        is_fit = end.placements in PLACEMENTS and (end.is_solved or variant.number > WITH_A_TOUR)
        if is_fit and (shape := shape_of(Solution(run).log)) not in shapes:
            shapes.add(shape)
            yield variant


def _lot(seed: int, attempt: int, purpose: str) -> int:
    """Not from `random`, whose shuffles may change with Python's version."""
    return int.from_bytes(sha256(f"{seed} {attempt} {purpose}".encode()).digest())

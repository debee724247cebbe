"""Runs that are one search, seen in a mirror or on a board that is turned."""

from collections.abc import Iterator
from itertools import product

from webapp.problems.knight.moves import POLISH_ORDER, RUSSIAN_ORDER
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board, Move, Square

# Turning or mirroring can make the first into the second, but neither of them into the third.
ORDERS_TO_COMPARE = (RUSSIAN_ORDER, POLISH_ORDER, "23456781")

Layout = tuple[Board, Square, frozenset[Square], tuple[Move, ...]]


def are_images(first: KnightRun, second: KnightRun) -> bool:
    """A run is also an image of itself."""
    if (first.strategy, first.closed) != (second.strategy, second.closed):
        return False
    return _layout(second) in _images(first)


def contrasting_order(run: KnightRun) -> str:
    """One that does not merely give the same search again, turned or mirrored."""
    return next(each for each in ORDERS_TO_COMPARE if not are_images(run, run.but(order=each)))


def _images(run: KnightRun) -> Iterator[Layout]:
    return (_layout(run, *flips) for flips in product((False, True), repeat=3))


def _layout(
    run: KnightRun, flips_rows: bool = False, flips_columns: bool = False, transposes: bool = False
) -> Layout:
    def flipped(pair: tuple[int, int], ends: tuple[int, int] = (0, 0)) -> tuple[int, int]:
        down = ends[0] - pair[0] if flips_rows else pair[0]
        right = ends[1] - pair[1] if flips_columns else pair[1]
        return (right, down) if transposes else (down, right)

    rows, columns = run.board
    start, *blocked = (
        Square(*flipped(square, (rows + 1, columns + 1))) for square in (run.start, *run.blocked)
    )
    moves = tuple(Move(*flipped(move)) for move in run.moves)
    return Board(columns, rows) if transposes else run.board, start, frozenset(blocked), moves

"""Telling a board of three columns from a log, whose lines have three numbers too."""

from collections.abc import Sequence
from itertools import pairwise, product

from webapp.checker.reading.numbers import Entry, is_jump, likeness
from webapp.limits import LIMITS

HEIGHTS = range(3, LIMITS.board_side + 1)
ENTRIES_COMPARED = 3000  # with a board, from the log's end

Rows = Sequence[Sequence[int]]


def log_span(rows: Rows, entries: Sequence[Entry]) -> tuple[int, int]:
    """Where the log begins and ends, between boards. `entries` are the rows read as a log."""
    if len(rows) in HEIGHTS and likeness(entries) < 2 and _all_differ(rows):
        return 0, 0
    first, last = 0, len(rows)
    for height in reversed(HEIGHTS):
        cut = last - height
        if cut > 0 and likeness(entries[cut:]) < height and _is_board(rows[cut:], entries[:cut]):
            last = cut
            break
    # A blank board would take in the log's first line too, so here the lowest is tried first.
    for height in HEIGHTS:
        begins_there = height < last and _begins_a_log(entries[height : min(height + 2, last)])
        if begins_there and _is_board(rows[:height], entries[height:last]):
            first = height
            break
    return first, last


def _begins_a_log(entries: Sequence[Entry]) -> bool:
    return entries[0][0] <= 2 and likeness(entries) == 2 * (len(entries) - 1)


def _all_differ(rows: Rows) -> bool:
    numbers = [cell for row in rows for cell in row if cell > 0]
    return len(numbers) == len(set(numbers))


def _is_board(rows: Rows, log: Sequence[Entry]) -> bool:
    """It is full, or holds a knight's path of any length, or shows what the log left behind."""
    visits = sorted(
        (cell, (row, column))
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell > 0
    )
    numbers = [number for number, _square in visits]
    if numbers == list(range(1, len(numbers) + 1)):
        is_path = all(is_jump(one[1], other[1]) for one, other in pairwise(visits))
        if is_path or len(numbers) >= 3 * len(rows) - 1:
            return True
    return numbers.count(1) <= 1 and _is_left_by(log, [each for each in visits if each[0] > 1])


def _is_left_by(log: Sequence[Entry], visits: list[tuple[int, tuple[int, int]]]) -> bool:
    """Is each number the last that the log put on its square, however the log names squares?"""
    latest: dict[tuple[int, ...], int] = {entry[1:]: entry[0] for entry in log[-ENTRIES_COMPARED:]}
    return any(
        all(latest.get((row + base, col + base)[::way]) == number for number, (row, col) in visits)
        for base, way in product((0, 1), (1, -1))
    )

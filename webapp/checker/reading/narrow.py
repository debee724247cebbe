"""Telling a board of three or four columns from a log whose lines have as many numbers."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from operator import le

from webapp.checker.reading.numbers import Entry, is_jump, likeness
from webapp.limits import LIMITS
from webapp.runs.squares import Board

HEIGHTS = range(3, LIMITS.board_side + 1)
ENTRIES_COMPARED = 3000  # with a board, from the log's end

Rows = Sequence[Sequence[int]]


def log_span(rows: Rows, entries: Sequence[Entry], expected: Board | None) -> tuple[int, int]:
    """Where the log begins and ends, between boards. `entries` are the rows read as a log."""
    if len(rows) in HEIGHTS and likeness(entries) < 2 and _all_differ(rows):
        return 0, 0
    first, last = 0, len(rows)
    for height in reversed(HEIGHTS):
        cut = last - height
        if cut > 0 and likeness(entries[cut:]) < height and _is_board(rows[cut:], entries[:cut]):
            last = cut
            break
    if (end := _end_before_any_board(entries, len(rows[0]), expected)) < len(rows):
        last = end
    # A blank board would take in the log's first line too, so here the lowest is tried first.
    for height in HEIGHTS:
        begins_there = height < last and _begins_a_log(entries[height : min(height + 2, last)])
        if begins_there and _is_board(rows[:height], entries[height:last]):
            first = height
            break
    return first, last


def _end_before_any_board(entries: Sequence[Entry], width: int, expected: Board | None) -> int:
    """Whatever numbers a board holds, it is as large as the log's board, and is no search."""
    strays = list(islice(_strays(entries), HEIGHTS[-1] + 1))
    for height in HEIGHTS if strays else ():
        cut, size = len(entries) - height, sorted((height, width))
        if not (1 < cut <= strays[0] and 2 * len(strays) >= height):
            continue
        numbers = [entry[0] for entry in entries[cut - 1 :]]
        counts_on = all(entries[0][0] <= b <= a + 1 for a, b in pairwise(numbers))
        is_full = numbers[0] >= height * width - 1
        _numbers, *axes = zip(*entries[:cut][-ENTRIES_COMPARED:], strict=True)
        spans = sorted(max(axis) - min(axis) + 1 for axis in axes)
        has_the_size = sorted(expected or spans) == size and all(map(le, spans, size))
        if has_the_size and (is_full or not counts_on):
            return cut
    return len(entries)


def _strays(entries: Sequence[Entry]) -> Iterator[int]:
    """The places of those that are no move from the number before, nor another first move."""
    latest: dict[int, tuple[int, ...]] = {}
    for at, entry in enumerate(entries):
        number, square = entry[0], entry[1:]
        origin = latest.get(number - 1)
        is_first = number == entries[0][0] and square != latest.get(number)
        if not (is_jump(origin, square) if origin else is_first):
            yield at
        latest[number] = square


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
        if is_path or len(numbers) >= len(rows[0]) * len(rows) - 1:
            return True
    return numbers.count(1) <= 1 and _is_left_by(log, [each for each in visits if each[0] > 1])


def _is_left_by(log: Sequence[Entry], visits: list[tuple[int, tuple[int, int]]]) -> bool:
    """Is each number the last that the log put on its square, however the log names squares?"""
    latest: dict[tuple[int, ...], int] = {entry[1:]: entry[0] for entry in log[-ENTRIES_COMPARED:]}
    return any(
        all(latest.get((row + base, col + base)[::way]) == number for number, (row, col) in visits)
        for base, way in product((0, 1), (1, -1))
    )

"""Finding boards of numbers, with any headings, borders and separators around them."""

import math
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from webapp.checker.reading.cells import Cells, cells_of, fields_of, is_framed, is_labels
from webapp.checker.reading.numbers import Line
from webapp.checker.reading.sheets import board_in
from webapp.limits import LIMITS
from webapp.runs.squares import Board

WORD = re.compile(r"[^\W\d_]{2,}")
NEXT_INNER_LIST = re.compile(r"[\]}] *,? *[\[{]")
# As languages and spreadsheets write a missing value.
NOT_A_NUMBER = re.compile(
    r"#(?:N/A|DIV/0!|[A-Z]+[!?])|\b(?:None|null|nil|NULL|NA|(?i:nan|n/a|inf|infinity))\b"
)
FEWEST = 3  # rows and columns


class PrintedBoard(NamedTuple):
    line: int
    rows: list[Cells]

    @property
    def size(self) -> Board:
        return Board(len(self.rows), len(self.rows[0]))


class PrintedRow(NamedTuple):
    line: int
    cells: Cells
    words: list[str]
    fields: Cells  # the cells with the empty ones too, if separators part them
    is_framed: bool


def read_boards(lines: list[Line], expected: Board | None) -> list[PrintedBoard]:
    boards = []
    printed = _with_empty_cells(_rows(lines), expected)
    for _kind, rows in groupby(printed, lambda row: (len(row.cells), row.words)):
        for block in _blocks(list(rows)):
            whole = [row.cells for row in block]
            if (len(whole) - 1, len(whole[0])) == expected and _has_every_number(whole[1:]):
                whole = whole[1:]  # A last line of a log, or typed numbers, looked like a row.
            is_as_expected = (len(whole), len(whole[0])) == expected
            for cells in [whole] if is_as_expected else _stacked(_without_labels(whole)):
                if all(FEWEST <= side <= LIMITS.board_side for side in (len(cells), len(cells[0]))):
                    boards.append(PrintedBoard(block[0].line, cells))
    return boards


def _has_every_number(rows: list[Cells]) -> bool:
    cells = [cell for row in rows for cell in row]
    return any(set(cells) == set(range(first, first + len(cells))) for first in (0, 1))


def _rows(lines: list[Line]) -> Iterator[PrintedRow]:
    """A border has no numbers and no words, so it is left out."""
    for line, whole in lines:
        text = NOT_A_NUMBER.sub(".", whole)
        parts = NEXT_INNER_LIST.split(text)
        is_nested = len(parts) > 1 and all(len(cells_of(part)) >= FEWEST for part in parts)
        for part in parts if is_nested else [text]:
            cells, fields = cells_of(part), [] if is_nested else fields_of(part)
            words = [] if is_nested else WORD.findall(part.replace("array", ""))
            if cells or words or fields:
                yield PrintedRow(line, cells, words, fields, is_framed(part))


def _with_empty_cells(
    printed: Iterator[PrintedRow], expected: Board | None
) -> Iterator[PrintedRow]:
    """Separators count only where they make a table: some programs line numbers up with tabs."""
    for (is_separated, _words), run in groupby(printed, lambda row: (bool(row.fields), row.words)):
        rows = list(run)
        if is_separated and (sheet := _sheet(rows)):
            for at, cells in board_in(sheet, expected).items():
                yield rows[at]._replace(cells=cells)
        else:
            yield from (row for row in rows if row.cells or row.words)


def _sheet(rows: list[PrintedRow]) -> list[Cells] | None:
    """The last row may have lost the separators at its end."""
    has_frame = all(row.is_framed for row in rows)
    sheet = [row.fields[1:-1] if has_frame else row.fields for row in rows]
    width = len(sheet[0])
    sheet[-1] = sheet[-1] + [None] * (width - len(sheet[-1]))
    return sheet if len(sheet) >= FEWEST and all(len(row) == width for row in sheet) else None


def _blocks(rows: list[PrintedRow]) -> Iterator[list[PrintedRow]]:
    """Between two boards there is a wider gap than between two rows."""
    if len(rows[0].cells) < FEWEST:
        return
    gaps = sorted(below.line - above.line for above, below in pairwise(rows))
    block = rows[:1]
    for above, below in pairwise(rows):
        if below.line - above.line > gaps[len(gaps) // 2] and len(block) >= FEWEST:
            yield block
            block = []
        block.append(below)
    yield block


def _without_labels(rows: list[Cells]) -> list[Cells]:
    for _side in range(2):
        rows = [row for row in rows if not is_labels(row)]
        rows = [list(column) for column in zip(*rows, strict=True)]
    return rows


def _stacked(rows: list[Cells]) -> list[list[Cells]]:
    """Square boards, if they were printed without a gap between them or each on one line."""
    if not rows:
        return []
    width, side = len(rows[0]), math.isqrt(len(rows[0]))
    if side * side == width and side > FEWEST and (len(rows) == 1 or width > LIMITS.board_side):
        return [[row[at : at + side] for at in range(0, width, side)] for row in rows]
    firsts = sum(row.count(1) for row in rows)
    height = len(rows) // firsts if firsts and len(rows) % firsts == 0 else 0
    # A wrong board may hold 1 twice, but its numbers are too high for a part of it.
    if height >= FEWEST and all((cell or 0) <= height * width for row in rows for cell in row):
        return [rows[at : at + height] for at in range(0, len(rows), height)]
    return [rows]

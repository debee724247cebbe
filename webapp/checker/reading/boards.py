"""Finding boards of numbers, with any headings, borders and separators around them."""

import math
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from webapp.checker.reading.numbers import NUMBER, Line
from webapp.limits import LIMITS
from webapp.runs.squares import Board

Cells = list[int | None]  # None is a square that shows no number

# A number; a dot or an X on its own; or nothing between two bars.
CELL = re.compile(rf"{NUMBER}|(?<![\w.·])(?:[.·]{{1,2}}|X)(?![\w.·])|(?<=[|│║]) +(?=[|│║])")
WORD = re.compile(r"[^\W\d_]{2,}")
NEXT_INNER_LIST = re.compile(r"[\]}] *,? *[\[{]")
NOT_A_NUMBER = re.compile(r"\b(?:None|null|nil)\b")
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


def read_boards(lines: list[Line]) -> list[PrintedBoard]:
    boards = []
    for _kind, rows in groupby(_rows(lines), lambda row: (len(row.cells), row.words)):
        for block in _blocks(list(rows)):
            for cells in _stacked(_without_labels([row.cells for row in block])):
                if all(FEWEST <= side <= LIMITS.board_side for side in (len(cells), len(cells[0]))):
                    boards.append(PrintedBoard(block[0].line, cells))
    return boards


def _rows(lines: list[Line]) -> Iterator[PrintedRow]:
    """A border has no numbers and no words, so it is left out."""
    for line, whole in lines:
        text = NOT_A_NUMBER.sub(".", whole)
        parts = NEXT_INNER_LIST.split(text)
        is_nested = len(parts) > 1 and all(len(CELL.findall(part)) >= FEWEST for part in parts)
        for part in parts if is_nested else [text]:
            cells = [int(cell) if cell else None for cell in CELL.findall(part)]
            words = [] if is_nested else WORD.findall(part.replace("array", ""))
            if cells or words:
                yield PrintedRow(line, cells, words)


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
    """No knight numbers a whole row or column in sequence, so such numbers are labels."""
    for _side in range(2):
        rows = [row for row in rows if not _is_sequence(row[1:]) or len(row) == FEWEST]
        rows = rows[_is_sequence(rows[0]) :] if rows else rows
        rows = [list(column) for column in zip(*rows, strict=True)]
    return rows


def _is_sequence(cells: Cells) -> bool:
    ways = [list(range(first, first + len(cells))) for first in (0, 1)]
    return len(cells) >= FEWEST and (cells in ways or cells[::-1] in ways)


def _stacked(rows: list[Cells]) -> list[list[Cells]]:
    """Square boards, if they were printed without a gap between them or each on one line."""
    if not rows:
        return []
    width, side = len(rows[0]), math.isqrt(len(rows[0]))
    if side * side == width and side > FEWEST and (len(rows) == 1 or width > LIMITS.board_side):
        return [[row[at : at + side] for at in range(0, width, side)] for row in rows]
    firsts = sum(row.count(1) for row in rows)
    if firsts > 1 and len(rows) % firsts == 0 and (height := len(rows) // firsts) >= FEWEST:
        return [rows[at : at + height] for at in range(0, len(rows), height)]
    return [rows]

"""The cells in one line of a board. Between separators, a cell may be empty."""

import re

from webapp.checker.reading.numbers import NUMBER

Cells = list[int | None]  # None is a square that shows no number

# A number, or a dot or an X on its own.
CELL = re.compile(rf"{NUMBER}|(?<![\w.·])(?:[.·]{{1,2}}|X)(?![\w.·])")
BAR = re.compile("[|│║]")
SEPARATORS = (BAR, re.compile("\t"), re.compile(";"), re.compile(","))
BRACKET = re.compile(r"[\[\]{}()]")
PADDING = ' \t"'


def cells_of(text: str) -> Cells:
    return [int(cell) if cell else None for cell in CELL.findall(text)]


def fields_of(text: str) -> Cells:
    """The cells with the empty ones too, or nothing if no separator parts them all."""
    separator = next((each for each in SEPARATORS if len(each.findall(text)) > 1), None)
    if not separator or BRACKET.search(text):
        return []
    fields = [cells_of(each) if each.strip(PADDING) else [None] for each in separator.split(text)]
    is_heading_or_border = not all(fields) and not CELL.search(text)
    if is_heading_or_border or any(len(each) > 1 for each in fields):
        return []
    return [cell for each in fields for cell in each]


def is_framed(text: str) -> bool:
    return bool(BAR.match(text.lstrip()) and BAR.match(text.rstrip()[-1]))


def is_empty(cells: Cells) -> bool:
    return all(cell is None for cell in cells)


def is_labels(cells: Cells) -> bool:
    """No knight numbers a whole row or column in sequence. The corner may hold anything."""
    return _is_sequence(cells) or _is_sequence(cells[1:])


def _is_sequence(cells: Cells) -> bool:
    numbers = [cell for cell in cells if cell is not None]
    ways = [list(range(first, first + len(numbers))) for first in (0, 1)]
    return len(numbers) > 2 and (numbers in ways or numbers[::-1] in ways)

"""Which empty rows and columns of a spreadsheet are unvisited squares, and which are spacing."""

from itertools import pairwise

from webapp.checker.reading.cells import Cells, is_empty, is_labels
from webapp.runs.squares import Board


def board_in(sheet: list[Cells], expected: Board | None) -> dict[int, Cells]:
    """The rows without labels and spacing, by their places in the sheet."""
    across = [list(column) for column in zip(*sheet, strict=True)]
    rows = [at for at, row in enumerate(sheet) if not is_labels(row)]
    columns = [at for at, column in enumerate(across) if not is_labels(column)]
    used_rows = [at for at in rows if not is_empty([sheet[at][each] for each in columns])]
    used_columns = [at for at in columns if not is_empty([across[at][each] for each in rows])]
    if not used_rows:
        return {}
    used = [sheet[row][column] for row in used_rows for column in used_columns]
    is_full = all(cell is not None and cell <= len(used) for cell in used)
    if used.count(1) > 1:  # Several boards: only the margins at their sides are in doubt.
        rows = used_rows
    rows, columns = _unspaced(rows, used_rows), _unspaced(columns, used_columns)

    side = min(len(rows), len(columns))
    sizes = [*([expected, expected[::-1]] if expected else []), *[(side, side)] * (not is_full)]
    for height, width in sizes:
        kept_rows = _around(rows, used_rows, height)
        kept_columns = _around(columns, used_columns, width)
        if kept_rows and kept_columns:
            break
    else:
        kept_rows = used_rows if is_full else _span(rows, used_rows)
        kept_columns = used_columns if is_full else _span(columns, used_columns)
    return {row: [sheet[row][column] for column in kept_columns] for row in kept_rows}


def _unspaced(places: list[int], used: list[int]) -> list[int]:
    """Doubled separators leave a gap after every row or column."""
    is_spaced = len(used) > 2 and all(later - earlier > 1 for earlier, later in pairwise(used))
    return used if is_spaced else places


def _span(places: list[int], used: list[int]) -> list[int]:
    return [each for each in places if used[0] <= each <= used[-1]]


def _around(places: list[int], used: list[int], count: int) -> list[int]:
    """So many in a row that hold all the used ones. A spare separator is likeliest at the end."""
    first = max(places.index(used[-1]) + 1 - count, 0)
    kept = places[first : first + count]
    return kept if len(kept) == count and used[0] in kept else []

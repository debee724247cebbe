"""Offsets written out as data: pairs, two parallel lists or a table."""

import re
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.order_text.axes import Axis, first_axis, first_axis_of_heading
from webapp.problems.knight.order_text.cleaning import NUMBER, numbers_in
from webapp.problems.knight.order_text.offsets import (
    FEWEST_ENTRIES,
    OrderReading,
    by_label,
    counts_up,
    read_offsets,
    unclear_numbering,
)
from webapp.problems.knight.order_text.statements import ASSIGNMENT, not_two_lists

_SERIES = re.compile(rf"{NUMBER}(?:\.?[\s,;|\"']++{NUMBER})++")
# Sizes and other variables that share a line with a list: `[ROWS]`, `<int, 8>`, `rows = 8`.
_NOT_A_NAME = re.compile(r"\[[\w ,;.*]*+\]|<[\w ,]*+>|\b\w++ *+= *+\d++")
# The semicolons within `struct {int col; int row;}` end no statement.
_STATEMENT_END = re.compile(r"\n|\) *+[:{]|; (?!(?:\w++ \w++; ?)?\})")


class Series(NamedTuple):
    """Array with nothing but separators between them."""

    lead_in: str
    text: str
    numbers: list[int]


def read_lists(code: str) -> OrderReading | None:
    found = _all_series(ASSIGNMENT.sub(";", code))
    pairs = _neighbouring_pairs([series for series in found if len(series.numbers) == 2])
    lists = [
        series for series in found if len(series.numbers) >= FEWEST_ENTRIES and any(series.numbers)
    ]
    if pairs and lists:
        raise several_orders()
    if not pairs and not lists:
        return None
    declared = {
        name for series in pairs[:1] + lists for name in re.findall(r"\w+", _heading(series))
    }
    if any(assignment["name"] in declared for assignment in ASSIGNMENT.finditer(code)):
        raise changed_later()
    if pairs:
        return _read_pairs(pairs)
    return _read_table(lists[0]) if len(lists) == 1 else _read_parallel(lists)


def several_orders() -> InputError:
    return InputError(_("The text seems to give the moves more than once. Paste only one table."))


def changed_later() -> InputError:
    return InputError(
        _("The code rearranges or changes the moves, and it is not run. Paste the final values.")
    )


def _all_series(code: str) -> list[Series]:
    found, end = [], 0
    for series in _SERIES.finditer(code):
        found.append(Series(code[end : series.start()], series[0], numbers_in(series[0])))
        end = series.end()
    return found


def _heading(series: Series) -> str:
    """The last statement or line with words in it before the numbers."""
    lines = _STATEMENT_END.split(_NOT_A_NAME.sub(" ", series.lead_in))
    return next((line for line in reversed(lines) if re.search(r"[^\W\d]", line)), "")


def _joint(pair: Series) -> str:
    """The punctuation that leads to a pair. It is the same all along one list."""
    return re.sub(r"[^()\[\]{}=>]", "", pair.lead_in)


def _neighbouring_pairs(pairs: list[Series]) -> list[Series]:
    """Leave out strangers before and after the list, such as `solve(0, 0)`."""
    chains = []
    for _same, places in groupby(range(1, len(pairs)), key=lambda place: _joint(pairs[place])):
        followers = list(places)
        if len(followers) + 1 >= FEWEST_ENTRIES:
            chains.append(pairs[followers[0] - 1 : followers[-1] + 1])
    if len(chains) > 1:
        raise several_orders()
    return chains[0] if chains else []


def _read_pairs(pairs: list[Series]) -> OrderReading:
    if re.search(r"[^\W\d] *+=(?!>)", pairs[-1].lead_in):
        raise InputError(_("Separate variables have no order. Put the moves in one list."))
    in_order = by_label([pair.numbers for pair in pairs], [pair.lead_in for pair in pairs])
    first, second = zip(*in_order, strict=True)
    return read_offsets(first, second, first_axis_of_heading(_heading(pairs[0])))


def _read_parallel(lists: list[Series]) -> OrderReading:
    if len(lists) == 3 and counts_up(lists[0].numbers):
        lists = lists[1:]
    if len(lists) != 2:
        raise not_two_lists(len(lists))
    first, second = lists
    axis = first_axis(_name(first), _name(second)) if _heading(second) else None
    # `dc, dr = [...], [...]` names both lists before the first.
    axis = axis or first_axis_of_heading(_heading(first))
    return read_offsets(first.numbers, second.numbers, axis)


def _name(series: Series) -> str:
    """What a list is assigned to. Of several names, none can be trusted to be this list's."""
    declaration = _heading(series).rsplit("=", 1)[0].strip(" ,])}")
    return "" if "," in declaration else declaration


def _read_table(table: Series) -> OrderReading:
    axis = first_axis_of_heading(_heading(table))
    # A line that ends in a comma goes on in the next.
    lines = re.split(r"\n" if "\n" in table.text else ";", re.sub(r", *+\n", ",", table.text))
    rows = [numbers for line in lines if (numbers := numbers_in(line))]
    if len({len(row) for row in rows}) == 1 and len(rows) > len(rows[0]):
        rows = [list(column) for column in zip(*rows, strict=True)]
    if len(rows) == 3 and max(rows[0]) >= FEWEST_ENTRIES:
        if not counts_up(rows[0]):
            raise unclear_numbering()
        rows = rows[1:]
    if len(table.numbers) <= len(MOVES) + 1:
        raise not_two_lists(1)
    if len(rows) == 2:
        return read_offsets(rows[0], rows[1], axis)
    return _read_flat(table.numbers, axis)


def _read_flat(numbers: list[int], axis: Axis | None) -> OrderReading:
    """Read numbers that are either eight pairs or one list after the other."""
    half = len(numbers) // 2
    as_halves = None
    with suppress(InputError):
        as_halves = read_offsets(numbers[:half], numbers[half:], axis)
    try:
        as_pairs = read_offsets(numbers[::2], numbers[1::2], axis)
    except InputError:
        if as_halves:
            return as_halves
        raise
    if as_halves not in (None, as_pairs):
        raise InputError(_("These numbers may be pairs or two lists. Add brackets to show which."))
    return as_pairs

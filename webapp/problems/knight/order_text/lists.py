"""Offsets written out as data: pairs, two parallel lists or a table."""

import re
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.order_text.axes import Axis, first_axis, first_axis_of_heading
from webapp.problems.knight.order_text.cleaning import NAME, NUMBER, numbers_in
from webapp.problems.knight.order_text.offsets import (
    FEWEST_ENTRIES,
    Table,
    by_label,
    counts_up,
    read_offsets,
    unclear_numbering,
)
from webapp.problems.knight.order_text.statements import not_two_lists, without_assignments

_SERIES = re.compile(rf"{NUMBER}(?:\.?[\s,;|\"']++{NUMBER})++")
# Sizes and other variables that share a line with a list: `[ROWS]`, `<int, 8>`, `rows = 8`.
_NOT_A_NAME = re.compile(r"\[[\w ,;.*]*+\]|<[\w ,]*+>|\b\w++ *+= *+\d++")
# The semicolons within `struct {int col; int row;}` end no statement.
_STATEMENT_END = re.compile(r"\n|\) *+[:{]|; (?!(?:\w++ \w++; ?)?\})")
_DECLARATION = re.compile(
    rf"((?:{NAME}, *+)?{NAME})[\"']?(?:(?: *+:[^=\n]{{1,60}}+|\s*+:?)=(?!=)|\)? ++in\b| *+: *+\[)"
)
_BRACED_DECLARATION = re.compile(rf"({NAME}) *+\{{[\s{{]*+\Z")
_LIST_OPENING = re.compile(r"=\s*+(?:new \w++[\[\] ]*+)?[\[({][\s\[({]*+\Z")
_LONGEST_DECLARATION = 200
_FEWEST_IN_A_PROGRAM = 6
_LOST_COMMA = re.compile(r"(-?\d)\s*+(- *+\d)")


class Series(NamedTuple):
    """Numbers with nothing but separators between them."""

    lead_in: str
    text: str
    numbers: list[int]
    span: tuple[int, int]


def read_lists(code: str, among_others: bool) -> Table | None:
    """`among_others` says that the text is a program, whose numbers need not be meant as moves."""
    found = _all_series(without_assignments(code))
    chains = _chains([series for series in found if len(series.numbers) == 2])
    lists = [
        [series]
        for series in found
        if len(series.numbers) >= FEWEST_ENTRIES and any(series.numbers)
    ]
    # Two lists with minus signs are meant as offsets, however wrong they are.
    signed = [table for table in lists if min(table[0].numbers) < 0 < max(table[0].numbers)]
    attempts = (signed if len(signed) == 2 else []) if among_others else chains + lists
    tables = _likeliest(chains + lists) or attempts
    if not tables:
        return None
    if len(tables) > 1 and any(len(table) > 1 for table in tables):
        raise several_orders()
    used = [series for table in tables for series in table]
    _check_commas(used)
    if len(tables[0]) > 1:
        table = _read_pairs(used)
    else:
        table = _read_table(used[0]) if len(used) == 1 else _read_parallel(used)
    return _with_names(table, used[-2:] if len(tables) > 1 else used[:1])._replace(
        spans=tuple(series.span for series in used),
        unpadded=table.length == len(MOVES) and bool(_LIST_OPENING.search(used[0].lead_in[-40:])),
    )


def _likeliest(tables: list[list[Series]]) -> list[list[Series]]:
    """Leave out a program's other numbers, and a table that it merely repeats."""
    distinct: dict[object, list[Series]] = {}
    for table in tables:
        numbers = tuple(number for series in table for number in series.numbers)
        names = _declared(table[0])
        distinct.setdefault((numbers, *names) if names else table[0].span, table)
    sizes = [
        [abs(number) for series in table for number in series.numbers]
        for table in distinct.values()
    ]
    if not any(map(_are_offsets, sizes)):
        return []
    return [
        table
        for table, own in zip(distinct.values(), sizes, strict=True)
        if _are_offsets(own) or _may_reorder(own)
    ]


def _are_offsets(sizes: list[int]) -> bool:
    ones, twos = sizes.count(1), sizes.count(2)
    return len(sizes) >= _FEWEST_IN_A_PROGRAM and min(ones, twos) >= max(2, len(sizes) / 6)


def _may_reorder(numbers: list[int]) -> bool:
    return len(numbers) == len(MOVES) and counts_up(sorted(numbers)) and not counts_up(numbers)


def _check_commas(used: list[Series]) -> None:
    """Among commas, `1 -1` is one entry: a subtraction."""
    gaps = sum(len(series.numbers) - 1 for series in used)
    if sum(series.text.count(",") for series in used) < gaps - 2:
        return
    for series in used:
        lost = _LOST_COMMA.search(series.text)
        if lost and len(series.numbers) <= len(MOVES) + 1 and re.search(r"[(\[{]", series.lead_in):
            raise InputError(
                _(
                    "A comma is missing between {left} and {right}, so they subtract "
                    "and the list is one entry short.",
                    left=lost[1],
                    right=lost[2],
                )
            )


def _declared(series: Series) -> list[str]:
    """The names that the numbers are given to, as in `int dx[8] =` or `for dx, dy in`."""
    lead_in = _NOT_A_NAME.sub(" ", series.lead_in[-_LONGEST_DECLARATION:])
    found = _DECLARATION.findall(lead_in) or _BRACED_DECLARATION.findall(lead_in)
    return re.findall(NAME, found[-1]) if found else []


def _with_names(table: Table, lists: list[Series]) -> Table:
    """`lists` are two parallel lists, or the beginning of the one table."""
    first, last = _declared(lists[0]), _declared(lists[-1])
    if len(lists) == 2 and first and last:
        return table._replace(halves=(first[-1], last[-1]) if first != last else ())
    if len(first) == 2:
        return table._replace(halves=tuple(first))
    return table._replace(name=first[0] if first else "")


def several_orders() -> InputError:
    return InputError(_("The text seems to give the moves more than once. Paste only one table."))


def _all_series(code: str) -> list[Series]:
    found, end = [], 0
    for series in _SERIES.finditer(code):
        found.append(
            Series(code[end : series.start()], series[0], numbers_in(series[0]), series.span())
        )
        end = series.end()
    return found


def _heading(series: Series) -> str:
    """The last statement or line with words in it before the numbers."""
    lines = _STATEMENT_END.split(_NOT_A_NAME.sub(" ", series.lead_in))
    return next((line for line in reversed(lines) if re.search(r"[^\W\d]", line)), "")


def _joint(pair: Series) -> str:
    """The punctuation that leads to a pair. It is the same all along one list."""
    return re.sub(r"[^()\[\]{}=>]", "", pair.lead_in)


def _chains(pairs: list[Series]) -> list[list[Series]]:
    """Leave out strangers before and after the list, such as `solve(0, 0)`."""
    chains = []
    for _same, places in groupby(range(1, len(pairs)), key=lambda place: _joint(pairs[place])):
        followers = list(places)
        if len(followers) + 1 >= FEWEST_ENTRIES:
            chains.append(pairs[followers[0] - 1 : followers[-1] + 1])
    return chains


def _read_pairs(pairs: list[Series]) -> Table:
    if re.search(r"[^\W\d] *+=(?!>)", pairs[-1].lead_in):
        raise InputError(_("Separate variables have no order. Put the moves in one list."))
    in_order = by_label([pair.numbers for pair in pairs], [pair.lead_in for pair in pairs])
    first, second = zip(*in_order, strict=True)
    return read_offsets(first, second, first_axis_of_heading(_heading(pairs[0])))


def _read_parallel(lists: list[Series]) -> Table:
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


def _read_table(table: Series) -> Table:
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


def _read_flat(numbers: list[int], axis: Axis | None) -> Table:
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

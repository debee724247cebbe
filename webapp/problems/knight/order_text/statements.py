"""Offsets given one at a time: `dx[0] = 2`, `r + 2` or `row: 2`."""

import re
from collections import defaultdict
from itertools import groupby

from webapp.errors import InputError
from webapp.language import _
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.order_text.axes import first_axis
from webapp.problems.knight.order_text.cleaning import NAME, NUMBER, numbers_in
from webapp.problems.knight.order_text.offsets import (
    FEWEST_ENTRIES,
    Table,
    by_index,
    by_label,
    read_offsets,
    unclear_numbering,
)

_WHOLE_VALUE = rf"(?P<value>{NUMBER})(?! *+[-+*/] *+\d| ++[*/] )"
ASSIGNMENT = re.compile(
    rf"(?P<name>{NAME}) *+[\[(] *+(?P<index>[0-9]) *+"
    r"(?:(?:,|\] *+\[) *+(?P<inner>[0-9]) *+)?[\])]"
    rf"(?P<field>\.\w++|\[.\w++.\])?\s*+:?=\s*+{_WHOLE_VALUE}"
)
_TERM = re.compile(
    # What the sum is assigned to, as in `new_row = x + 2`, may name the axis too.
    rf"(?:(?P<target>{NAME}) *+(?::=|[:=]) *+(?:\w++\.)?)?"
    rf"(?P<name>{NAME}(?:\[[01]\]|\.[01])?)[\"']? *+"
    rf"(?:(?P<operator>[+-])=?|:=|=>|[:=]) *+{_WHOLE_VALUE}"
)


def read_assignments(code: str) -> Table | None:
    arrays = defaultdict(list)
    for assignment in ASSIGNMENT.finditer(code):
        arrays[assignment["name"] + (assignment["field"] or "")].append(assignment)
    arrays_of_offsets = {name: found for name, found in arrays.items() if _look_like_offsets(found)}
    if not arrays_of_offsets:
        return None
    lists = [
        (name, entries) for name, found in arrays_of_offsets.items() for entries in _split(found)
    ]
    if len(lists) != 2:
        raise not_two_lists(len(lists))
    names = [name for name, _entries in lists]
    indices = [[index for index, _offset in entries] for _name, entries in lists]
    first, second = (
        by_index([offset for _index, offset in entries], own_indices)
        for (_name, entries), own_indices in zip(lists, indices, strict=True)
    )
    if len(first) == len(second) and min(indices[0]) != min(indices[1]):
        raise unclear_numbering()
    # One table's name says nothing about its two halves.
    table = read_offsets(first, second, first_axis(*names) if names[0] != names[1] else None)
    spans = sorted(each.span() for found in arrays_of_offsets.values() for each in found)
    table = table._replace(spans=tuple(spans), length=None)
    if names[0] == names[1]:
        return table._replace(name=names[0])
    return table._replace(halves=tuple(re.findall(NAME, name)[-1] for name in names))


def without_assignments(code: str) -> str:
    """Everything else keeps its place."""
    return ASSIGNMENT.sub(lambda found: ";" * len(found[0]), code)


def _split(assignments: list[re.Match[str]]) -> list[list[tuple[int, int]]]:
    """Make lists of (index, offset): one of `dx[k]`, two of `t[k,1]` or of `t[1,k]`."""
    subscripts = [(int(found["index"]), int(found["inner"] or 0)) for found in assignments]
    outer, inner = zip(*subscripts, strict=True)
    indices, halves = (outer, inner) if len(set(outer)) > len(set(inner)) else (inner, outer)
    entries = list(zip(halves, indices, map(_offset, assignments), strict=True))
    return [
        [(index, offset) for own_half, index, offset in entries if own_half == half]
        for half in sorted(set(halves))
    ]


def read_terms(code: str) -> Table | None:
    """Read expressions and named fields, in which two names take turns."""
    code = without_assignments(code)
    by_name = defaultdict(list)
    for term in _TERM.finditer(code):
        by_name[term["name"]].append(term)
    for name, found in by_name.items():
        # Beside sums such as `x + 2`, the `x = 0` of a loop is no move.
        if _look_like_offsets(sums := [term for term in found if term["operator"]]):
            by_name[name] = sums
    names = [name for name, found in by_name.items() if _look_like_offsets(found)]
    if len(names) < 2:
        return None
    first, second = (by_name[name] for name in names[:2])
    terms = sorted(first + second, key=re.Match.start)
    couples = list(zip(terms[::2], terms[1::2], strict=False))
    if len(names) > 2 or len(terms) % 2 or any(one["name"] == two["name"] for one, two in couples):
        raise InputError(
            _(
                "Each move needs one offset for {first} and one for {second}, and no others.",
                first=names[0],
                second=names[1],
            )
        )
    pairs = list(zip(map(_offset, first), map(_offset, second), strict=True))
    ends = [0] + [two.end() for _one, two in couples]
    lead_ins = [code[end : one.start()] for end, (one, _two) in zip(ends, couples, strict=False)]
    moves = list(zip(pairs, lead_ins, strict=True))
    if len(moves) > len(MOVES) + 1:
        # Programs often name a move once to test it and again to make it.
        moves = [next(same) for _pair, same in groupby(moves, key=lambda move: move[0])]
    firsts, seconds = zip(*by_label(*zip(*moves, strict=True)), strict=True)
    axis = first_axis(*(f"{own[0]['target'] or ''} {own[0]['name']}" for own in (first, second)))
    spans = tuple(term.span() for term in terms)
    return read_offsets(firsts, seconds, axis)._replace(spans=spans, halves=(*names,), length=None)


def not_two_lists(count: int) -> InputError:
    if count == 1:
        return InputError(_("There is one list of offsets. Paste both: the rows and the columns."))
    return InputError(_("There are more than two lists. Paste only the rows and the columns."))


def _offset(found: re.Match[str]) -> int:
    [value] = numbers_in(found["value"])
    return -value if found.groupdict().get("operator") == "-" else value


def _look_like_offsets(found: list[re.Match[str]]) -> bool:
    """Tell offsets from a counter such as `step + 1`."""
    return len(found) >= FEWEST_ENTRIES and {1, 2} <= {abs(_offset(each)) for each in found}

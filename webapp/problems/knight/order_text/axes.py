"""Telling from names which offsets are the row's and which the column's."""

import re
from enum import Enum

from webapp.errors import InputError
from webapp.language import _


class Axis(Enum):
    # In Russian chess, the bare nouns вертикаль and горизонталь mean the opposite axes.
    ROW = (
        r"rows?|dr|vert|vertical\w*|wiersz\w*|rz[aąeę]d(?:y|u|ów)?|pion(?:ie|ow\w+)?"
        r"|строк\w*|ряд\w{0,2}|вертикал(?!ь$)\w+|strok[ai]?|ranks?"
    )
    COLUMN = (
        r"cols?|columns?|dc|horiz|horizontal\w*|kol|kolumn\w*|poziom(?:ie|[oeay])?"
        r"|столб\w*|колонк\w*|горизонтал(?!ь$)\w+|stolb\w*|files?"
    )


_INITIALS = {"r": Axis.ROW, "c": Axis.COLUMN}
_AFFIX = r"(?:d|delta|new|next|move|offset|step|dir)?s?"


def words_in(names: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])", " ", names).lower())


def _axes_in(names: str) -> list[Axis]:
    """The axes that are named, in the sequence in which they first appear."""
    axes = (
        axis
        for word in words_in(names)
        for axis in Axis
        if re.fullmatch(f"{_AFFIX}(?:{axis.value}){_AFFIX}", word)
    )
    return list(dict.fromkeys(axes))


def _initials_in(names: str) -> list[Axis]:
    return list(dict.fromkeys(_INITIALS[word] for word in words_in(names) if word in _INITIALS))


def is_rank(name: str) -> bool:
    """Ranks count upwards, unlike rows."""
    return any(re.fullmatch(f"{_AFFIX}rank{_AFFIX}", word) for word in words_in(name))


def first_axis(first_name: str, second_name: str, *, strict: bool = True) -> Axis | None:
    """The axis of the first of two named lists, or None if their names do not settle it."""
    first, second = _axes_in(first_name), _axes_in(second_name)
    if len(first) == 1 and first == second:
        if not strict:
            return None
        raise InputError(_("The names put both offsets on the same axis. Call them row and col."))
    if len(first) == 1:
        return first[0]
    if len(second) == 1:
        return Axis.ROW if second[0] is Axis.COLUMN else Axis.COLUMN
    # A lone c may be just the third letter, so it counts only opposite an r.
    first, second = _initials_in(first_name), _initials_in(second_name)
    return first[0] if len(first) == len(second) == 1 and first != second else None


def first_axis_of_heading(heading: str) -> Axis | None:
    """The first axis in a heading that names both, such as `for dc, dr in`."""
    for axes in (_axes_in(heading), _initials_in(heading)):
        if len(axes) == len(Axis):
            return axes[0]
    return None

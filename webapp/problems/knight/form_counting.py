"""Whether the form counts from 0 or from 1, and how its fields change when that does.

A button switches, and then every field is rewritten so that it means what it did. Typing a 0 also
switches, since it shows how its author counts. Then only the text that the form itself wrote, for
a link or a click, is rewritten. To tell which that is, the form carries a copy of it.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from webapp.errors import InputError
from webapp.numbering import counting_from, current_base
from webapp.problems.knight.moves import shown_order
from webapp.problems.knight.order_text import read_order
from webapp.problems.knight.run import SQUARE_FIELDS, KnightRun
from webapp.runs.fields import spelled_squares, spellings_in

COUNTED_FIELDS = (*SQUARE_FIELDS, "order")
BUTTONS = {"base 0": 0, "base 1": 1}


class Counting(NamedTuple):
    base: int
    rewritten: dict[str, str]  # the new text of each field that a switch changes
    has_switched_itself: bool = False


def counting_of(fields: Mapping[str, str], order_is_from_zero: bool) -> Counting:
    before = {"0": 0, "1": 1}.get(fields.get("base", ""), current_base())
    if (chosen := BUTTONS.get(fields.get("edit", ""))) is not None:
        return Counting(chosen, recounted(fields, before, chosen))
    if before == 1 and (order_is_from_zero or _has_zero(fields)):
        own = {name: text for name, text in fields.items() if text == fields.get(f"wrote_{name}")}
        return Counting(0, recounted(own, 1, 0), has_switched_itself=True)
    return Counting(before, {})


def as_written_by_form(link: Mapping[str, str]) -> dict[str, str]:
    """If a link's squares have a 0, somebody wrote them by hand, so they stand as if typed."""
    texts = KnightRun.read({}).texts | dict(link)
    by_hand = [name for name in SQUARE_FIELDS if name in link] if _has_zero(link) else []
    base = 1 if by_hand else current_base()
    own = {name: texts[name] for name in COUNTED_FIELDS if name not in by_hand}
    own |= recounted(own, 1, base)
    return texts | own | {f"wrote_{name}": text for name, text in own.items()} | {"base": str(base)}


def _has_zero(fields: Mapping[str, str]) -> bool:
    return any(each.has_zero for each in spellings_in(fields, SQUARE_FIELDS))


def recounted(fields: Mapping[str, str], before: int, after: int) -> dict[str, str]:
    """Chess squares, pasted programs and text that cannot be read stay as they are."""
    texts = {}
    for name in SQUARE_FIELDS:
        with suppress(InputError):
            old = spelled_squares(fields.get(name, ""))
            was = 0 if any(each.has_zero for each in old) else before
            if (new := [each.shifted(after - was) for each in old]) != old:
                texts[name] = ";".join(map(str, new))
    order = fields.get("order", "")
    with suppress(InputError), counting_from(after):
        if (reading := read_order(order)).base not in (None, after):
            texts["order"] = shown_order(reading.order)
    return texts

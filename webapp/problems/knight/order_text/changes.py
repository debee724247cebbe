"""Noticing code that changes the table, so that the moves as written are not the moves as tried."""

import re

from webapp.errors import InputError
from webapp.language import _
from webapp.problems.knight.order_text.cleaning import NAME
from webapp.problems.knight.order_text.offsets import Table
from webapp.problems.knight.order_text.statements import ASSIGNMENT

REARRANGING = re.compile(
    r"\b(?:reversed?|q?sort|sorted|\w{0,12}shuffled?|flip(?:lr|ud)?|rotate|roll)\s*+\("
    r"|\.(?:rev|reverse|shuffle|sort_by\w*+|sortBy|sortedBy|OrderBy)\b|:: *+-1",
    re.IGNORECASE,
)
_NEGATING = re.compile(r"[=\[] *+- *+(?:[^\W\d]|[\[(])|\*=? *+-1\b|-1 *+\* ")


def check_unchanged(code: str, table: Table) -> None:
    names = {table.name, *table.halves}
    changed = table.length and any(found["name"] in names for found in ASSIGNMENT.finditer(code))
    if changed or any(_changes(statement, names) for statement in _statements(code, table)):
        raise changed_later()


def changed_later() -> InputError:
    return InputError(
        _("The code rearranges or changes the moves, and it is not run. Paste the final values.")
    )


def _statements(code: str, table: Table) -> list[str]:
    """The code's statements, with the word TABLE in place of the offsets and their line breaks."""
    ends = [0, *(end for _start, end in table.spans)]
    starts = [*(start for start, _end in table.spans), len(code)]
    between = [code[end:start] for end, start in zip(ends, starts, strict=True)]
    joined = re.sub(r"(?<=[(\[{,])\s++|(?<!\s)\s++(?=[)\]}])", "", " TABLE ".join(between))
    return re.split(r"[;\n]", joined)


def _changes(statement: str, names: set[str]) -> bool:
    if not (REARRANGING.search(statement) or _NEGATING.search(statement)):
        return False
    return "TABLE" in statement or not names.isdisjoint(re.findall(NAME, statement))

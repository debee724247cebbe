"""An order that has been read, and what its owner should be told about the reading."""

from typing import NamedTuple

from webapp.language import _, format_series, ngettext
from webapp.problems.knight.moves import shown_order


class Choice(NamedTuple):
    label: str
    order: str


class Question(NamedTuple):
    """Which offset is the row? The first choice is the one that was taken meanwhile."""

    text: str
    choices: tuple[Choice, Choice]
    assumption: str


class OrderReading(NamedTuple):
    order: str
    # The lines that hold the offsets. Digits, a diagram and compass points have none.
    lines: tuple[int, ...] = ()
    # Sentences: what the code around the table settled, and what it leaves in doubt.
    findings: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    question: Question | None = None
    from_program: bool = False
    base: int | None = None  # what its digits count from, if it was typed as digits

    @property
    def assumed(self) -> str | None:
        """What had to be assumed, if the text has more than one reading."""
        axes = [self.question.assumption] if self.question else []
        return " ".join([*axes, *self.doubts]) or None

    @property
    def account(self) -> str:
        """What was read, and from which lines."""
        if not self.lines:
            return ""
        origin = ngettext(
            "Read as {order} from line {lines}.",
            "Read as {order} from lines {lines}.",
            len(self.lines),
            order=shown_order(self.order),
            lines=format_series(_stretches(self.lines)),
        )
        return " ".join([origin, *self.findings])

    @property
    def caveat(self) -> str:
        if not self.from_program:
            return ""
        return _("Only the order was read. The run shown is a correct program's, not yours.")


def _stretches(lines: tuple[int, ...]) -> list[str]:
    """Write 3, 4, 5, 9 as 3–5 and 9."""
    held = set(lines)
    firsts = [line for line in lines if line - 1 not in held]
    lasts = [line for line in lines if line + 1 not in held]
    return [
        str(first) if first == last else f"{first}–{last}"
        for first, last in zip(firsts, lasts, strict=True)
    ]

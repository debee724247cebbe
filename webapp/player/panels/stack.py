"""The call stack as a table, with or without a program's variables."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.language import _
from webapp.listings.listing import Listing
from webapp.numbering import shown
from webapp.problems.problem import Problem
from webapp.search.moment import Moment
from webapp.search.position import Position

NOTCHES = 8  # that the stylesheet draws beside a call


class StackView(NamedTuple):
    headings: tuple[str, ...]
    # For each frame: its call, its cells, the notches of its loop done (or -1), and perhaps a
    # heading other than the call's number.
    rows: Sequence[tuple[int, tuple[object, ...], int] | tuple[int, tuple[object, ...], int, str]]
    has_variables: bool = False
    is_explicit: bool = False
    folded: int = 0  # outer frames that are left out
    variables: tuple[tuple[str, str], ...] = ()  # of the loop that works an explicit stack

    @property
    def list_column(self) -> int | None:
        """From 1. The sorted moves of Warnsdorff's rule need more room than a number."""
        return self.headings.index("moves") + 1 if "moves" in self.headings else None


def call_stack(problem: Problem, moment: Moment, folded: int = 0) -> StackView:
    """Each call, what it works on, and the choice that it has taken up last."""
    standing, rows = moment.standing, []
    ranks = [*standing.path[: moment.level], moment.latest_rank(moment.level)]
    for level, (subject, rank) in enumerate(zip(problem.subjects(standing), ranks, strict=False)):
        choice = "–" if rank is None else shown(standing.calls.choice(level, rank) + 1)
        notches = -1 if problem.width != NOTCHES else 0 if rank is None else rank + 1
        rows.append((level + 1, (subject, choice), notches))
    return StackView((_("Call"), *problem.stack_headings), rows[folded:], folded=folded)


def program_stack(listing: Listing, position: Position, line_index: int, folded: int) -> StackView:
    """Each call's own variables and the line at which it waits, or the array's entries."""
    frames = listing.frames(position, line_index)[folded:]
    names = [name for frame in frames[:1] for name, _value in frame.arguments + frame.locals]
    if listing.explicit_stack:
        rows = [
            (each.level + 1, _values(each.arguments), -1, str(shown(each.level + 1)))
            for each in frames
        ]
        return StackView(
            (_("Entry"), *names), rows, True, True, folded, listing.variables(position, line_index)
        )
    # A call's first argument says how deep it is, so that heads its row.
    rows = [
        (
            each.level + 1,
            (*_values(each.arguments[1:] + each.locals), each.line),
            -1,
            each.arguments[0][1],
        )
        for each in frames
    ]
    return StackView((*names, _("Line")), rows, True, False, folded)


def _values(variables: tuple[tuple[str, str], ...]) -> tuple[object, ...]:
    return tuple([value.strip("[]").replace(", ", ",") for _name, value in variables])

"""The call stack as a table, with or without a program's variables."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.language import _
from webapp.listings import Listing
from webapp.presenters import presenter_of
from webapp.search.position import Position

NOTCHES = 8  # that the stylesheet draws beside a call


class StackView(NamedTuple):
    headings: tuple[str, ...]
    # For each frame: its call, its cells, and the notches of its loop done (or -1).
    rows: Sequence[tuple[int, tuple[object, ...], int]]
    has_variables: bool = False
    is_explicit: bool = False
    folded: int = 0  # outer frames that are left out
    variables: tuple[tuple[str, str], ...] = ()  # of the loop that works an explicit stack


def call_stack(position: Position) -> StackView:
    """The Polish textbook's table of move number and move used, with each call's square."""
    presenter, calls, width = presenter_of(position.run), position.calls, position.problem.width
    ranks = [*position.path, position.tried - 1]
    choices = ranks
    if position.run.strategy == "warnsdorff":
        choices = [
            -1 if rank < 0 else calls.choice(level, rank) for level, rank in enumerate(ranks)
        ]
    rows = [
        (call, (subject, choice + 1 or "–"), rank + 1 if width == NOTCHES else -1)
        for call, (subject, choice, rank) in enumerate(
            zip(presenter.subjects(position), choices, ranks, strict=True), start=1
        )
    ]
    return StackView((_("Call"), *presenter.stack_headings()), rows)


def program_stack(listing: Listing, position: Position, line_index: int, folded: int) -> StackView:
    """Each call's own variables and the line at which it waits, or the array's entries."""
    frames = listing.frames(position, line_index)[folded:]
    names = [name for frame in frames[:1] for name, _value in frame.arguments + frame.locals]
    if listing.explicit_stack:
        rows = [(each.level + 1, _values(each.arguments), -1) for each in frames]
        return StackView(
            (_("Entry"), *names), rows, True, True, folded, listing.variables(position, line_index)
        )
    # A call's first argument is its own number, so that heads its row.
    rows = [
        (each.level + 1, (*_values(each.arguments[1:] + each.locals), each.line), -1)
        for each in frames
    ]
    return StackView((*names, _("Line")), rows, True, False, folded)


def _values(variables: tuple[tuple[str, str], ...]) -> tuple[object, ...]:
    return tuple([value for _name, value in variables])

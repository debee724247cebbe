"""Everything that one frame of a comparison shows, and its timeline."""

from typing import NamedTuple

from webapp.forecast.mistake import examine
from webapp.forecast.wording import reason_sentence
from webapp.language import N_, _, format_number, ngettext
from webapp.player.known import KnownTrace
from webapp.player.comparison import Comparison
from webapp.player.comparison_difference import Difference
from webapp.player.comparison_link import SUFFIXES, Pair, read_pair
from webapp.player.notes import no_such_step
from webapp.presenters import presenter_of
from webapp.presenters.board import BoardView
from webapp.runs.moves import RUSSIAN_ORDER
from webapp.search.position import Position
from webapp.views.diagram import Diagram, diagram_of
from webapp.views.timeline import Plot, timeline_of

EXAMPLE_PAIRS: dict[str, Pair] = {
    N_("Two orders"): read_pair({}),
    N_("On 8×8"): read_pair({"board": "8"}),
    N_("Two starts"): read_pair({"start2": "3,3"}),
    N_("Pruning"): read_pair({"order": RUSSIAN_ORDER, "strategy2": "pruned"}),
    N_("Warnsdorff’s rule"): read_pair({"board": "8", "strategy2": "warnsdorff"}),
}


class Side(NamedTuple):
    name: str  # "a" or "b"
    known: KnownTrace
    position: Position

    @property
    def board(self) -> BoardView:
        return presenter_of(self.known.run).board(self.position)

    @property
    def diagram(self) -> Diagram:
        return diagram_of(self.position)

    @property
    def outcome(self) -> str | None:
        """`solved`, `exhausted`, or `paused` at the last step of an unfinished recording."""
        if self.position.is_end:
            return "solved" if self.position.is_solved else "exhausted"
        is_last = self.position.step == self.known.last.step
        return "paused" if is_last and not self.known.status.is_recording else None


class Lane(NamedTuple):
    """One run's depth, on the timeline that both share."""

    name: str
    percent: float
    plot: Plot
    status: str


def sides_of(comparison: Comparison) -> list[Side]:
    return list(map(Side, SUFFIXES, comparison.traces, comparison.positions))


def lanes_of(comparison: Comparison) -> list[Lane]:
    lanes, last = [], comparison.last_step
    for name, known in zip(SUFFIXES, comparison.traces, strict=True):
        shown = timeline_of(known.status, (0, last) if known.last.step > last else None)
        percent = round(100 * shown.last / max(last, 1), 2)
        lanes.append(Lane(name, percent, shown.plot, known.status.name))
    return lanes


def note_of(comparison: Comparison, asked_step: int | None, wants_difference: bool) -> str:
    if comparison.difference:
        return difference_note(comparison.difference)
    if comparison.is_awaited and wants_difference:
        return _("Looking for the first difference…")
    if comparison.is_awaited:
        return _("Recording has not reached that step yet. This is the latest so far.")
    if asked_step is not None and asked_step > comparison.step:
        return no_such_step(asked_step, max(comparison.positions, key=lambda each: each.step))
    if comparison.step == 0 < comparison.last_step:
        return _("Press Play or →. Both searches go on by the same number of steps.")
    return ""


def difference_note(difference: Difference) -> str:
    shared = difference.shared_moves
    if difference.outcome == "none":
        return _("They never differ: both make the same placements and undos to the end.")
    if difference.outcome == "unknown":
        return _(
            "No difference was found in the first {number} placements and undos. Whether they"
            " differ later is not known.",
            number=format_number(shared),
        )
    first, second = difference.positions
    if first.run.start != second.run.start:
        return _("They differ from the outset, because they start on different squares.")
    sentences = [
        ngettext("They agree for {count} move.", "They agree for {count} moves.", shared)
        if shared
        else _("They differ at the first move."),
        _cause(first, second, shared),
    ]
    if first.step != second.step:
        sentences.append(
            _(
                "A is shown at its step {first}, and B at its step {second}.",
                first=format_number(first.step),
                second=format_number(second.step),
            )
        )
    return " ".join(sentences)


def _cause(first: Position, second: Position, shared_moves: int) -> str:
    """Why the two part, just after their last shared move."""
    for letter, one, other in [("A", first, second), ("B", second, first)]:
        has_moved = one.placements + one.undos > shared_moves
        if one.is_solved and not has_moved:
            return _("{run} has then covered its smaller board.", run=letter)
        if has_moved and (before := one.previous()) and before.is_cut:
            reason = reason_sentence(*examine(one.run, before.path)[1:])
            return _("{run} then sees that no tour can follow. {reason}", run=letter, reason=reason)
        if other.kind == "place" and other.target and not one.run.board.holds(other.target):
            return _(
                "Square {square} is not on the board of {run}.", square=other.target, run=letter
            )
    squares = {"first": first.target, "second": second.target}
    if "warnsdorff" in (first.run.strategy, second.run.strategy):
        return _(
            "Warnsdorff’s rule ranks squares by their onward moves, and ties by the order:"
            " A takes {first}, and B takes {second}.",
            **squares,
        )
    return _(
        "Both {first} and {second} are free: A’s order prefers {first}, and B’s {second}.",
        **squares,
    )

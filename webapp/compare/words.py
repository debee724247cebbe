"""Where two runs first differ, and why, in words."""

from webapp.compare.difference import Difference, knight_run
from webapp.language import _, format_number, ngettext
from webapp.problems.knight.sentences import why_cut
from webapp.search.position import Position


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
    if knight_run(first).start != knight_run(second).start:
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
        if one.is_solved and not has_moved and one.problem.deepest == other.problem.deepest:
            return _("{run} has then found its tour, but it is not closed.", run=letter)
        if one.is_solved and not has_moved:
            return _("{run} has then covered its smaller board.", run=letter)
        if has_moved and (before := one.previous()) and before.is_cut:
            reason = why_cut(knight_run(one), before)
            return _("{run} then sees that no tour can follow. {reason}", run=letter, reason=reason)
        if other.kind == "place" and other.target not in knight_run(one).squares:
            return _(
                "Square {square} is not on the board of {run}.", square=other.target, run=letter
            )
    squares = {"first": first.target, "second": second.target}
    if "warnsdorff" in (knight_run(first).strategy, knight_run(second).strategy):
        return _(
            "Warnsdorff’s rule ranks squares by their onward moves, and ties by the order:"
            " A takes {first}, and B takes {second}.",
            **squares,
        )
    return _(
        "Both {first} and {second} are free: A’s order prefers {first}, and B’s {second}.",
        **squares,
    )

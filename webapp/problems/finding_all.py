"""The words of a search that goes on after a solution. No call of it can be said to fail."""

from webapp.language import _, format_number
from webapp.search.position import Position


def sentence(position: Position) -> str | None:
    """None where the step is told as in a search for the first solution."""
    if not position.run.finds_all:
        return None
    facts = {"square": position.target, "number": format_number(position.solutions)}
    if position.is_exhausted and position.solutions:
        return _("Call 1 has tried all its choices, so every solution has been found.")
    if position.is_solution:
        return _(
            "{square} completes solution {number}. It is counted, and the search goes on.", **facts
        )
    if position.kind == "undo" and not position.is_exhausted:
        return _(
            "Every way on from {square} has been explored, so it is taken back, and call {call}"
            " resumes.",
            call=position.depth,
            **facts,
        )
    return None


def ending_in_words() -> str:
    """For a worksheet."""
    return _(
        "Count each solution, then take its last placement back and carry on. The search ends"
        " when call 1 has no choice left."
    )

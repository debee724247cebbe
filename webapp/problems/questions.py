"""Predict mode's words. These are the same for every problem, and each problem adds its own."""

from webapp.language import N_, _
from webapp.search.position import Position

SHARED = {
    "call": N_("Call {call} has failed. Which call resumes?"),
    "no-call": N_("No call waits there. Click a call on the stack."),
    "same-call": N_("Call {call} is the one that has just failed. It returns to its caller."),
    "too-far": N_(
        "That call is still waiting. A call returns to the one that made it, no further."
    ),
}


def fill(
    messages: dict[str, str],
    key: str,
    position: Position,
    rank: int | None = None,
    **more: object,
) -> str:
    calls, level = position.calls, position.level
    if rank is not None:
        more |= {"choice": calls.choice(level, rank) + 1, "square": calls.target(level, rank)}
    if key == "no-restart" and position.tried == 1:
        key = "no-restart-one"
    return _((SHARED | messages)[key], call=position.depth, tried=position.tried, **more)

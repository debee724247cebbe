"""Predict mode's words. These are the same for every problem, and each problem adds its own:

next, resume               the two questions, and with -none, the button for "there is none"
not-stuck, not-done        that button was wrong
out-of-reach               no choice leads to the square clicked
no-restart, -restart-one   the choice has been tried already
not-first, no-skipping     another choice comes first
cut, and each obstacle     the choice is refused
"""

from webapp.language import N_, _
from webapp.numbering import shown
from webapp.problems.problem import Problem
from webapp.search.position import Position

SHARED = {
    "call": N_("Call {call} has failed. Which call resumes?"),
    "no-call": N_("No call waits there. Pick a call on the stack."),
    "same-call": N_("Call {call} is the one that has just failed. It returns to its caller."),
    "too-far": N_(
        "That call is still waiting. A call returns to the one that made it, no further."
    ),
}
FINDING_ALL = {
    "call": N_("Call {call} has finished. Which call resumes?"),
    "same-call": N_("Call {call} is the one that has just finished. It returns to its caller."),
}


def quiz_text(problem: Problem, position: Position, key: str, rank: int | None = None) -> str:
    """A question, or why an answer is wrong. `rank` is of the choice that it is about."""
    calls, level = position.calls, position.level
    facts = {
        "call": position.depth,
        "row": shown(position.depth),
        "first": shown(1),
        "tried": shown(position.tried),
        "origin": problem.subjects(position)[-1],
    }
    if rank is not None:
        choice = shown(calls.choice(level, rank) + 1)
        facts |= {"choice": choice, "square": calls.target(level, rank)}
    if key == "no-restart" and position.tried == 1:
        key = "no-restart-one"
    shared = SHARED | FINDING_ALL if problem.run.finds_all else SHARED
    return _((shared | problem.questions)[key], **facts)

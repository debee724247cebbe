"""Predict mode's question about the next step."""

from typing import NamedTuple

from webapp.language import _
from webapp.problems.first_steps.recursion import Recursion

MOST_CHOICES = 3


class Quiz(NamedTuple):
    question: str
    choices: list[str]
    answer: str


def quiz_at(recursion: Recursion, step: int) -> Quiz | None:
    """The wrong choices are what the nearest steps of the same kind do, so they are plausible."""
    now, *later = recursion.instants[step:]
    if not later or not (question := recursion.questions.get(later[0].kind)):
        return None
    following = later[0]
    alike = [each for each in recursion.instants if recursion.questions.get(each.kind) == question]
    choices: set[str] = set()
    for each in sorted(alike, key=lambda each: abs(each.step - following.step)):
        if len(choices) < MOST_CHOICES:
            choices.add(recursion.outcome(each))
    if len(choices) == 1:
        return None
    acting = now.stack[-2 if now.kind == "return" else -1].call
    return Quiz(
        _(question, call=recursion.written(acting)),
        sorted(choices, key=lambda text: (len(text), text)),
        recursion.outcome(following),
    )

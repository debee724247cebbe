"""One step of a first recursion, and what a key or a click does there."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from webapp.language import _
from webapp.player.link import Action, Settings
from webapp.player.listed_scene import ListedScene
from webapp.problems.first_steps.listing import RECURSION_PROGRAMS, RecursionListing
from webapp.problems.first_steps.quiz import Quiz, quiz_at
from webapp.problems.first_steps.recursion import Recursion
from webapp.problems.first_steps.watching import Instant

# Those of the player's settings that mean something here.
SETTINGS = ("program", "predict", "score", "answered")


@dataclass(frozen=True, kw_only=True)
class RecursionScene(ListedScene):
    recursion: Recursion
    settings: Settings
    is_wrong: bool = False  # the answer that led here

    @classmethod
    def open(cls, recursion: Recursion, step: int | None, linked: Settings) -> Self:
        settings = Settings().but(**{name: getattr(linked, name) for name in SETTINGS})
        last = len(recursion.instants) - 1
        return cls(recursion=recursion, settings=settings, last=last).at_step(step)

    @property
    def instant(self) -> Instant:
        return self.recursion.instants[self.step]

    @property
    def listing(self) -> RecursionListing:
        """A language that only the searches have gives way to the default."""
        chosen = self.settings.program or ""
        return self.recursion.listing(chosen if chosen in RECURSION_PROGRAMS else "")

    @property
    def link(self) -> dict[str, str]:
        return self.settings.parameters | super().link

    @cached_property
    def quiz(self) -> Quiz | None:
        return quiz_at(self.recursion, self.step) if self.settings.predict else None

    def act(self, action: Action) -> Self:
        if action.to_program:
            return replace(self, settings=self.settings.but(program=action.to_program))
        if action.call and action.call <= len(self.instant.stack):
            return self.jumped_to(self.at_step(self.instant.stack[action.call - 1].call.began))
        if self.quiz and action.answer:
            return self._judged(self.quiz, action.answer.choice)
        if self.quiz and action.go == "forward" and action.times == 1:
            note = _("The previous answer was “{answer}”.", answer=self.quiz.answer)
            return replace(self._answered(is_right=None).walked(+1), note=note)
        return super().act(action)

    def _judged(self, quiz: Quiz, choice: int | None) -> Self:
        if choice == quiz.choices.index(quiz.answer) + 1:
            return replace(self._answered(is_right=True).walked(+1), note=_("Right."))
        note = _("Not quite. Read on from the line at which that call stands.")
        return replace(self._answered(is_right=False), note=note, is_wrong=True)

    def _answered(self, is_right: bool | None) -> Self:
        return replace(self, settings=self.settings.after_answer(str(self.step), is_right))

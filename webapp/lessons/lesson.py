"""What a lesson is, once its file has been read."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from webapp.language import current_language

Text = TypeVar("Text")


@dataclass(frozen=True)
class Translated(Generic[Text]):
    by_language: dict[str, Text]

    @property
    def language(self) -> str:
        """The reader's if there is a version in it, else English, else the first written."""
        preferred = (current_language.get(), "en", *self.by_language)
        return next(language for language in preferred if language in self.by_language)

    @property
    def text(self) -> Text:
        return self.by_language[self.language]


@dataclass(frozen=True)
class CardQuestion:
    asked: Translated[str]
    answer: Translated[str]
    choices: Translated[list[str]] | None = None
    correct: int | None = None  # which choice, from 1


@dataclass(frozen=True)
class Stop:
    page: str
    parameters: dict[str, str]
    text: Translated[str]
    question: CardQuestion | None
    walk: int  # steps that Next takes in the player before it leaves for the next stop
    offline: Translated[str] | None = None  # the text for a saved file, if that must differ

    @property
    def beats(self) -> int:
        """A beat is one press of a clicker: the arrival, the answer, and each step walked."""
        return 1 + bool(self.question) + self.walk

    def steps_walked(self, beat: int) -> int:
        return min(max(0, beat - bool(self.question)), self.walk)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: Translated[str]
    summary: Translated[str] | None
    stops: list[Stop]
    closing: Translated[str] | None  # what it has shown

    def beats_at(self, number: int) -> int:
        """The last stop has one beat more, which is the closing card."""
        return self.stops[number - 1].beats + (number == len(self.stops))

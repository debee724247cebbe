"""The card that follows a student through the player while a lesson is open."""

from dataclasses import dataclass
from typing import cast

from flask import current_app

from webapp.errors import InputError
from webapp.lessons.lesson import Lesson, Stop
from webapp.lessons.library import Library
from webapp.pages.address import Address
from webapp.pages.context import kept
from webapp.player.link import PAGES


def library() -> Library:
    return cast(Library, current_app.extensions["lessons"])


def stop_address(lesson: Lesson, number: int, beat: int = 0) -> Address:
    stop = lesson.stops[number - 1]
    place = {"lesson": lesson.name, "stop": number, "beat": beat or None, "chose": None}
    walked = stop.steps_walked(beat)
    walk = {"go": "forward", "times": walked} if walked else {}
    return Address(PAGES[stop.page], {**stop.parameters, **walk, **place})


@dataclass
class LessonCard:
    lesson: Lesson
    number: int
    beat: int
    chose: int | None

    @property
    def stop(self) -> Stop:
        return self.lesson.stops[self.number - 1]

    @property
    def is_answered(self) -> bool:
        return self.beat > 0

    def link(self, number: int, beat: int = 0) -> Address:
        return stop_address(self.lesson, number, beat)

    @property
    def previous(self) -> Address | None:
        if self.beat:
            return self.link(self.number, self.beat - 1)
        if self.number == 1:
            return None
        return self.link(self.number - 1, self.lesson.stops[self.number - 2].beats - 1)

    @property
    def next(self) -> Address | None:
        if self.beat + 1 < self.stop.beats:
            return self.link(self.number, self.beat + 1)
        return self.link(self.number + 1) if self.number < len(self.lesson.stops) else None


def lesson_card() -> LessonCard | None:
    """A link into a lesson that this server lacks is still a good link into the player."""
    seen = kept()
    try:
        lesson = library().find(seen.lesson) if seen.lesson else None
    except InputError:  # The teacher is in the middle of an edit.
        lesson = None
    if lesson is None:
        return None
    number = min(max(seen.stop or 1, 1), len(lesson.stops))
    beat = max(seen.beat or 0, int(seen.chose is not None))
    return LessonCard(lesson, number, min(beat, lesson.stops[number - 1].beats - 1), seen.chose)

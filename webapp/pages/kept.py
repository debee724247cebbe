"""The parameters that follow the reader from page to page."""

from typing import Annotated

from pydantic import PlainValidator

from webapp.language import LANGUAGES
from webapp.runs.fields import read_choice
from webapp.runs.form import Form, OptionalNumber, one_of

MODES = ("lecture", "embed")
NO_LESSON = dict.fromkeys(("lesson", "stop", "beat", "chose", "base_after"))


def _read_base(text: str) -> str | None:
    """Counting from 1 goes without saying."""
    return "0" if read_choice(text, ("0", "1")) == "0" else None


class KeptParameters(Form, frozen=True):
    lang: Annotated[str | None, one_of(tuple(LANGUAGES))] = None
    base: Annotated[str | None, PlainValidator(_read_base)] = None
    mode: Annotated[str | None, one_of(MODES)] = None
    lesson: str | None = None
    stop: OptionalNumber = None
    beat: OptionalNumber = None
    chose: OptionalNumber = None
    # A lesson's stop sets `base`, so the reader's own waits here until they leave.
    base_after: Annotated[str | None, PlainValidator(_read_base)] = None

    @property
    def own_base(self) -> str | None:
        return self.base_after if self.lesson else self.base

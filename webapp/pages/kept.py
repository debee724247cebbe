"""The parameters that follow the reader from page to page."""

from typing import Annotated

from webapp.language import LANGUAGES
from webapp.runs.form import Form, OptionalNumber, one_of

MODES = ("lecture", "embed")


class KeptParameters(Form, frozen=True):
    lang: Annotated[str | None, one_of(tuple(LANGUAGES))] = None
    base: Annotated[str | None, one_of(("0", "1"))] = None
    mode: Annotated[str | None, one_of(MODES)] = None
    lesson: str | None = None
    stop: OptionalNumber = None
    beat: OptionalNumber = None
    chose: OptionalNumber = None

"""What a link says besides its run: the moment shown, and how. The URL is the whole state."""

from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator

from webapp.errors import InputError
from webapp.language import LANGUAGES, _
from webapp.limits import LIMITS
from webapp.listings import PROGRAMS
from webapp.player.place import Place
from webapp.runs.fields import check_range, read_choice, read_number, read_square, read_step
from webapp.runs.form import Form, Number, OptionalNumber, Switch, one_of
from webapp.runs.moves import Square
from webapp.trace.jumps import JUMPS

PANELS = ("diagram", "stack", "listing", "explicit", "tree", "forecast")
UNITS = ("move", "try", "line")
MODES = ("lecture", "embed")
PAGES = ("/tour", "/queens", "/compare", "/stack")  # that have a player
STEPS = {"forward": +1, "back": -1}
GOES = (*STEPS, *JUMPS, *(f"{jump}-back" for jump in JUMPS), "taken-back", "placed")


class Score(NamedTuple):
    right: int = 0
    asked: int = 0


class Answer(NamedTuple):
    """What was clicked in predict mode. With nothing, the answer is that nothing is left to try."""

    square: Square | None = None
    choice: int | None = None
    call: int | None = None


def read_panels(text: str) -> tuple[str, ...]:
    chosen = {read_choice(name, (*PANELS, "none")) for name in text.replace(",", " ").split()}
    return tuple(panel for panel in PANELS if panel in chosen)


def read_zoom(text: str) -> tuple[int, int]:
    first, _dash, last = text.partition("-")
    zoom = read_number(first), read_number(last)
    check_range(zoom[0] + 1, zoom[1])
    return zoom


def read_unfolded(text: str) -> tuple[Place, ...]:
    return tuple(Place.read(node) for node in text.split(",")[-LIMITS.unfolded_nodes :])


def read_score(text: str) -> Score:
    right, _dash, asked = text.partition("-")
    return Score(read_number(right), read_number(asked))


def read_answer(text: str) -> Answer:
    if text == "none":
        return Answer()
    return (
        Answer(square=read_square(text, None)) if "," in text else Answer(choice=read_number(text))
    )


def read_times(text: str) -> int:
    if (times := read_number(text)) > LIMITS.steps_at_once:
        raise InputError(_("At most {most} can be stepped at once.", most=LIMITS.steps_at_once))
    return times


class Moment(Form, frozen=True):
    step: Annotated[int | None, PlainValidator(read_step)] = 0  # None is the end
    at: Annotated[Place | None, PlainValidator(Place.read)] = None  # overrides a step's number
    line: OptionalNumber = None  # which of the step's lines, from 1
    asks: Annotated[str | None, one_of(("next", "call"))] = None  # a later question at this step
    missed: Switch = False  # that question has had a wrong answer


class Settings(Form, frozen=True):
    by: Annotated[str, one_of(UNITS)] = "move"
    program: Annotated[str | None, one_of(tuple(PROGRAMS))] = None
    show: Annotated[tuple[str, ...] | None, PlainValidator(read_panels)] = None
    limit: Number = 0  # placements to record, when more than usual are wanted
    zoom: Annotated[tuple[int, int] | None, PlainValidator(read_zoom)] = None
    unfolded: Annotated[tuple[Place, ...], PlainValidator(read_unfolded)] = ()
    predict: Switch = False
    score: Annotated[Score, PlainValidator(read_score)] = Score()

    @cached_property
    def parameters(self) -> dict[str, str]:
        """The names and values that give these settings again. Defaults are left out."""
        values = {
            "by": self.by != "move" and self.by,
            "program": self.program,
            "show": self.show is not None and (",".join(self.show) or "none"),
            "limit": self.limit,
            "zoom": self.zoom and "-".join(map(str, self.zoom)),
            "unfolded": ",".join(map(str, self.unfolded)),
            "predict": self.predict and "on",
            "score": self.predict and self.score.asked and "-".join(map(str, self.score)),
        }
        return {name: str(value) for name, value in values.items() if value}

    @property
    def lasting(self) -> dict[str, str]:
        """How the reader likes to watch, which carries over from one run to the next."""
        of_this_run = ("limit", "zoom", "unfolded", "score")
        return {name: text for name, text in self.parameters.items() if name not in of_this_run}

    def but(self, **changes: Any) -> "Settings":
        # model_copy would carry the cached parameters along.
        kept = {name: getattr(self, name) for name in type(self).model_fields}
        return Settings.model_construct(None, **kept | changes)


class KeptParameters(Form, frozen=True):
    """What follows the reader from page to page."""

    lang: Annotated[str | None, one_of(tuple(LANGUAGES))] = None
    mode: Annotated[str | None, one_of(MODES)] = None
    lesson: str | None = None
    stop: OptionalNumber = None
    beat: OptionalNumber = None
    chose: OptionalNumber = None


class Action(Form, frozen=True):
    """What to do from the link's moment. The link that results no longer holds it."""

    go: Annotated[str | None, one_of(GOES)] = None
    times: Annotated[int, PlainValidator(read_times)] = 1
    square: Annotated[Square | None, PlainValidator(lambda text: read_square(text, None))] = None
    call: OptionalNumber = None  # go to where this call, from 1, began
    answer: Annotated[Answer | None, PlainValidator(read_answer)] = None
    toggle: Annotated[str | None, one_of(PANELS)] = None
    unfold: Annotated[Place | None, PlainValidator(Place.read)] = None
    scale: Annotated[str | None, one_of(("in", "out", "all", "here"))] = None

"""Typed fields into a model, with a message for every field that is wrong."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, PlainValidator, ValidationError

from webapp.errors import InputError
from webapp.runs.fields import read_choice, read_number


def one_of(choices: tuple[str, ...]) -> PlainValidator:
    return PlainValidator(lambda text: read_choice(text, choices))


Number = Annotated[int, PlainValidator(read_number)]
Switch = Annotated[bool, PlainValidator(lambda text: read_choice(text, ("on", "off")) == "on")]
OptionalNumber = Annotated[int | None, PlainValidator(read_number)]


def without_blanks(typed: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in typed.items() if text.strip()}


class FieldErrors(InputError):  # noqa: N818 (there are several)
    def __init__(self, messages: dict[str, str]) -> None:
        super().__init__(" ".join(f"{field}: {text}" for field, text in messages.items()))
        self.messages = messages


class TypedText(NamedTuple):
    """A validator's context, for a field whose reading depends on how the others were typed."""

    fields: Mapping[str, str]
    base: int


class Form(BaseModel, frozen=True, defer_build=True):
    @classmethod
    def read(cls, typed: Mapping[str, str]) -> Self:
        """A field that is missing or blank gets its default."""
        return cls.read_as_typed(without_blanks(typed))

    @classmethod
    def read_as_typed(cls, typed: Mapping[str, str], base: int = 1) -> Self:
        """Only a missing field gets its default. `base` is what the typed squares count from."""
        try:
            return cls.model_validate(dict(typed), context=TypedText(typed, base))
        except ValidationError as failure:
            messages = {str(each["loc"][0]): str(each["ctx"]["error"]) for each in failure.errors()}
            raise FieldErrors(messages) from None

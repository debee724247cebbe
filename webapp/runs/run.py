"""A run: everything that determines a trace. Each problem says which parameters its runs have."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Self

from webapp.errors import InputError
from webapp.language import _
from webapp.runs.form import Form, one_of
from webapp.runs.squares import Square

Find = Annotated[str, one_of(("first", "all"))]


class Run(Form, frozen=True):
    problem: ClassVar[str]  # its name in links and commands

    @property
    @abstractmethod
    def parameters(self) -> dict[str, str]:
        """The public names and values that give this run again."""

    @property
    def texts(self) -> dict[str, str]:
        """Every field as a form shows it, even one that has its default."""
        return {name: str(getattr(self, name)) for name in type(self).model_fields}

    @cached_property
    def finds_all(self) -> bool:
        """Does the search go on after a solution?"""
        return self.parameters.get("find") == "all"

    @property
    def holes(self) -> tuple[Square, ...]:
        """The squares of its rectangle that are no part of the board."""
        return ()

    @cached_property
    def name(self) -> str:
        return " ".join(self.parameters.values())

    def __eq__(self, other: object) -> bool:
        # A run is the key of many caches, and pydantic's general comparison is slow.
        return isinstance(other, Run) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def but(self, **changes: object) -> Self:
        return self.read(self.parameters | {name: str(value) for name, value in changes.items()})

    @classmethod
    def assumption(cls, typed: Mapping[str, str]) -> str | None:
        """What had to be assumed in order to read this text, if it had two readings."""
        return None

    @classmethod
    def remarks(cls, typed: Mapping[str, str]) -> list[str]:
        """All that whoever typed this should be told about how it was read."""
        return []


def first_solutions_only() -> InputError:
    return InputError(_("This is only for a search that stops at its first solution."))


class UnreadableRunError(InputError):
    """A link's run has a mistake in it, which the reader can correct in the form."""

    def __init__(self, typed: Mapping[str, str]) -> None:
        self.typed = typed

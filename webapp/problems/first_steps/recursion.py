"""What a first recursion supplies: a listing, a picture and words. The rest comes of running it."""

from abc import abstractmethod
from functools import cached_property, lru_cache
from typing import ClassVar

from webapp.language import N_, _, current_language
from webapp.listings.source import LabelledSource
from webapp.problems.first_steps.listing import RECURSION_PROGRAMS, RecursionListing
from webapp.problems.first_steps.run import SizedRun, SizeForm
from webapp.problems.first_steps.watching import Instant, Invocation, OpenCall, watch
from webapp.problems.playable import Playable
from webapp.runs.fields import read_choice


class Recursion(Playable):
    form_type = SizeForm
    name: ClassVar[str]  # untranslated, for a link to it
    function: ClassVar[str]  # in its listing
    shown_variables: ClassVar[tuple[str, ...]]  # on the stack
    loop_variables: ClassVar[tuple[str, ...]] = ()  # In C and Java they end with their loop.
    step_labels: ClassVar[tuple[str, ...]] = ()  # of the lines that are steps of their own
    marks_repeats: ClassVar[bool] = False  # in the tree
    # Predict mode's untranslated questions, by the kind of step that comes next.
    questions: ClassVar[dict[str, str]] = {
        "call": N_("Which call does {call} make now?"),
        "return": N_("What does {call} return?"),
    }

    def __init__(self, run: SizedRun) -> None:
        self.run = run

    @property
    def title(self) -> str:
        return f"{_(self.name)}, n = {self.run.n}"

    def listing(self, program: str) -> RecursionListing:
        chosen = read_choice(program or RECURSION_PROGRAMS[0], RECURSION_PROGRAMS)
        return _listing(self.run, chosen, current_language.get())

    def variables(self, open_call: OpenCall, program: str) -> dict[str, object]:
        """Those that a call has in this language."""
        has_left_loop = program != "python" and open_call.label == "last"
        ended = self.loop_variables if has_left_loop else ()
        return {name: value for name, value in open_call.variables.items() if name not in ended}

    @property
    def arguments(self) -> tuple[object, ...]:
        """Of the first call."""
        return (self.run.n,)

    @cached_property
    def instants(self) -> list[Instant]:
        python = self.listing("python")
        source = LabelledSource(python.source, python.numbers)
        return watch(source, self.function, self.arguments, self.step_labels)

    @cached_property
    def calls(self) -> list[Invocation]:
        """In the order in which they begin."""
        return [instant.call for instant in self.instants if instant.kind == "call"]

    @property
    def result(self) -> int | None:
        """None if the stack overflows."""
        return self.calls[0].value

    def calls_until(self, step: int) -> list[Invocation]:
        return [call for call in self.calls if call.began <= step]

    def written(self, call: Invocation) -> str:
        """A call as a sentence names it."""
        arguments = ",\N{NO-BREAK SPACE}".join(map(as_text, call.arguments.values()))
        return f"{self.function}({arguments})"

    def label(self, call: Invocation) -> str:
        """A call in the tree, in about six characters."""
        return self.written(call)

    def outcome(self, instant: Instant) -> str:
        """A step as the answer to its question."""
        return self.written(instant.call) if instant.kind == "call" else as_text(instant.call.value)

    @abstractmethod
    def sentence(self, instant: Instant) -> str:
        """What the step did, and why."""

    @abstractmethod
    def picture(self, instant: Instant) -> object:
        """What templates/first_steps/PROBLEM.html draws."""


@lru_cache(maxsize=64)
def _listing(run: SizedRun, program: str, _language: str) -> RecursionListing:
    return RecursionListing(run, program)


def as_text(value: object) -> str:
    """A variable's value. A list of letters is written as one word, in brackets."""
    return f"[{''.join(value)}]" if isinstance(value, list) else str(value).replace("-", "−")

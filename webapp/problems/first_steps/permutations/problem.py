"""The permutations' words, and their picture: the letters chosen, and the words found."""

from string import ascii_uppercase
from typing import NamedTuple

from webapp.language import N_, _
from webapp.problems.first_steps.permutations.run import PermutationsRun
from webapp.problems.first_steps.recursion import Recursion
from webapp.problems.first_steps.watching import Instant, Invocation


class Letters(NamedTuple):
    letters: str
    chosen: str
    taken_back: str | None  # in this step
    found: list[str]


class Permutations(Recursion):
    run_type = PermutationsRun
    name = N_("Permutations")
    function = "permute"
    shown_variables = ("letter", "count")
    loop_variables = ("letter",)
    step_labels = ("choose", "unchoose")
    # A call follows from the choice before it, so there is nothing to ask about it.
    questions = {  # noqa: RUF012 (it is a class variable of Recursion)
        "choose": N_("Which letter does {call} choose now?"),
        "unchoose": N_("Which letter is taken back now?"),
        "return": Recursion.questions["return"],
    }

    @property
    def arguments(self) -> tuple[object, ...]:
        return (self.run.n, [])

    def label(self, call: Invocation) -> str:
        return "".join(call.arguments["chosen"]) or "[ ]"

    def outcome(self, instant: Instant) -> str:
        if instant.kind in self.step_labels:
            return str(instant.variables["letter"])
        return super().outcome(instant)

    def sentence(self, instant: Instant) -> str:
        call = instant.call
        facts = instant.variables | {"word": self.label(call), "value": call.value}
        if instant.kind == "choose":
            return _("Choose: {letter} is free, so it takes the next place.", **facts)
        if instant.kind == "unchoose":
            return _("Unchoose: {letter} is taken back, and its place is empty again.", **facts)
        if instant.kind == "call" and call.is_base_case:
            return _("Every place is filled: {word} is found. This is the base case.", **facts)
        if instant.step == 0:
            return _("In how many orders can the letters stand? Each call fills one place.")
        if instant.kind == "call":
            return _("Explore: a new call looks for every way to go on from {word}.", **facts)
        if call.is_base_case:
            return _("{word} is one permutation, so the call returns 1.", **facts)
        return _(
            "No letter is left to try in this place. The call returns how many permutations it"
            " found: {value}.",
            **facts,
        )

    def picture(self, instant: Instant) -> Letters:
        return Letters(
            ascii_uppercase[: self.run.n],
            "".join(instant.variables["chosen"]),
            instant.variables["letter"] if instant.kind == "unchoose" else None,
            [self.label(call) for call in self.calls_until(instant.step) if call.is_base_case],
        )

"""What can be chosen about a first recursion: its `n`."""

from typing import ClassVar

from pydantic import field_validator

from webapp.errors import InputError
from webapp.language import N_, _
from webapp.runs.fields import read_number, tidy
from webapp.runs.run import Run
from webapp.runs.run_form import RunForm


class SizedRun(Run, frozen=True):
    least: ClassVar[int] = 0
    most: ClassVar[int]

    n: int

    @field_validator("n", mode="plain")
    @classmethod
    def _read_n(cls, text: str) -> int:
        typed = tidy(text)
        try:
            if cls.least <= (n := read_number(typed)) <= cls.most:
                return n
        except InputError:
            pass
        raise InputError(
            _("Give a whole number from {least} to {most}.", least=cls.least, most=cls.most)
        )

    @property
    def parameters(self) -> dict[str, str]:
        return {"problem": self.problem, "n": str(self.n)}


class SizeForm(RunForm):
    template = "first_steps/form.html"
    names = ("n",)
    submit = N_("Show the calls")

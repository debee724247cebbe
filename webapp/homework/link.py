"""What the homework's links and commands say."""

from typing import Annotated

from pydantic import PlainValidator

from webapp.errors import InputError
from webapp.language import _
from webapp.limits import LIMITS
from webapp.runs.fields import read_number
from webapp.runs.form import Form


def _read_seed(text: str) -> int:
    if (seed := read_number(text)) >= 10**LIMITS.seed_digits:
        raise InputError(_("A seed has at most {most} digits.", most=LIMITS.seed_digits))
    return seed


def _read_student(text: str) -> int:
    if not 1 <= (number := read_number(text)) <= LIMITS.students:
        raise InputError(_("Homework has 1 to {most} variants.", most=LIMITS.students))
    return number


Seed = Annotated[int, PlainValidator(_read_seed)]
Student = Annotated[int, PlainValidator(_read_student)]


class ClassLink(Form, frozen=True):
    students: Student = 30
    seed: Seed = 1


class VariantLink(Form, frozen=True):
    seed: Seed = 1
    variant: Student = 1

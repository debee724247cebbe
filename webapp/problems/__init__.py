"""The problems, one folder each. Code outside asks a problem what it can do, never for its name."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import PlainValidator

from webapp.problems.knight.problem import KnightProblem
from webapp.problems.problem import Problem
from webapp.problems.queens.problem import QueensProblem
from webapp.runs.fields import read_choice
from webapp.runs.form import Form
from webapp.runs.run import Run

# The first is the default.
PROBLEMS: dict[str, type[Problem]] = {
    kind.run_type.problem: kind for kind in (KnightProblem, QueensProblem)
}


class _Named(Form, frozen=True):
    problem: Annotated[str, PlainValidator(lambda text: read_choice(text, PROBLEMS))] = next(
        iter(PROBLEMS)
    )


def kind_of_problem(typed: Mapping[str, str]) -> type[Problem]:
    return PROBLEMS[_Named.read(typed).problem]


def read_run(typed: Mapping[str, str]) -> Run:
    return kind_of_problem(typed).run_type.read(typed)


def read_run_on_page(page: str, typed: Mapping[str, str]) -> Run:
    """A problem that has a page of its own, such as /queens, need not be named there."""
    name = page.removeprefix("/")
    return read_run({**typed, "problem": name} if name in PROBLEMS else typed)


def problem_of(run: Run) -> Problem:
    return PROBLEMS[run.problem](run)

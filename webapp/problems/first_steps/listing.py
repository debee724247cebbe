"""A first recursion in one language. Only the Python is run, and the others follow its labels."""

from pathlib import Path

from webapp.listings.catalogue import PROGRAMS
from webapp.listings.source import highlighted_rows, write_source
from webapp.problems.first_steps.run import SizedRun
from webapp.problems.first_steps.watching import BASE_RETURN, BASE_TEST

RECURSION_PROGRAMS = ("python", "c", "java")  # The first is the default.


class RecursionListing:
    def __init__(self, run: SizedRun, program: str) -> None:
        kind = PROGRAMS[program]
        self.program, self.filename = program, kind.filename(run.problem)
        template = Path(__file__).parent / run.problem / f"listing.{kind.suffix}.jinja"
        self.source, self.numbers = source = write_source(template, run)
        self.routine = source.routine
        self.base_case = range(self.numbers.get(BASE_TEST, 0), self.numbers.get(BASE_RETURN, 0) + 1)
        lines = self.source.splitlines()
        self.width = max(len(lines[number - 1]) for number in self.routine)
        self.rows = highlighted_rows(self.source, self.filename)

"""Which programs there are, and for which problems."""

from typing import NamedTuple

from webapp.language import N_
from webapp.listings.explicit import CppWalk, SchemeWalk
from webapp.listings.recursive import PascalWalk, PythonWalk
from webapp.listings.walk import Walk
from webapp.runs.run import Run


class Program(NamedTuple):
    title: str
    suffix: str  # of its file, which also picks its highlighting
    walk: type[Walk]
    templates: dict[str, str]  # by problem


PROGRAMS = {
    "python": Program("Python", "py", PythonWalk, {"knight": "knight.py", "queens": "queens.py"}),
    "pascal": Program(
        "Pascal", "pas", PascalWalk, {"knight": "knight.pas", "queens": "queens.pas"}
    ),
    "cpp": Program("C++", "cpp", CppWalk, {"knight": "knight.cpp"}),
    "scheme": Program(
        N_("Scheme"), "txt", SchemeWalk, {"knight": "scheme.txt", "queens": "scheme.txt"}
    ),
}


def programs_for(run: Run) -> tuple[str, ...]:
    """The programs that solve this run's problem. The first is the default."""
    return tuple(name for name, program in PROGRAMS.items() if run.problem in program.templates)

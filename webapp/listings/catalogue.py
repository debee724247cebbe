"""The kinds of program that there are. Each problem has its own text for some of them."""

from pathlib import Path
from typing import NamedTuple

from webapp.language import N_
from webapp.listings.braces import CWalk, JavaWalk
from webapp.listings.explicit import CppWalk, LoopWalk
from webapp.listings.recursive import PascalWalk, PseudocodeWalk, PythonWalk
from webapp.listings.walk import Walk


class ProgramKind(NamedTuple):
    title: str
    suffix: str  # of its file, which also picks its highlighting
    walk: type[Walk]

    def filename(self, problem: str) -> str:
        """Java's file bears the name of its class."""
        return f"{problem.capitalize() if self.suffix == 'java' else problem}.{self.suffix}"


PROGRAMS = {
    "python": ProgramKind("Python", "py", PythonWalk),
    "pascal": ProgramKind("Pascal", "pas", PascalWalk),
    "c": ProgramKind("C", "c", CWalk),
    "java": ProgramKind("Java", "java", JavaWalk),
    "cpp": ProgramKind("C++", "cpp", CppWalk),
    "scheme": ProgramKind(N_("Pseudocode"), "txt", PseudocodeWalk),
    "loop": ProgramKind(N_("Pseudocode"), "txt", LoopWalk),  # shown only beside the recursive one
}
GENERAL_SCHEME = Path(__file__).with_name("programs") / "scheme.txt.jinja"
GENERAL_LOOP = GENERAL_SCHEME.with_name("loop.txt.jinja")
MEANINGS_FOR_ALL = {
    "report": N_("Print this solution, and count it."),
    "succeed": N_("A solution does not end this search."),
    "last": N_("Every way on from here has been explored."),
}

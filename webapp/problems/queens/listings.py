"""The queens' programs: their files, their variables, and the general scheme's meaning."""

from pathlib import Path

from webapp.language import N_
from webapp.listings.catalogue import GENERAL_SCHEME
from webapp.listings.listing import Programs
from webapp.listings.variables import Naming

FOLDER = Path(__file__).with_name("programs")
QUEENS_PROGRAMS = Programs(
    templates={
        "python": FOLDER / "queens.py.jinja",
        "pascal": FOLDER / "queens.pas.jinja",
        "c": FOLDER / "queens.c.jinja",
        "java": FOLDER / "queens.java.jinja",
        "scheme": GENERAL_SCHEME,
    },
    naming=Naming(
        of_call=lambda _calls, level: {"row": level + 1},
        of_try=lambda _calls, _level, rank: {"col": rank + 1},
        try_names=("col",),
        obstacles=("attacked",),
    ),
    meanings={
        "first": N_("A call begins. It looks after the first row that has no queen."),
        "complete": N_("Does every row have its queen?"),
        "succeed": N_("Every row has a queen, and none attacks another."),
        "next": N_("Take the next square of the row, from the left."),
        "allowed": N_("Is the square safe from every queen above it?"),
        "place": N_("Put a queen on the square, and remember its column."),
        "recurse": N_("A new call fills the rows below, and this one waits for its answer."),
        "check": N_("Did that call fill them all?"),
        "pass-back": N_("Keep the queen, and pass the good news on."),
        "undo": N_("Take the last queen off the board."),
        "last": N_("No square of this row leads to a solution."),
    },
)

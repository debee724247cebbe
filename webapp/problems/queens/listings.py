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
        "scheme": GENERAL_SCHEME,
    },
    naming=Naming(
        of_call=lambda _calls, level: {"row": level + 1},
        of_try=lambda _calls, _level, rank: {"col": rank + 1},
        try_names=("col",),
        obstacles=("attacked",),
    ),
    meanings={
        "first": N_("The board is empty, and the first queen belongs in row 1."),
        "incomplete": N_("Is any row still without a queen?"),
        "any-left": N_("Is any square of this row still untried?"),
        "next": N_("Take the next square of the row, from the left."),
        "admissible": N_("Is the square safe from every queen above it?"),
        "push": N_("Put a queen on the square, and remember its column."),
        "advance": N_("Go down to the next row, where every square is untried."),
        "empty": N_("Is this the first row?"),
        "fail": N_("Every square of the first row has failed, so the queens cannot be placed."),
        "pop": N_("Take the last queen off the board."),
        "resume": N_("Go back to that queen's row, with the squares to its right still to try."),
        "succeed": N_("The stack holds a queen for every row, and none attacks another."),
    },
)

"""The knight's programs: their files, their variables, and the general scheme's meaning."""

from pathlib import Path

from webapp.language import N_
from webapp.listings.catalogue import GENERAL_SCHEME
from webapp.listings.listing import Programs
from webapp.listings.variables import Naming, Variables
from webapp.problems.knight.run import KnightRun
from webapp.search.calls import Calls

FOLDER = Path(__file__).with_name("programs")
TEMPLATES = {
    "python": FOLDER / "knight.py.jinja",
    "pascal": FOLDER / "knight.pas.jinja",
    "cpp": FOLDER / "knight.cpp.jinja",
    "scheme": GENERAL_SCHEME,
}
MEANINGS = {
    "first": N_("The knight stands on its start square, and has made no move."),
    "incomplete": N_("Is any square still free?"),
    "any-left": N_("Is any of the eight moves from this square still untried?"),
    "next": N_("Take the next move in the order."),
    "admissible": N_("Does the move land on the board, on a free square?"),
    "push": N_("Remember this square and the move, and number the new square."),
    "advance": N_("The knight is on the new square, with all eight moves untried."),
    "empty": N_("Is the knight on its start square?"),
    "fail": N_("Every move from the start has failed, so no tour begins there."),
    "pop": N_("Take the last move back, and free its square."),
    "resume": N_("The knight is on the square before, with its later moves still to try."),
    "succeed": N_("The moves on the stack are a tour."),
}
STRATEGY_MEANINGS = {
    "warnsdorff": {"next": N_("Take the untried move that leaves the fewest moves onward.")},
    "pruned": {"any-left": N_("Is any move still untried? A hopeless position counts as none.")},
}
CLOSED_MEANINGS = {
    "incomplete": N_("Is any square still free, or is the last one not a move from the start?"),
    "fail": N_("Every move from the start has failed, so this board has no closed tour."),
}


def _arguments(calls: Calls, level: int) -> Variables:
    row, column = calls.squares[level]
    return {"number": level + 1, "row": row, "col": column}


def _assigned_by_try(calls: Calls, level: int, rank: int) -> Variables:
    row, column = calls.target(level, rank)
    return {"move": calls.choice(level, rank) + 1, "to_row": row, "to_col": column}


NAMING = Naming(
    _arguments, _assigned_by_try, ("move", "to_row", "to_col"), ("off-board", "visited")
)


def programs_of(run: KnightRun) -> Programs:
    meanings = MEANINGS | STRATEGY_MEANINGS.get(run.strategy, {})
    return Programs(TEMPLATES, NAMING, meanings | (CLOSED_MEANINGS if run.closed else {}))

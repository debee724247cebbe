"""The knight's search in words, for somebody with a pencil."""

from webapp.language import _
from webapp.numbering import shown
from webapp.problems import finding_all
from webapp.problems.knight.run import KnightRun


def rules_in_words(run: KnightRun) -> list[str]:
    stack = _(
        "The stack has a line for each number: its square, and the move last tried from it."
        " Write a dash if there is none yet."
    )
    return [*search_in_words(run), stack]


def search_in_words(run: KnightRun) -> list[str]:
    puzzle = _(
        "The knight must visit every square once. Number the squares as it reaches them. A"
        " square is written as row,column."
    )
    if run.strategy == "warnsdorff":
        choosing = _(
            "For each free square that the knight can reach, count the free squares one move"
            " further on. Try the lowest count first; in a tie, the move with the lower number in"
            " the diagram. Going to a square is a placement."
        )
    else:
        choosing = _(
            "From each square, try moves {first} to {last} of the diagram in turn, and take the"
            " first that reaches a free square. That is a placement.",
            first=shown(1),
            last=shown(8),
        )
    undoing = _(
        "At a dead end, no move reaches a free square. When a square has no move left to try,"
        " take its number back, and resume on the square before it with the next untried move."
    )
    cutting = _(
        "This search also takes a number back at once if it can prove that no tour follows."
        " The tasks tell you when that happens. The proof is a square that cannot be reached,"
        " two squares that could only be last, or the colours, which must alternate."
    )
    ending = _("The search ends when the board is full, or when the start has no move left.")
    if run.blocked:
        puzzle += " " + _("The dark grey squares are blocked: they are no part of the board.")
    if run.closed:
        cutting += " " + _("It also gives up when no free square is a move from the start.")
        ending = _("The search ends with a closed tour, or when the start has no move left.")
    if run.finds_all:
        ending = finding_all.ending_in_words()
    if run.closed:
        ending = (
            _(
                "The tour must be closed: a full board is a dead end unless its last square"
                " is a move from the start."
            )
            + " "
            + ending
        )
    return [puzzle, choosing, undoing, *[cutting] * (run.strategy == "pruned"), ending]

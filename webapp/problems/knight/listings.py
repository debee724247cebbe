"""What each line of the general scheme means for the problem at hand."""

from webapp.language import N_, _
from webapp.runs.run import Run

# By problem, then by the line's label.
MEANINGS = {
    "knight": {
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
    },
    "queens": {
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
}
STRATEGY_MEANINGS = {
    "warnsdorff": {"next": N_("Take the untried move that leaves the fewest moves onward.")},
    "pruned": {"any-left": N_("Is any move still untried? A hopeless position counts as none.")},
}


def meanings_for(run: Run) -> dict[str, str]:
    meanings = MEANINGS[run.problem] | STRATEGY_MEANINGS.get(run.strategy, {})
    return {label: _(meaning) for label, meaning in meanings.items()}

"""The nine bugs: what each is called, what it does, and how it is written in each language."""

from dataclasses import dataclass, field, replace

from webapp.language import N_
from webapp.problems.knight.bugs.editing import Edit, after, without
from webapp.problems.knight.run import KnightRun

Edits = tuple[Edit, ...]


@dataclass(frozen=True, eq=False)
class Bug:
    """Its texts are untranslated, so pass them through `_`."""

    name: str  # in links and the API
    title: str
    symptom: str  # what its author sees
    explanation: str  # the cause, and the cure
    python: Edits  # the definition: this is what is run
    others: dict[str, Edits] = field(default_factory=dict)  # by program
    is_written_in_python: bool = True


NO_UNDO = Bug(
    "no-undo",
    N_("No undo"),
    N_("The program gives up almost at once, and leaves numbers all over the board."),
    N_(
        "A square is not freed when its call fails, so every dead end stays on the board and "
        "blocks the search. Free the square again after the recursive call."
    ),
    python=without("undo"),
)
NO_VISITED_TEST = Bug(
    "no-visited-test",
    N_("No test for a visited square"),
    N_("The program reports a tour at once, but many squares are empty."),
    N_(
        "Nothing tests whether a square is free, so the knight lands on the same squares again "
        "and again until it has counted enough moves. Refuse a square that has a number."
    ),
    python=without("visited", "skip-visited"),
)
WRAPS_ROUND = Bug(
    "wraps-round",
    N_("Wraps round the edge"),
    N_("The knight leaves by one edge and comes back by the opposite one, or the program crashes."),
    N_(
        "Nothing tests for a row or column below 0, and Python counts a negative index from the "
        "far end of a list. Test both limits of the row and of the column."
    ),
    python=(
        Edit(None, r"1 <= (row|col) ", r"\1 "),
        Edit(None, r"\((ROWS|COLS) \+ 1\)", r"(\1)"),
        Edit(None, r"board\[(\w+)\]\[(\w+)\]", r"board[\1 - 1][\2 - 1]"),
    ),
)
EDGE_TOO_TIGHT = Bug(
    "edge-too-tight",
    N_("Edge test too tight"),
    N_("The knight never enters the row and the column along two edges, so no tour is found."),
    N_(
        "The test for the edge is off by one, so it refuses squares that are on the board. "
        "Check each < and <= against the first and the last index."
    ),
    python=(Edit(None, r"<= (ROWS|COLS)", r"< \1"),),
)
MOVES_ADD_UP = Bug(
    "moves-add-up",
    N_("Moves add up"),
    N_("The knight makes jumps that no knight can make."),
    N_(
        "The loop changes the call’s own row and column, so each try starts where the last one "
        "landed. Leave them alone, and work out the new square in other variables."
    ),
    python=(
        Edit("to_row", r"to_row = row \+", "row +="),
        Edit("to_col", r"to_col = col \+", "col +="),
        after("to_col", "to_row, to_col = row, col"),
    ),
)
SHARED_COUNTER = Bug(
    "shared-counter",
    N_("One counter for all calls"),
    N_("At the first dead end the program takes back every move, and says that there is no tour."),
    N_(
        "The loop’s counter is global, so a call that runs out of moves uses them up for all its "
        "callers too. Declare the counter inside the function, so that each call has its own."
    ),
    # Python's `for` keeps its own place whatever becomes of its variable, so this needs a `while`.
    python=(Edit("next", r".+", r"global move\nmove = 0\nwhile move < 8:\n    move += 1"),),
    is_written_in_python=False,
)
FIRST_MOVE_ONLY = Bug(
    "first-move-only",
    N_("Only the first move"),
    N_("The program never tries a second way from any square, and says that there is no tour."),
    N_(
        "A call gives up inside its loop, as soon as one move has failed. Give up only after the "
        "loop, when every move has been tried."
    ),
    python=(after("undo", "return False"), *without("last")),
)
STOPS_EARLY = Bug(
    "stops-early",
    N_("Stops one square early"),
    N_("The program reports a tour, but one square is empty."),
    N_(
        "The test for a full board is off by one. Check whether the count begins at 0 or at 1, "
        "and whether it includes the square on which the knight stands."
    ),
    python=(Edit("complete", r"ROWS \* COLS|SQUARES", r"\g<0> - 1"),),
)
IGNORES_SUCCESS = Bug(
    "ignores-success",
    N_("Ignores success"),
    N_("The board fills up, but the program takes the tour apart and searches on."),
    N_(
        "The answer of the recursive call is thrown away, so a success is undone like a failure. "
        "Test the answer, and return at once if it is a tour."
    ),
    python=(Edit("recurse", "found = ", ""), *without("check", "pass-back")),
)

BUGS = {
    bug.name: bug
    for bug in (
        NO_UNDO,
        NO_VISITED_TEST,
        WRAPS_ROUND,
        EDGE_TOO_TIGHT,
        MOVES_ADD_UP,
        SHARED_COUNTER,
        FIRST_MOVE_ONLY,
        STOPS_EARLY,
        IGNORES_SUCCESS,
    )
}

# The same mistakes as others write them. They search differently, so a diagnosis needs them too.
OTHER_FORMS = (
    # The first row and column are lost instead of the last, or all four edges are.
    replace(EDGE_TOO_TIGHT, python=(Edit(None, r"<= (row|col)", r"< \1"),)),
    replace(EDGE_TOO_TIGHT, python=(Edit(None, r"<= (row|col|ROWS|COLS)", r"< \1"),)),
    # A move is subtracted again when it is undone, but not when it is refused.
    replace(
        MOVES_ADD_UP,
        python=(*MOVES_ADD_UP.python, after("undo", r"row -= DOWN[move]\ncol -= RIGHT[move]")),
    ),
    # Even a move that is refused ends the call.
    replace(
        FIRST_MOVE_ONLY,
        python=(*FIRST_MOVE_ONLY.python, Edit(None, r"^continue", "return False")),
    ),
)


def suspects(run: KnightRun) -> tuple[Bug, ...]:
    """Every form of every bug that this run's program can have. Some share a name."""
    return (*BUGS.values(), *OTHER_FORMS) if run.strategy == "plain" and not run.finds_all else ()

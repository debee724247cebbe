"""The queens, told. Call n places queen n, which stands in the nth row."""

from webapp.language import N_, _
from webapp.numbering import current_base, shown
from webapp.problems.finding_all import ending_in_words
from webapp.runs.squares import Square
from webapp.search.position import Position

QUESTIONS = {
    "next": N_("Call {call} fills row {row}. Where does its queen go, or is it a dead end?"),
    "next-none": N_("Dead end"),
    "resume": N_("Call {call} resumes in row {row}. Which square does it try now?"),
    "resume-none": N_("No columns left"),
    "not-stuck": N_("It is no dead end: no queen attacks {square}."),
    "out-of-reach": N_("Call {call} tries only the squares of row {row}."),
    "no-restart": N_(
        "The loop does not start again: this call has already tried columns {first} to {tried}."
    ),
    "no-restart-one": N_(
        "The loop does not start again: this call has already tried column {first}."
    ),
    "attacked": N_("A queen attacks {square}."),
    "not-first": N_("Column {choice} comes first, and no queen attacks it."),
    "not-done": N_("This call has not tried every column yet."),
    "no-skipping": N_("The loop skips nothing: it tests column {choice} first, attacked or not."),
}


def attacks(queen: Square, square: Square) -> bool:
    return abs(queen.column - square.column) in (0, abs(queen.row - square.row))


def refuser(position: Position) -> Square:
    """The queen that refuses this step's try: the first placed of those that attack it."""
    square = position.calls.target(position.level, position.tried - 1)
    return next(queen for queen in position.calls.squares if attacks(queen, square))


def rules_in_words(finds_all: bool) -> list[str]:
    return [
        _(
            "Place one queen in each row, from the top, so that no two share a column or a"
            " diagonal. Write each queen as the number of its row."
        )
        if current_base()
        else _(
            "Place one queen in each row, from the top, so that no two share a column or a"
            " diagonal. Write the first queen as 1, the second as 2, and so on."
        ),
        _(
            "In each row, try the columns from left to right, and take the first square that no"
            " queen attacks. That is a placement."
        ),
        _(
            "At a dead end, all of the next row is attacked. When a row has no column left to"
            " try, take back the queen above, and resume in its row with the next column."
        ),
        ending_in_words()
        if finds_all
        else _(
            "The search ends when every row has a queen, or when row {row} has no column left.",
            row=shown(1),
        ),
        _(
            "The stack has a line for each row reached, with the column last tried in it. Write a"
            " dash if there is none yet."
        ),
    ]


def sentence(position: Position) -> str:
    if position.target is None:
        return _(
            "The board is empty, and call 1 is about to try row {row} from left to right.",
            row=shown(1),
        )
    if position.is_exhausted:
        return _(
            "Every square of row {row} has failed, so this board has no solution.", row=shown(1)
        )
    row, column = position.target
    facts = {
        "square": position.target,
        "call": row,
        "deeper": row + 1,
        "next": shown(column + 1),
        "below": shown(row + 1),
    }
    if position.kind == "place":
        return _placement(position, facts)
    has_more = column < position.problem.width
    if position.kind == "undo":
        return _undo(has_more, facts)
    return _refusal(has_more, facts | {"queen": refuser(position)})


def _placement(position: Position, facts: dict[str, object]) -> str:
    if position.is_solved:
        return _("No queen attacks {square}, so the last queen goes there: solved.", **facts)
    if position.is_dead_end:
        return _(
            "No queen attacks {square}, so queen {call} goes there, and that is a dead end: all"
            " of row {below} is now attacked.",
            **facts,
        )
    return _(
        "No queen attacks {square}, so queen {call} goes there, and call {deeper} takes the next"
        " row.",
        **facts,
    )


def _undo(has_more: bool, facts: dict[str, object]) -> str:
    if has_more:
        return _(
            "Nothing worked in row {below}, so the queen on {square} is taken back, and call"
            " {call} resumes with column {next}.",
            **facts,
        )
    return _(
        "Nothing worked in row {below}, so the queen on {square} is taken back, and call {call}"
        " resumes with no columns left.",
        **facts,
    )


def _refusal(has_more: bool, facts: dict[str, object]) -> str:
    if has_more:
        return _(
            "The queen on {queen} attacks {square}, so call {call} goes on to column {next}.",
            **facts,
        )
    return _("The queen on {queen} attacks {square}, and call {call} has no columns left.", **facts)

"""A search with a bug in it, told. A step's sentence says what happens, and never why."""

from webapp.language import N_, _, format_number, ngettext
from webapp.numbering import shown
from webapp.problems.knight.bugs.recording import SeenStep, square_at
from webapp.problems.knight.bugs.search import Parting, WrongSearch
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Square

VERDICTS = {
    "tour": N_("“Tour found”"),
    "no-tour": N_("“No tour”"),
    "crash": N_("Crash"),
    "overflow": N_("Stack overflow"),
    "limit": N_("Step limit"),
}
INSTEAD = {
    "place": N_("A correct program now goes to {square}."),
    "undo": N_("A correct program now frees {square}."),
    "off-board": N_("A correct program now refuses {aim}: it is off the board."),
    "visited": N_("A correct program now refuses {square}: it is visited."),
}


def _facts(run: KnightRun, step: SeenStep) -> dict[str, object]:
    return {
        "call": step.acting.number,
        "number": step.acting.number + 1,
        "origin": step.acting.square,
        "square": square_at(run, step.aim),
        "aim": Square(*step.aim),
        "move": shown(step.move),
    }


def step_sentence(search: WrongSearch, number: int) -> str:
    run, step = search.run, search.steps[number]
    if step.kind == "start":
        return _("The knight starts on {square}. This program has a bug in it.", square=run.start)
    facts, earlier = _facts(run, step), search.steps[number - 1]
    row, column = square_at(run, step.aim)
    held = earlier.board[row - 1][column - 1]
    if step.kind == "place":
        return _placement(run, step, held, facts)
    if step.kind == "visited":
        return _(
            "Move {move} from {origin} is refused, because {square} holds number {held}.",
            held=held,
            **facts,
        )
    if step.kind == "resume":
        return _(
            "Call {number} has failed, and call {call} resumes on {origin}. Square {square} keeps"
            " its number.",
            **facts,
        )
    if search.undoes_a_tour(number):
        return _("The board was full, but number {number} is taken back from {square}.", **facts)
    if step.kind == "undo":
        return _undo(run, earlier, facts)
    if step.aim in run.blocked:
        return _("Move {move} from {origin} is refused, because {aim} is blocked.", **facts)
    return _("Move {move} from {origin} aims at {aim}, and is refused as off the board.", **facts)


def _placement(run: KnightRun, step: SeenStep, held: int, facts: dict[str, object]) -> str:
    origin, (down, right) = step.acting.square, run.moves[step.move - 1]
    if held:
        return _(
            "Move {move} takes the knight to {square}, and number {number} is written over"
            " number {held}.",
            held=held,
            **facts,
        )
    if step.top.square == (origin.row + down, origin.column + right):
        return _(
            "From {origin}, move {move} takes the knight to {square} as number {number}.", **facts
        )
    if step.top.square != step.aim:
        return _(
            "Move {move} aims at {aim}, which is off the board, but number {number} appears on"
            " {square}.",
            **facts,
        )
    return _(
        "Number {number} appears on {square}, which is not where move {move} leads from {origin}.",
        **facts,
    )


def _undo(run: KnightRun, earlier: SeenStep, facts: dict[str, object]) -> str:
    if untried := len(run.moves) - len(earlier.top.fates):
        return ngettext(
            "Call {number} gives up with {count} move untried, and its number is taken back from"
            " {square}.",
            "Call {number} gives up with {count} moves untried, and its number is taken back from"
            " {square}.",
            untried,
            **facts,
        )
    return _(
        "Call {number} has tried every move, so its number is taken back from {square}.", **facts
    )


def outcome_sentence(search: WrongSearch) -> str:
    """What is wrong with the way in which it ends."""
    last = search.steps[-1]
    if search.tours_undone:
        return ngettext(
            "It has found and undone {count} tour.",
            "It has found and undone {count} tours.",
            search.tours_undone,
        )
    if search.ending == "limit":
        return _("Only the first {most} steps are played.", most=format_number(search.last))
    if search.ending == "crash":
        return _(
            "Even counted from the far end, the list has no square {aim}.", aim=Square(*last.aim)
        )
    if search.ending == "overflow":
        return _("The calls never end.")
    if search.is_right:
        return _("On this run the answer happens to be right.")
    if search.ending == "no-tour":
        if search.right_ending == "tour":
            return _("But a correct program finds one.")
        return _("The program has not tried every path.")
    if not search.empty_squares and (jump := search.false_jump):
        return _("But no knight jumps from {origin} to {square}.", origin=jump[0], square=jump[1])
    return ngettext(
        "But {count} square is empty.", "But {count} squares are empty.", search.empty_squares
    )


def parting_sentence(search: WrongSearch, parting: Parting) -> str:
    if parting.is_premature:
        return _("A correct program goes on from here.")
    if parting.instead is None:
        return _("A correct program has finished by now.")
    return _(INSTEAD[parting.instead.kind], **_facts(search.run, parting.instead))

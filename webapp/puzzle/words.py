"""What the puzzle says about a position, and about its hints."""

from webapp.language import _, format_number, ngettext
from webapp.problems.knight.forecast import wording
from webapp.problems.knight.forecast.mistake import Mistake, examine
from webapp.problems.knight.forecast.proofs import proof_without_search
from webapp.problems.knight.rules.pruning import Flaw
from webapp.puzzle.hints import Chance, Hints
from webapp.puzzle.link import run_of
from webapp.runs.squares import Square
from webapp.search.position import Position


def sentence(position: Position, hints: Hints | None) -> str:
    """It tells only what anybody can see on the board, and never contradicts the hints."""
    run, square = run_of(position), position.calls.squares[-1]
    free = len(run.squares) - position.depth
    if position.is_solution and run.closed:
        return _("The knight has visited every square once, and the start is one move away.")
    if position.is_solution:
        return _("The knight has visited every square exactly once.")
    if not free:
        return _("The board is full, but the start is not a move from {square}.", square=square)
    if position.is_dead_end and not position.path:
        return _(
            "The knight has no move from {square}. Change the board or the start.", square=square
        )
    if position.is_dead_end and hints and hints.wrong_turn and not hints.wrong_turn.path:
        return _("A dead end. No other moves will do either, so change the board or the start.")
    if position.is_dead_end:
        return ngettext(
            "A dead end, with {count} square still free. Take a move back, and try another.",
            "A dead end, with {count} squares still free. Take a move back, and try another.",
            free,
        )
    if not position.path and run.closed:
        return _(
            "Visit every square once, and end one move from the start. Choose a marked square."
        )
    if not position.path:
        return _("Can you take the knight to every square exactly once? Choose a marked square.")
    return ngettext(
        "The knight is on {square}, with {count} square to go.",
        "The knight is on {square}, with {count} squares to go.",
        free,
        square=square,
    )


def headline(hints: Hints) -> str:
    if hints.here.exists:
        return _("A tour can still be finished.")
    if hints.here.exists is False:
        return _("No tour can be finished from here.")
    if hints.is_complete:
        return _("Whether a tour can still be finished is not known.")
    return _("Looking for a tour…")


def explanation(position: Position, hints: Hints) -> str:
    if hints.wrong_turn:
        return _blame(position, hints.wrong_turn)
    if hints.here.tours and not position.path:
        return ngettext("{count} tour starts here.", "{count} tours start here.", hints.here.tours)
    if hints.here.tours:
        return ngettext(
            "{count} tour begins with your moves.",
            "{count} tours begin with your moves.",
            hints.here.tours,
        )
    if hints.is_complete:
        return _("The number of tours is not known: counting them would take too long.")
    return _("Counting the tours…") if hints.here.exists else ""


def flaw_to_show(position: Position, mistake: Mistake) -> tuple[Flaw, tuple[Square, ...]]:
    """The wrong turn's own, or if it had no simple one, whatever has come of it since."""
    if mistake.flaw:
        return mistake.flaw, mistake.flaw_squares
    return examine(run_of(position), position.path)[1:]


def _blame(position: Position, mistake: Mistake) -> str:
    run = run_of(position)
    if proof := proof_without_search(run):
        return wording.proof_sentence(run, proof)
    reason = wording.reason_sentence(mistake.flaw, mistake.flaw_squares)
    if mistake.path != position.path and mistake.flaw:
        reason = _("This is how it stood then. {reason}", reason=reason)
    elif not mistake.flaw and (later := flaw_to_show(position, mistake))[0]:
        reason = _(
            "It was hard to see then, but it shows now. {reason}",
            reason=wording.reason_sentence(*later),
        )
    return f"{wording.mistake_sentence(mistake)} {reason}"


def chance_in_words(chance: Chance, is_complete: bool) -> str:
    if chance.tours:
        return ngettext("{count} tour", "{count} tours", chance.tours)
    if chance.exists is not None:
        return _("a tour exists") if chance.exists else _("no tour")
    return _("not known") if is_complete else "…"


def chance_in_brief(chance: Chance, most_digits: int) -> str:
    """For a square of the board. Where there is no tour, the square has a cross instead."""
    if chance.tours and len(str(chance.tours)) <= most_digits:
        return format_number(chance.tours)
    return "?" if chance.exists is None else ""

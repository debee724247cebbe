"""A log that makes no sense as given may be that of another board, start or order."""

from dataclasses import replace

from webapp.checker import words
from webapp.checker.conventions import Notation, conventions, notations
from webapp.checker.diagnosis import MARKS_THAT_SHOW_A_BUG, Diagnosis
from webapp.checker.orders import Precedence
from webapp.checker.verdict import Verdict
from webapp.checker.walk import MarkFault
from webapp.language import _, format_number
from webapp.numbering import counting_from
from webapp.runs.squares import Board, Square

ENTRIES_BEYOND_CHANCE = 6  # A shorter log fits some bug from almost any start.


def of_another_task(found: Diagnosis, verdict: Verdict) -> Verdict:
    """The verdict as it is, unless the log makes more sense without what was given."""
    given, other = found.given, _freely(found)
    if given.board and (other or given.is_swapped is False) and _is_transposed(found):
        return _differing(found, verdict, "board", str(given.board), str(Board(*given.board[::-1])))
    if given.start and not found.usual and found.log.entries[0][0] <= 1:
        notation = (other or found).fit.convention.notation  # The first line can only be the start.
        return _starting_on(found, verdict, notation, notation.square(*found.log.entries[0][1:]))
    if shown := _order_that_makes_it_right(found):
        backwards = given.run.order[::-1]
        headline = _("The moves are not tried in the order given.")
        advice = _(
            "A right search with the moves {order} prints this log. Check the table of moves, which"
            " half of it is added to the row, and that the loop goes through all eight in turn.",
            order=words.moves_in(shown.order()),
        )
        if shown.order(backwards) == backwards:
            advice = _(
                "A right search that tries them from the last to the first prints this log. Look at"
                " the loop’s limits and direction, at a stack that hands the moves back in reverse,"
                " and at which half of a move is added to the row."
            )
        if verdict.bugs:
            advice = " ".join([advice, _("Leaving out a move can give the same log.")])
        details = [advice, words.wrong_line(verdict.line or 0)]
        return replace(
            verdict, headline=headline, details=details, advice=[], bugs=[], differs="order"
        )
    if not other:
        return verdict
    reading = other.fit.convention
    is_whole = other.explained == len(other.log.entries) >= ENTRIES_BEYOND_CHANCE
    if given.start and reading.start != given.start:
        is_ruled_out = all(each.notation.is_swapped for each in found.possible)
        if (is_ruled_out and reading in other.possible) or (is_whole and reading.has_start):
            return _starting_on(found, verdict, reading.notation, reading.start)
    # No order of moves excuses a line that breaks the rules of the game.
    is_alike = reading == found.fit.convention and other.way == "plain"
    if _breaks_the_given_order(found) and is_whole and is_alike:
        order = words.moves_in((other.suspects[0].run if other.suspects else other.fit.run).order)
        advice = _("It fits the moves {order} better, so check the table of moves.", order=order)
        return replace(verdict.adding([advice]), differs="order")
    return verdict


def _freely(found: Diagnosis) -> Diagnosis | None:
    """The log judged without the given start and order, if that explains more of it."""
    looser = found.given.without("start", "order")
    log = found.log.part(0, MARKS_THAT_SHOW_A_BUG)
    explained = found.explained if found.usual else -1
    if looser == found.given or explained >= len(log.entries) or not conventions(log, looser):
        return None
    other = Diagnosis(log, found.printout, looser)
    return other if other.explained > explained else None


def _breaks_the_given_order(found: Diagnosis) -> bool:
    return bool(found.given.order and found.breach and found.breach.fault is MarkFault.ORDER)


def _order_that_makes_it_right(found: Diagnosis) -> Precedence | None:
    """Of a search that has finished. A bug that loses moves may print the same, but need not."""
    if not _breaks_the_given_order(found):
        return None
    free = Diagnosis(found.log, found.printout, found.given.without("order"))
    walk, is_alike = free.fit.walk, free.fit.convention == found.fit.convention
    is_right = not free.breach and free.way == "plain" and (walk.full_boards or walk.is_exhausted)
    return walk.precedence if is_right and is_alike else None


def _is_transposed(found: Diagnosis) -> bool:
    """Does the log leave the given board, but keep to one with its rows as columns?"""
    pairs = found.log.pairs
    either_way = notations(pairs, found.log.is_chess, replace(found.given, is_swapped=None))
    swaps = {each.is_swapped for each in either_way if not each.strays(pairs)}
    return swaps == {True} and not found.given.is_swapped


def _starting_on(found: Diagnosis, verdict: Verdict, notation: Notation, start: Square) -> Verdict:
    base, shift = min(notation.base, 1), 1 if notation.base else -1
    if found.given.base is None and found.given.run.start == tuple(each + shift for each in start):
        return _counting_both_ways(notation, start)
    with counting_from(base):
        wanted, seen = notation.name(found.given.run.start), notation.name(start)
    verdict = _differing(found, verdict, "start", wanted, seen)
    return replace(verdict, inferred=words.counting_sentences(notation, found.given), base=base)


def _counting_both_ways(notation: Notation, start: Square) -> Verdict:
    """The start has the given numbers, and only the rest of the log makes it another square."""
    base = min(notation.base, 1)
    with counting_from(base):
        seen = _(
            "It starts on {square}, which is right if rows and columns count from {one}. But its"
            " moves are those of a program that counts from {other}.",
            square=notation.name(start),
            one=1 - base,
            other=base,
        )
    return Verdict(
        finding="wrong",
        headline=_("Your program seems to count both from 0 and from 1."),
        details=[seen, _("The start, the test for the edge and the board must all count alike.")],
        base=base,
        differs="counts_from",
    )


def _differing(found: Diagnosis, verdict: Verdict, field: str, wanted: str, seen: str) -> Verdict:
    """The log may have the given board and start after all, if it is printed unusually."""
    details = [_("It should be {wanted}, but the log fits {seen}.", wanted=wanted, seen=seen)]
    reading, line = found.fit.convention, format_number(verdict.line or 0)
    if verdict.line and reading.notation.is_swapped:
        details.append(
            _("If your program prints the column first, line {line} is wrong instead.", line=line)
        )
    elif verdict.line and found.usual and not reading.has_start and field == "start":
        details.append(
            _("If the log leaves out the start, line {line} is wrong instead.", line=line)
        )
    headlines = {
        "board": _("The board differs from the one given."),
        "start": _("The start differs from the one given."),
    }
    return Verdict(
        finding="wrong",
        headline=headlines[field],
        details=details,
        base=verdict.base,
        differs=field,
    )

"""What was not given and the log leaves open. Each such guess is owned up to, and asked about."""

from collections.abc import Callable
from dataclasses import replace

from webapp.checker.conventions import LogConvention
from webapp.checker.diagnosis import MARKS_THAT_SHOW_A_BUG, Diagnosis
from webapp.checker.fitting import Fit
from webapp.checker.sizes import CHESSBOARD, boards_to_offer
from webapp.checker.starts import from_square_zero
from webapp.checker.suspects import is_a_bugs_doing
from webapp.checker.verdict import FormAnswer, OpenQuestion, Verdict
from webapp.checker.walk import MarkFault
from webapp.language import _
from webapp.problems.knight.forecast.proofs import proof_without_search

MOST_ANSWERS = 4  # Any other can be typed.


def with_questions(found: Diagnosis, verdict: Verdict) -> Verdict:
    """If the verdict would not stand under another answer, the question becomes its headline."""
    if verdict.ok and verdict.is_closed is not None:
        return verdict  # A tour shows the whole board.
    rivals = _rivals(found)
    is_swapped = found.fit.convention.notation.is_swapped
    alike = [each for each in rivals if each.notation.is_swapped == is_swapped]
    asked = (_size(found), _axes(found, rivals), _counting(found, alike), _start(found, alike))
    questions = [each for each in asked if each]
    verdict = replace(verdict, questions=questions)
    if _may_be_miscounted(found, verdict):
        return _asking_first(verdict)
    has_no_wrong_line = not found.breach or found.breach.fault is MarkFault.GOES_ON
    # Whether there is a tour depends on every guess.
    says_no_tour = bool(found.printout.closing.no_tour_line)
    if not (has_no_wrong_line and any(each.is_decisive or says_no_tour for each in questions)):
        return verdict
    if not (verdict.ok or found.fit.walk.full_boards):
        return verdict  # To crash or give up is wrong on any board.
    return _asking_first(verdict)


def _may_be_miscounted(found: Diagnosis, verdict: Verdict) -> bool:
    """If a log leaves the board however it counts, the guess decides which line is wrong."""
    is_open = any(each.answers[0].field == "counts_from" for each in verdict.questions)
    is_unexplained = bool(found.breach) and not verdict.bugs
    return is_open and is_unexplained and found.fit.convention.notation.strays(found.log.pairs) > 0


def _asking_first(verdict: Verdict) -> Verdict:
    """A guess under which no tour exists is likelier to be wrong, so nothing is built on it."""
    is_hopeless = verdict.run and proof_without_search(verdict.run)
    return replace(
        verdict,
        needs_forecast=verdict.needs_forecast and not is_hopeless,
        advice=[] if verdict.ok else verdict.advice,  # It can wait for the answer.
        finding="needs-details" if verdict.ok else verdict.finding,
        headline=verdict.questions[0].headline,
        details=[_("If that is so: {verdict}", verdict=verdict.headline), *verdict.details],
    )


def _size(found: Diagnosis) -> OpenQuestion | None:
    if found.given.board:
        return None
    board = found.fit.run.board
    may_have_left_it = bool(found.breach) and not found.suspects
    reach = max(max(mark[1:]) for mark in set(found.fit.marks)) - may_have_left_it
    return OpenQuestion(
        _("How large is your board?"),
        _(
            "The log does not show the board’s size, so we assumed {board}. On a larger board, a"
            " program whose edge test is too tight may print the same log.",
            board=board,
        ),
        [
            FormAnswer(_("The board is {board}", board=each), "board", each)
            for each in boards_to_offer(board, reach)
        ],
        is_decisive=board != CHESSBOARD,  # Hardly anyone sets a board one larger than that.
    )


def _axes(found: Diagnosis, rivals: list[LogConvention]) -> OpenQuestion | None:
    """Only if the column was taken to come first. Otherwise squares are named as printed."""
    if not found.fit.convention.notation.is_swapped:
        return None
    others, is_decisive = _open(found, rivals, lambda each: not each.notation.is_swapped)
    if not others:
        return None
    return OpenQuestion(
        _("Does your program print the row or the column first?"),
        _(
            "The log does not show whether the row or the column comes first, so we assumed the"
            " column."
        ),
        [
            FormAnswer(_("It prints the row first"), "prints_first", "row"),
            FormAnswer(_("It prints the column first"), "prints_first", "column"),
        ],
        is_decisive,
    )


def _counting(found: Diagnosis, rivals: list[LogConvention]) -> OpenQuestion | None:
    base = found.fit.convention.notation.base
    others, is_decisive = _open(found, rivals, lambda each: each.notation.base not in (base, 2))
    if not others:
        return None
    return OpenQuestion(
        _("Do your rows and columns count from 0 or from 1?"),
        _(
            "The log does not show whether rows and columns count from 0 or from 1, so we assumed"
            " {number}.",
            number=base,
        ),
        [
            FormAnswer(_("They count from {number}", number=each), "counts_from", each)
            for each in sorted({base, *(each.notation.base for each in others)})
        ],
        is_decisive,
    )


def _start(found: Diagnosis, rivals: list[LogConvention]) -> OpenQuestion | None:
    chosen = found.fit.convention
    if chosen.begins_in_a_corner and chosen in found.possible:
        return None
    others, is_decisive = _open(found, rivals, lambda each: _first(each) != _first(chosen))
    if found.given.start or not others:
        return None
    if chosen.has_start:
        assumption = _(
            "The log may leave out the start. We assumed that its first square, {square}, is"
            " the start.",
            square=chosen.start_name,
        )
    else:
        assumption = _(
            "We assumed that the log leaves out the start, and that it is {square}.",
            square=chosen.start_name,
        )
    starts = {each.start: each for each in (chosen, *others) if each.notation == chosen.notation}
    answers = [
        FormAnswer(_("It starts on {square}", square=each.start_name), "start", each.start)
        for each in starts.values()
    ]
    return OpenQuestion(
        _("Where does your knight start?"), assumption, answers[:MOST_ANSWERS], is_decisive
    )


def _first(convention: LogConvention) -> tuple[int, int]:
    """The start as the program would print it."""
    shift = convention.notation.base - 1
    return convention.start.row + shift, convention.start.column + shift


def _rivals(found: Diagnosis) -> list[LogConvention]:
    """The other readings of the log that nothing in it rules out."""
    chosen, nonsense, pairs = found.fit.convention, found.fit.walk.nonsense, found.log.pairs

    # A knight that breaks the rules may have come from anywhere.
    readings = found.usual if nonsense or _can_be_tried(found) else found.possible
    readings = [*readings, *from_square_zero(found.fit, found.log, found.usual)]  # if unmarked
    most = chosen.notation.strays(pairs)
    fitting = {
        each for each in {reading.notation for reading in readings} if each.strays(pairs) <= most
    }
    return [each for each in readings if each.notation in fitting]


def _can_be_tried(found: Diagnosis) -> bool:
    """If the log is right on a given board, a rival counts only if it explains the log too."""
    return bool(found.given.board and not found.breach)


def _open(
    found: Diagnosis, rivals: list[LogConvention], differs: Callable[[LogConvention], bool]
) -> tuple[list[LogConvention], bool]:
    """The rivals that differ in one respect, and whether the log is a bug's under any of them."""
    others, given = list(filter(differs, rivals)), found.given
    if not _can_be_tried(found):
        return others, False
    entries = found.log.entries[:MARKS_THAT_SHOW_A_BUG]
    fits = [Fit(each, given, each.marks(entries), found.fit.prunes) for each in others]
    right = [fit for fit in fits if not fit.breach and fit.way in ("plain", found.fit.way)]
    buggy = [fit for fit in fits if fit not in right and is_a_bugs_doing(fit)]
    return [fit.convention for fit in right + buggy], bool(buggy)

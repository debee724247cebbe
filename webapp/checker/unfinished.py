"""Judging a log that has no wrong line, but stops before its search has ended."""

from dataclasses import replace
from typing import get_args

from webapp.checker import words
from webapp.checker.advice import with_advice
from webapp.checker.crashes import crash_verdict, may_be_a_bad_index
from webapp.checker.diagnosis import Diagnosis
from webapp.checker.pictures import picture_after
from webapp.checker.slowness import guessed_order_sentence
from webapp.checker.trials import Suspect
from webapp.checker.verdict import Verdict
from webapp.checker.walk import MarkFault
from webapp.language import _, format_number
from webapp.problems.knight.bugs.catalogue import WRAPS_ROUND, Bug
from webapp.problems.knight.bugs.running import Ending, marks_of
from webapp.problems.knight.bugs.slips import (
    EDGE_TOO_LOOSE,
    MISSING_MOVES,
    NINE_MOVES,
    READS_TOO_SOON,
)
from webapp.problems.knight.run import KnightRun

# These can crash before any wrong line.
CAN_CRASH = {bug.name for bug in (WRAPS_ROUND, EDGE_TOO_LOOSE, READS_TOO_SOON, NINE_MOVES)}
LINES_IN_A_BLINK = 100  # Nobody can stop a program that keeps printing before it has so many.


def so_far(found: Diagnosis) -> Verdict:
    """The log as far as it goes, with the bugs that would stop exactly there."""
    fit = found.fit
    suspects = found.suspects_at(len(fit.marks)) if found.way == "plain" else []
    if not found.printout.closing.line:  # With few enough moves, any short log may be whole.
        suspects = [each for each in suspects if each.bug.name != MISSING_MOVES.name]
    return Verdict(
        finding="so-far",
        headline=_("Your search is right as far as the log goes."),
        bugs=_with_its_answer(found, [each for each in suspects if each.ends_there]),
        run=fit.run,
        picture=picture_after(
            fit.run.board, fit.marks, fit.convention.first_number, fit.run.blocked
        ),
    )


def _with_its_answer(found: Diagnosis, suspects: list[Suspect]) -> list[tuple[Bug, KnightRun]]:
    """The bugs that would end as the program does, where a right search would not."""
    most = len(found.log.entries) + 2  # a start that the log leaves out, and the mark that differs
    endings, bugs = _possible_endings(found), []
    for each in suspects:
        marks, ending = marks_of(each.run, each.bug, most)
        if ending in endings and (marks, ending) != marks_of(each.run, None, most):
            bugs.append((each.bug, each.run))
    return bugs


def _possible_endings(found: Diagnosis) -> set[Ending]:
    closing = found.printout.closing
    if closing.crash or not closing.line:
        return {"hang"} if closing.is_interrupted else set(get_args(Ending))
    if closing.no_tour_line:
        return {"no-tour"}
    # A bug that gives up would have said so, or have left an empty board.
    if closing.success_line or prints_its_path(found):
        return {"tour"}
    return {"tour", "no-tour"}


def cut_short(found: Diagnosis, verdict: Verdict) -> Verdict:
    """Nothing in the text shows that the program has ended by itself."""
    fit, last = found.fit, format_number(found.log.lines[-1])
    was_stopped = found.printout.closing.is_interrupted
    if was_stopped and verdict.bugs:
        headline = _("Your program seems to be stuck in a loop.")
        silent = _("It prints nothing after line {line}, and had to be stopped.", line=last)
        stuck = replace(verdict, finding="wrong", headline=headline, details=[silent])
        return _beside_a_right_search(found, stuck)
    if len(fit.marks) == 1:
        return _printed_only_its_start(found, verdict)
    stops = _("The log stops at line {line}, before the search has ended.", line=last)
    if verdict.bugs:
        return _beside_a_right_search(found, verdict.adding([stops, _unless_crashed()]))
    needs_forecast = found.way == fit.run.strategy == "plain" and not found.lists_all
    advice = [words.no_rule_of_choice()] if found.way == "any" else []
    if needs_forecast and not fit.walk.precedence.is_complete:
        advice.append(guessed_order_sentence())
    if not was_stopped:
        advice += _if_it_has_ended(found, needs_forecast)
    is_suspiciously_short = was_stopped and len(fit.marks) < LINES_IN_A_BLINK
    details = [stops, words.if_it_hangs_silently()] if is_suspiciously_short else [stops]
    return replace(verdict, details=details, advice=advice, needs_forecast=needs_forecast)


def _printed_only_its_start(found: Diagnosis, verdict: Verdict) -> Verdict:
    causes = [words.if_it_hangs_silently()]
    if not found.printout.closing.is_interrupted:
        causes = [_unless_stopped(), _unless_crashed(), words.unused_first_move(), *causes]
    headline = _("Your program makes no search, or crashes or hangs at once.")
    return replace(made_no_search(verdict, found.log.lines[0]), headline=headline).adding(causes)


def _if_it_has_ended(found: Diagnosis, has_forecast: bool) -> list[str]:
    """A forecast says where to look, so that is not said twice."""
    if found.fit.walk.is_stuck and not found.fit.walk.retreats:
        return [words.no_backtracking()]
    whole = _("If the program ends with a wrong answer, check its whole log.")
    where = _(
        "The mistake may be in its test for a finished tour, or in how each call passes a success"
        " back."
    )
    return [whole if has_forecast else f"{whole} {where}"]


def crashed(found: Diagnosis, error: str, is_over: bool) -> Verdict:
    if is_over:
        after = _("Every line of the log is right, and a right search ends there.")
        return replace(crash_verdict(error, after), run=found.fit.run)
    right = _("The log is right up to line {line}.", line=format_number(found.log.lines[-1]))
    bugs = so_far(found).bugs if may_be_a_bad_index(error) else []
    verdict = replace(
        crash_verdict(error, right),
        run=found.fit.run,
        bugs=[(bug, run) for bug, run in bugs if bug.name in CAN_CRASH],
    )
    return _beside_a_right_search(found, verdict)


def made_no_search(verdict: Verdict, line: int) -> Verdict:
    """Several bugs may stop at the start by chance, but a search not yet written always does."""
    return replace(
        verdict,
        finding="wrong",
        headline=_("Your program makes no search."),
        details=[
            _("The log holds only the start, so the knight never makes a move."),
            _("Look at the test for a full board, the loop, and the test that accepts a move."),
            _("A move that is refused must not end the loop, with return or break."),
        ],
        line=line,
        bugs=[],
    )


def gave_up(found: Diagnosis, verdict: Verdict, line: int) -> Verdict:
    closing, walk = found.printout.closing, found.fit.walk
    too_soon = _(
        "The log is right up to line {line}, but there the program ends with moves still to try.",
        line=format_number(found.log.lines[-1]),
    )
    headline = _("Your program stops too soon.")
    verdict = replace(verdict, finding="wrong", headline=headline, details=[too_soon], line=line)
    verdict = _beside_a_right_search(found, verdict)
    at = len(found.fit.marks)
    if closing.no_tour_line:
        return verdict if verdict.bugs else with_advice(found, verdict, MarkFault.SKIPPED, at)
    advice = [words.where_a_search_ends()]
    if found.given.run.closed and len(walk.path) == len(walk.links.squares):
        advice = [_("The tour is not closed. Accept it only if it ends a move from the start.")]
    elif walk.is_stuck and not walk.retreats:
        advice = [
            words.no_backtracking(),
            *([] if verdict.bugs and closing.success_line else advice),
        ]
    return replace(verdict, advice=advice if closing.said_line else [*advice, _unless_stopped()])


def prints_its_path(found: Diagnosis) -> bool:
    """A call that marks its own square may have freed the last one."""
    if not found.printout.closing.board_line:
        return False
    last = found.log.entries[-1][0]
    numbers = {last, last - 1} if found.fit.marks[-1][0] > 2 else {last}
    return any(numbers.intersection(row) for row in found.printout.boards[-1].rows)


def _unless_crashed() -> str:
    return _(
        "No answer follows it, so the program may have crashed. If it showed an error or"
        " printed more, add that to the text, and check again."
    )


def _unless_stopped() -> str:
    return _("If you stopped the program yourself just there, check a longer log.")


def _beside_a_right_search(found: Diagnosis, verdict: Verdict) -> Verdict:
    parting = found.parting(len(found.fit.marks), found.fit.run)
    instead = words.instead_sentence(parting.right, found.fit.convention)
    return replace(verdict, parting=parting, picture=None).adding([instead])

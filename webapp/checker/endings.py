"""Judging a log in which no line is wrong, by how it ends."""

from dataclasses import replace
from typing import get_args

from webapp.checker import words
from webapp.checker.advice import with_advice
from webapp.checker.attempt import Attempt
from webapp.checker.crashes import crash_verdict, may_be_a_bad_index
from webapp.checker.diagnosis import Diagnosis
from webapp.checker.no_tour import with_no_tour_judged
from webapp.checker.pictures import picture_after
from webapp.checker.slowness import guessed_order_sentence
from webapp.checker.tours import judge_result
from webapp.checker.trials import Suspect
from webapp.checker.verdict import Verdict
from webapp.checker.walk import MarkFault
from webapp.errors import InputError
from webapp.language import _, format_number, ngettext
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


def judge_ending(found: Diagnosis) -> Verdict:
    fit, given, full = found.fit, found.given, found.fit.walk.full_boards
    closing = found.printout.closing
    lists_all = given.run.finds_all or (len(full) > 1 and found.lists_all)
    printed = None if lists_all else _printed_result(found)
    ends_full = bool(full) and full[-1].at == len(fit.marks) - 1
    has_its_tour = ends_full and not lists_all and (full[-1].is_closed or not given.run.closed)
    has_tried_all = fit.walk.is_exhausted or (fit.prunes and not fit.walk.has_hope)
    if closing.crash and not (printed and printed.ok):
        return _crashed(found, closing.crash, is_over=has_its_tour or has_tried_all)
    if has_its_tour:
        return _found_a_tour(found, printed)
    if has_tried_all:
        return _tried_everything(found)
    verdict = _so_far(found)
    # A board with one square left at 0 can look like a tour that counts from 0.
    is_renumbered = printed and printed.first_number != fit.convention.first_number
    if printed and printed.ok and not (is_renumbered and verdict.bugs):
        if closing.no_tour_line:
            return _denying_its_tour(replace(printed, run=fit.run), closing.no_tour_line)
        return replace(printed, run=fit.run).adding(
            [_("The log before it is right as far as it goes.")]
        )
    if not (line := _end_line(found, shows_a_tour=ends_full and lists_all)):
        return _cut_short(found, verdict)
    if len(fit.marks) == 1 and given.run.strategy != "pruned":
        return _made_no_search(verdict, line)
    if not closing.no_tour_line or not given.allows("pruned") or fit.walk.has_hope:
        return _gave_up(found, verdict, line)
    if verdict.bugs:
        return _gave_up(found, verdict, line).unless_it_prunes()
    return _tried_everything(found)


def _printed_result(found: Diagnosis) -> Verdict | None:
    final = [each for each in found.printout.boards if each.line > found.log.lines[-1]]
    try:
        return judge_result(final, found.printout.squares, found.given)
    except InputError:
        return None


def _end_line(found: Diagnosis, shows_a_tour: bool) -> int | None:
    """A program that lists every tour has not ended just because it shows one."""
    closing, path = found.printout.closing, found.printout.squares
    if shows_a_tour:
        return closing.no_tour_line or closing.farewell_line
    return closing.line or (path[0].line if path and not closing.was_stopped else None)


def _found_a_tour(found: Diagnosis, printed: Verdict | None) -> Verdict:
    if printed and not printed.ok and found.printout.boards:
        headline = _("Your search finds a tour, but the board that it prints is wrong.")
        if printed.is_unfinished and not _prints_its_path(found):
            freed = _(
                "Squares of the tour have been freed again. After a success, return at once, and"
                " do not undo the move."
            )
            return replace(printed, headline=headline, details=[freed])
        advice = _("Look at the number that a square gets, and free no square after a success.")
        return replace(printed, headline=headline).adding([advice])
    fit, first = found.fit, found.fit.convention.first_number
    visits = list(enumerate(fit.walk.path, start=first))
    tour = Attempt(fit.convention.notation, visits, first, found.given.without("start")).verdict([])
    if line := found.printout.closing.no_tour_line:
        return _denying_its_tour(replace(tour, run=fit.run), line)
    if not printed and found.printout.closing.rows_of_numbers in fit.run.board:
        headline = _("Your search finds a tour, but we cannot read the board that it prints.")
        advice = _("Print every square of each row, with spaces between the numbers.")
        return replace(tour, finding="doubt", headline=headline, details=[advice], run=fit.run)
    return replace(tour, headline=_("Your search is right, and finds a tour."), run=fit.run)


def _denying_its_tour(verdict: Verdict, line: int) -> Verdict:
    headline = _("Your search finds a tour, but then says that there is none.")
    details = [_answer_advice(), *verdict.details]
    return replace(verdict, finding="wrong", line=line, headline=headline, details=details)


def _answer_advice() -> str:
    return _("Look at what each call returns, and at the test of the first call’s answer.")


def _tried_everything(found: Diagnosis) -> Verdict:
    is_open = not found.given.run.closed
    tours = sum(each.is_closed or is_open for each in found.fit.walk.full_boards)
    outcome = _("It tries every way, and there is no such tour from this square.")
    if tours:
        outcome = ngettext(
            "It tries every way, and finds {count} tour.",
            "It tries every way, and finds {count} tours.",
            tours,
        )
    verdict = _so_far(found)
    if tours and (line := found.printout.closing.no_tour_line):
        return _denying_its_tour(replace(verdict, details=[outcome], bugs=[]), line)
    if not tours and (line := found.printout.closing.success_line):
        headline = _("Your search finds no tour, but then says that it has found one.")
        advice = _answer_advice()
        return replace(verdict, finding="wrong", headline=headline, details=[advice], line=line)
    headline = _("Your search is right.")
    verdict = replace(verdict, finding="right", headline=headline, details=[outcome], bugs=[])
    return with_no_tour_judged(verdict) if found.fit.walk.is_trusted and not tours else verdict


def _so_far(found: Diagnosis) -> Verdict:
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
    if closing.success_line or _prints_its_path(found):
        return {"tour"}
    return {"tour", "no-tour"}


def _cut_short(found: Diagnosis, verdict: Verdict) -> Verdict:
    fit, last = found.fit, format_number(found.log.lines[-1])
    stops = _("The log stops at line {line}, before the search has ended.", line=last)
    was_stopped = found.printout.closing.is_interrupted
    if was_stopped and verdict.bugs:
        headline = _("Your program seems to be stuck in a loop.")
        stops = _("It prints nothing after line {line}, and had to be stopped.", line=last)
        verdict = replace(verdict, finding="wrong", headline=headline)
    elif len(fit.marks) == 1:
        verdict = _made_no_search(verdict, found.log.lines[0]).adding([_unless_stopped()])
        crash = [] if was_stopped else [_unless_crashed(), words.unused_first_move()]
        headline = _("Your program makes no search, or crashes or hangs at once.")
        return replace(verdict, headline=headline).adding([*crash, words.if_it_hangs_silently()])
    if verdict.bugs:
        details = [stops] if was_stopped else [stops, _unless_crashed()]
        return _beside_a_right_search(found, verdict.adding(details))
    needs_forecast = found.way == fit.run.strategy == "plain" and not found.lists_all
    advice = [words.no_rule_of_choice()] if found.way == "any" else []
    if needs_forecast and not fit.walk.precedence.is_complete:
        advice.append(guessed_order_sentence())
    if not was_stopped:
        advice += _if_it_has_ended(found, needs_forecast)
    is_suspiciously_short = was_stopped and len(fit.marks) < LINES_IN_A_BLINK
    details = [stops, words.if_it_hangs_silently()] if is_suspiciously_short else [stops]
    return replace(verdict, details=details, advice=advice, needs_forecast=needs_forecast)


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


def _crashed(found: Diagnosis, error: str, is_over: bool) -> Verdict:
    if is_over:
        after = _("Every line of the log is right, and a right search ends there.")
        return replace(crash_verdict(error, after), run=found.fit.run)
    right = _("The log is right up to line {line}.", line=format_number(found.log.lines[-1]))
    bugs = _so_far(found).bugs if may_be_a_bad_index(error) else []
    verdict = replace(
        crash_verdict(error, right),
        run=found.fit.run,
        bugs=[(bug, run) for bug, run in bugs if bug.name in CAN_CRASH],
    )
    return _beside_a_right_search(found, verdict)


def _made_no_search(verdict: Verdict, line: int) -> Verdict:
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


def _gave_up(found: Diagnosis, verdict: Verdict, line: int) -> Verdict:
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


def _prints_its_path(found: Diagnosis) -> bool:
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

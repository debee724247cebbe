"""Judging a log in which no line is wrong, by how it ends."""

from dataclasses import replace

from webapp.checker.attempt import Attempt
from webapp.checker.diagnosis import Diagnosis
from webapp.checker.no_tour import with_no_tour_judged
from webapp.checker.tours import judge_result
from webapp.checker.unfinished import (
    crashed,
    cut_short,
    gave_up,
    made_no_search,
    prints_its_path,
    so_far,
)
from webapp.checker.verdict import Verdict
from webapp.errors import InputError
from webapp.language import _, ngettext


def judge_ending(found: Diagnosis) -> Verdict:
    fit, given, full = found.fit, found.given, found.fit.walk.full_boards
    closing = found.printout.closing
    lists_all = given.run.finds_all or (len(full) > 1 and found.lists_all)
    printed = None if lists_all else _printed_result(found)
    ends_full = bool(full) and full[-1].at == len(fit.marks) - 1
    has_its_tour = ends_full and not lists_all and (full[-1].is_closed or not given.run.closed)
    has_tried_all = fit.walk.is_exhausted or (fit.prunes and not fit.walk.has_hope)
    if closing.crash and not (printed and printed.ok):
        return crashed(found, closing.crash, is_over=has_its_tour or has_tried_all)
    if has_its_tour:
        return _found_a_tour(found, printed)
    if has_tried_all:
        return _tried_everything(found)
    verdict = so_far(found)
    # A board with one square left at 0 can look like a tour that counts from 0.
    is_renumbered = printed and printed.first_number != fit.convention.first_number
    if printed and printed.ok and not (is_renumbered and verdict.bugs):
        if closing.no_tour_line:
            return _denying_its_tour(replace(printed, run=fit.run), closing.no_tour_line)
        return replace(printed, run=fit.run).adding(
            [_("The log before it is right as far as it goes.")]
        )
    if not (line := _end_line(found, shows_a_tour=ends_full and lists_all)):
        return cut_short(found, verdict)
    if len(fit.marks) == 1 and given.run.strategy != "pruned":
        return made_no_search(verdict, line)
    if not closing.no_tour_line or not given.allows("pruned") or fit.walk.has_hope:
        return gave_up(found, verdict, line)
    if verdict.bugs:
        return gave_up(found, verdict, line).unless_it_prunes()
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
        if printed.is_unfinished and not prints_its_path(found):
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
    verdict = so_far(found)
    if tours and (line := found.printout.closing.no_tour_line):
        return _denying_its_tour(replace(verdict, details=[outcome], bugs=[]), line)
    if not tours and (line := found.printout.closing.success_line):
        headline = _("Your search finds no tour, but then says that it has found one.")
        advice = _answer_advice()
        return replace(verdict, finding="wrong", headline=headline, details=[advice], line=line)
    headline = _("Your search is right.")
    verdict = replace(verdict, finding="right", headline=headline, details=[outcome], bugs=[])
    return with_no_tour_judged(verdict) if found.fit.walk.is_trusted and not tours else verdict

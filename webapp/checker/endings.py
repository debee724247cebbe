"""Judging a log in which no line is wrong, by how it ends."""

from dataclasses import replace

from webapp.checker import words
from webapp.checker.attempt import Attempt
from webapp.checker.diagnosis import Diagnosis
from webapp.checker.pictures import picture_after
from webapp.checker.slowness import guessed_order_sentence
from webapp.checker.tours import judge_boards
from webapp.checker.verdict import Verdict
from webapp.language import _, format_number, ngettext
from webapp.problems.knight.bugs.catalogue import MOVES_ADD_UP, WRAPS_ROUND

CAN_CRASH = (WRAPS_ROUND.name, MOVES_ADD_UP.name)  # before any line of the log is wrong


def judge_ending(found: Diagnosis) -> Verdict:
    fit, given, full = found.fit, found.given, found.fit.walk.full_boards
    final = [each for each in found.printout.boards if each.line > found.log.lines[-1]]
    lists_all = given.run.finds_all or (len(full) > 1 and found.lists_all)
    printed = judge_boards(final, given) if final and not lists_all else None
    ends_full = bool(full) and full[-1].at == len(fit.marks) - 1
    if ends_full and not lists_all and (full[-1].is_closed or not given.run.closed):
        return _found_a_tour(found, printed)
    if fit.walk.is_exhausted or (fit.prunes and not fit.walk.has_hope):
        return _tried_everything(found)
    if printed and printed.ok:
        return replace(printed, run=fit.run).adding(
            [_("The log before it is right as far as it goes.")]
        )
    verdict = _so_far(found)
    if found.printout.crash:
        return _crashed(found, verdict)
    # A wrong board at the end may be no more than a view of the search on its way.
    has_given_up = found.printout.no_tour_line or (printed and verdict.bugs)
    if not has_given_up:
        return _cut_short(found, verdict)
    if len(fit.marks) == 1 and given.run.strategy != "pruned":
        return _made_no_search(found, verdict)
    if not given.allows("pruned") or fit.walk.has_hope:
        return _gave_up(found, verdict)
    return _gave_up(found, verdict).unless_it_prunes() if verdict.bugs else _tried_everything(found)


def _found_a_tour(found: Diagnosis, printed: Verdict | None) -> Verdict:
    if printed and not printed.ok:
        headline = _("Your search finds a tour, but the board that it prints is wrong.")
        return replace(printed, headline=headline)
    fit, first = found.fit, found.fit.convention.first_number
    visits = list(enumerate(fit.walk.path, start=first))
    tour = Attempt(fit.convention.notation, visits, first, found.given.without("start")).verdict([])
    if line := found.printout.no_tour_line:
        return _denying_its_tour(replace(tour, run=fit.run), line)
    return replace(tour, headline=_("Your search is right, and finds a tour."), run=fit.run)


def _denying_its_tour(verdict: Verdict, line: int) -> Verdict:
    headline = _("Your search finds a tour, but then says that there is none.")
    return replace(verdict, finding="wrong", line=line, headline=headline)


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
    if tours and (line := found.printout.no_tour_line):
        return _denying_its_tour(replace(verdict, details=[outcome], bugs=[]), line)
    headline = _("Your search is right.")
    return replace(verdict, finding="right", headline=headline, details=[outcome], bugs=[])


def _so_far(found: Diagnosis) -> Verdict:
    """The log as far as it goes, with the bugs that would stop exactly there."""
    fit = found.fit
    suspects = found.suspects_at(len(fit.marks)) if found.way == "plain" else []
    return Verdict(
        finding="so-far",
        headline=_("Your search is right as far as the log goes."),
        bugs=[(each.bug, each.run) for each in suspects if each.ends_there],
        run=fit.run,
        picture=picture_after(
            fit.run.board, fit.marks, fit.convention.first_number, fit.run.blocked
        ),
    )


def _cut_short(found: Diagnosis, verdict: Verdict) -> Verdict:
    fit, last = found.fit, format_number(found.log.lines[-1])
    details = [_("The log stops at line {line}, before the search has ended.", line=last)]
    if verdict.bugs:
        return _beside_a_right_search(found, verdict.adding(details))
    if fit.walk.is_stuck and not fit.walk.retreats:
        details.append(
            _("That is its first dead end. If the program ended by itself, it does not backtrack.")
        )
    needs_forecast = found.way == fit.run.strategy == "plain" and not found.lists_all
    if needs_forecast and not fit.walk.precedence.is_complete:
        details.append(guessed_order_sentence())
    return replace(verdict, details=details, needs_forecast=needs_forecast)


def _crashed(found: Diagnosis, verdict: Verdict) -> Verdict:
    advice = _(
        "The log is right up to line {line}. Look at the line of your program that the error names:"
        " an index may be outside the board, or outside the table of moves.",
        line=format_number(found.log.lines[-1]),
    )
    verdict = replace(
        verdict,
        finding="wrong",
        headline=_("Your program crashes with “{error}”.", error=found.printout.crash),
        details=[advice],
        bugs=[(bug, run) for bug, run in verdict.bugs if bug.name in CAN_CRASH],
    )
    return _beside_a_right_search(found, verdict)


def _made_no_search(found: Diagnosis, verdict: Verdict) -> Verdict:
    """Several bugs may stop at the start by chance, but a search not yet written always does."""
    return replace(
        verdict,
        finding="wrong",
        headline=_("Your program makes no search."),
        details=[_("The log holds only the start, so the knight never makes a move.")],
        line=found.printout.no_tour_line or found.printout.boards[-1].line,
        bugs=[],
    )


def _gave_up(found: Diagnosis, verdict: Verdict) -> Verdict:
    too_soon = _(
        "The log is right up to line {line}, but there the program ends with moves still to try.",
        line=format_number(found.log.lines[-1]),
    )
    verdict = replace(
        verdict,
        finding="wrong",
        headline=_("Your program stops too soon."),
        details=[too_soon],
        line=found.printout.no_tour_line or found.printout.boards[-1].line,
    )
    unexplained = [] if verdict.bugs else [words.no_known_bug()]
    return _beside_a_right_search(found, verdict).adding(unexplained)


def _beside_a_right_search(found: Diagnosis, verdict: Verdict) -> Verdict:
    parting = found.parting(len(found.fit.marks), found.fit.run)
    instead = words.instead_sentence(parting.right, found.fit.convention)
    return replace(verdict, parting=parting, picture=None).adding([instead])

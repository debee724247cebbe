"""Judging a text that has no log, board or squares. At best it says that there is no tour."""

from webapp.checker.given import Given
from webapp.checker.no_tour import has_a_tour
from webapp.checker.reading.closing import Closing
from webapp.checker.refusals import NotJudgedError
from webapp.checker.verdict import Verdict
from webapp.checker.words import if_it_hangs_silently
from webapp.language import _
from webapp.problems.knight.forecast.proofs import proof_without_search


def nothing_printed() -> NotJudgedError:
    lost = _(
        "If you sent the output to a file, a crash or a stop may have lost it. Run the program"
        " without the file, and copy what it prints."
    )
    empty = _("The text is empty, so there is nothing to check.")
    return NotJudgedError(empty, lost, *_how_to_get_a_log(), if_it_hangs_silently())


def judge_bare_answer(closing: Closing, given: Given) -> Verdict:
    if closing.was_stopped and not closing.no_tour_line:
        raise NotJudgedError(
            _("The program was stopped before it printed anything."),
            _("It may have a bug, or it may be right and only slow. A log will show which."),
            *_how_to_get_a_log(),
            if_it_hangs_silently(),
        )
    if not closing.no_tour_line:
        raise NotJudgedError(
            _("No board, list of squares or log was found."),
            _(
                "A board needs a line for each row, and a log a line for each square, with spaces"
                " between the numbers."
            ),
        )
    exists = _tour_exists(given)
    if exists is None:
        raise NotJudgedError(
            _("Your program says that there is no tour, but not how it searched."),
            *_may_be_right(given),
            *_how_to_get_a_log(),
            needs_start=not given.start,
        )
    if exists:
        headline = _("Your search ends without a tour, but there is one.")
        return Verdict(finding="wrong", headline=headline, details=_how_to_get_a_log())
    details = [
        _("There is no such tour from this square.")
        if given.start
        else _("There is no such tour on this board."),
        _("Only a log can show whether the search is right too."),
    ]
    return Verdict(finding="right", headline=_("That is the right answer."), details=details)


def _tour_exists(given: Given) -> bool | None:
    if not given.board:
        return None
    if given.start:
        return has_a_tour(given.run)
    starts = (each for each in given.board.squares if each not in given.run.blocked)
    runs = (given.completed(given.board, start) for start in starts)
    return False if all(map(proof_without_search, runs)) else None


def _may_be_right(given: Given) -> list[str]:
    if not given.board:
        missing = _("To have that answer judged, give the board’s size and the start.")
    elif not given.start:
        missing = _("To have that answer judged, give the start.")
    else:
        return []
    return [" ".join([_("From some squares there really is none."), missing])]


def _how_to_get_a_log() -> list[str]:
    return [
        _("Add the line that makes a log, run the program again, and give us all that it prints."),
        _(
            "If that line is there already, the program never reaches it, so it accepts no first"
            " move. Check that the board begins with the value that your test takes for free, and"
            " check the tests for the edge and for a full board."
        ),
    ]

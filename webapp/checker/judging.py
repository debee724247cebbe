"""From a text to a verdict."""

from dataclasses import replace

from webapp.checker.crashes import crash_verdict
from webapp.checker.given import Given
from webapp.checker.logs import judge_log
from webapp.checker.reading import Printout, read_printout
from webapp.checker.reading.closing import Closing
from webapp.checker.tails import judge_tail
from webapp.checker.tours import judge_result
from webapp.checker.verdict import Verdict
from webapp.checker.words import where_a_search_ends
from webapp.errors import InputError
from webapp.language import _, ngettext
from webapp.problems.knight.forecast.proofs import proof_without_search
from webapp.problems.knight.run import KnightRun


def check(text: str, run: KnightRun | Given | None = None) -> Verdict:
    """Judge what a program printed. If that cannot be done, an InputError says what to do.

    With a run, the program is held to all of it. With a `Given`, only to the fields that it names.
    """
    given = Given.of(run) if isinstance(run, KnightRun) else run or Given()
    if not text.strip():
        raise _nothing_printed()
    printout = read_printout(text, given.board)
    verdict = _judged(printout, given)
    if printout.runs == 1:
        return verdict
    caveat = ngettext(
        "The text holds {count} run of the program, and only the last was checked.",
        "The text holds {count} runs of the program, and only the last was checked.",
        printout.runs,
    )
    return replace(verdict, caveats=[*verdict.caveats, caveat])


def _judged(printout: Printout, given: Given) -> Verdict:
    if printout.log and printout.log.lacks_beginning:
        return judge_tail(printout.log, given)
    if printout.log:
        return judge_log(printout.log, printout, given)
    result = judge_result(printout.boards, printout.squares, given)
    if printout.closing.crash and not (result and result.ok):
        return crash_verdict(printout.closing.crash)
    if result and result.is_unfinished:
        return result.adding([where_a_search_ends()])
    return result or _without_a_result(printout.closing, given)


def _without_a_log(sentence: str) -> InputError:
    otherwise = _(
        "If that line is there already, the program never reaches it, so it accepts no first move."
        " Check that the board begins with the value that your test takes for free, and check the"
        " tests for the edge and for a full board."
    )
    return InputError(f"{sentence} {otherwise}")


def _nothing_printed() -> InputError:
    return _without_a_log(
        _(
            "There is nothing to check. If your program prints nothing, add the line that"
            " makes a log, and run it again."
        )
    )


def _without_a_result(closing: Closing, given: Given) -> Verdict:
    if closing.was_stopped and not closing.no_tour_line:
        raise _nothing_printed()
    if not closing.no_tour_line:
        raise InputError(
            _(
                "No board, list of squares or log was found. A board needs a line for each row,"
                " and a log a line for each square, with spaces between the numbers."
            )
        )
    if given.board and given.start and proof_without_search(given.run):
        return Verdict(
            finding="right",
            headline=_("That is the right answer."),
            details=[
                _(
                    "There is no such tour from this square. Only a log can show whether the"
                    " search is right too."
                )
            ],
        )
    raise _without_a_log(
        _(
            "Your program says that there is no tour, but not how it searched. Add the line that"
            " makes a log, run it again, and give us all that it prints."
        )
    )

"""From a text to a verdict."""

from webapp.checker.given import Given
from webapp.checker.logs import judge_log
from webapp.checker.reading import read_printout
from webapp.checker.tails import judge_tail
from webapp.checker.tours import judge_boards, judge_squares
from webapp.checker.verdict import Verdict
from webapp.errors import InputError
from webapp.language import _
from webapp.problems.knight.forecast.proofs import proof_without_search
from webapp.problems.knight.run import KnightRun


def check(text: str, run: KnightRun | Given | None = None) -> Verdict:
    """Judge what a program printed. If that cannot be done, an InputError says what to do.

    With a run, the program is held to all of it. With a `Given`, only to the fields that it names.
    """
    given = Given.of(run) if isinstance(run, KnightRun) else run or Given()
    if not text.strip():
        raise InputError(
            _(
                "There is nothing to check. If your program prints nothing, add the line that"
                " makes a log, and run it again."
            )
        )
    printout = read_printout(text, given.board)
    if printout.log and printout.log.lacks_beginning:
        return judge_tail(printout.log, given)
    if printout.log:
        return judge_log(printout.log, printout, given)
    if printout.boards:
        return judge_boards(printout.boards, given)
    if printout.squares:
        return judge_squares(printout.squares, given)
    if not printout.no_tour_line:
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
    raise InputError(
        _(
            "Your program says that there is no tour, but not how it searched. Add the line that"
            " makes a log, run it again, and give us all that it prints."
        )
    )

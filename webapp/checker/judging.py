"""From a text to a verdict."""

from dataclasses import replace

from webapp.checker.crashes import crash_verdict
from webapp.checker.given import Given
from webapp.checker.logs import judge_log
from webapp.checker.no_log import judge_bare_answer, nothing_printed
from webapp.checker.reading import Printout, read_printout
from webapp.checker.refusals import NotJudgedError
from webapp.checker.tails import judge_tail
from webapp.checker.tours import judge_result
from webapp.checker.verdict import Verdict
from webapp.checker.words import where_a_search_ends
from webapp.language import _, ngettext
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board


def check(text: str, run: KnightRun | Given | None = None) -> Verdict:
    """Judge what a program printed. If that cannot be done, an InputError says what to do.

    With a run, the program is held to all of it. With a `Given`, only to the fields that it names.
    """
    given = Given.of(run) if isinstance(run, KnightRun) else run or Given()
    return judge(printout_of(text, given.board), given)


def printout_of(text: str, expected: Board | None) -> Printout:
    if not text.strip():
        raise nothing_printed()
    if text.startswith(("PK\x03\x04", "%PDF")):
        raise NotJudgedError(
            _("This is an archive, a PDF or an office document."),
            _("Give us what the program printed as plain text."),
        )
    return read_printout(text, expected)


def judge(printout: Printout, given: Given) -> Verdict:
    verdict = _judged(printout, given)
    if printout.log and printout.log.was_doubled:
        twice = _("Each line of the log is printed twice, and was read once.")
        verdict = replace(verdict, caveats=[*verdict.caveats, twice])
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
        unmarked = _("Check too that the start is marked before the first call.")
        return result.adding([where_a_search_ends(), unmarked])
    return result or judge_bare_answer(printout.closing, given)

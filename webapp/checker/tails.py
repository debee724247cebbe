"""Judging the end of a long log, which is all that a console keeps of a program that hangs.

The squares that were marked before it are unknown, so it can show a wrong line but prove nothing.
"""

from webapp.checker import words
from webapp.checker.conventions import LogConvention, notations
from webapp.checker.diagnosis import Diagnosis
from webapp.checker.given import Given
from webapp.checker.reading.log import Log
from webapp.checker.reading.numbers import is_jump
from webapp.checker.refusals import NotJudgedError
from webapp.checker.verdict import Verdict
from webapp.checker.walk import Breach, MarkFault
from webapp.language import _
from webapp.numbering import counting_from
from webapp.problems.knight.bugs.running import Mark
from webapp.runs.squares import Square


def judge_tail(log: Log, given: Given) -> Verdict:
    log = log.part(1)  # The first line may have lost its beginning.
    found = notations(log.pairs, log.is_chess, given)
    if not found:
        raise words.too_large_a_board()
    notation, path = found[0], list[Mark]()
    convention = LogConvention(notation, Square(1, 1), first_number=1, has_start=True)
    for line, mark in zip(log.lines, convention.marks(log.entries), strict=True):
        while path and path[-1][0] >= mark[0]:
            path.pop()
        if fault := _fault(mark, path):
            with counting_from(min(notation.base, 1)):
                sentence = words.fault_sentence(fault, mark, path, convention)
            unnamed = _("To name the bug, we need the log’s beginning.")
            return Verdict(
                finding="wrong",
                headline=words.wrong_line(line),
                details=[sentence, unnamed, _send_the_beginning()],
                line=line,
            )
        path.append(mark)
    missing = _(
        "This is only the end of a log. Its jumps are a knight’s, but to judge the search we need"
        " its beginning."
    )
    raise NotJudgedError(missing, _send_the_beginning())


def refuse_a_last_branch(found: Diagnosis) -> None:
    """The end of a log may begin just at a later move from the start, and so look whole."""
    fit, has_ended = found.fit, found.fit.walk.full_boards or found.printout.closing.line
    if fit.convention.has_start or not has_ended or not fit.given.order:
        return
    if fit.breaches["plain"] == Breach(1, MarkFault.ORDER) and fit.is_right_below_its_start:
        raise NotJudgedError(
            _("This seems to be only the end of a log."),
            _(
                "It is right, but lacks the first moves from the start. If it is whole, your"
                " program skips those, so look at where its loop begins. Otherwise send the output"
                " to a file, and check all of it."
            ),
        )


def _send_the_beginning() -> str:
    return _(
        "Run the program again, stop it at once, and give us the first few hundred lines. If they"
        " scroll away, send the output to a file."
    )


def _fault(mark: Mark, path: list[Mark]) -> MarkFault | None:
    """`path` is as much as is known of the marks that lead to this one."""
    if not path:
        return None
    if mark[0] != path[-1][0] + 1:
        return MarkFault.NUMBER
    if not is_jump(path[-1][1:], mark[1:]):
        return MarkFault.NO_JUMP
    return MarkFault.VISITED if any(each[1:] == mark[1:] for each in path) else None

"""Does what one program printed show that it has solved a variant?"""

from dataclasses import replace

from webapp.checker.given import Given
from webapp.checker.judging import judge, printout_of
from webapp.checker.reading import Printout
from webapp.checker.verdict import Verdict
from webapp.homework.variants import Variant
from webapp.language import N_, _
from webapp.problems.knight.bugs.running import Mark
from webapp.runs.squares import Board

HEADLINES = {
    "board": N_("The board differs from the variant’s."),
    "start": N_("The start differs from the variant’s."),
}


class Submission:
    def __init__(self, text: str) -> None:
        self._text = text
        self._printouts: dict[Board | None, Printout] = {}

    def printout(self, variant: Variant | None) -> Printout:
        """The board's size settles how a narrow board is read."""
        board = variant.run.board if variant else None
        if board not in self._printouts:
            self._printouts[board] = printout_of(self._text, board)
        return self._printouts[board]

    def as_a_starter_prints(self, variant: Variant) -> Verdict:
        given = replace(Given.of(variant.run), is_swapped=False, lowest_unprinted=1)
        return judge(self.printout(variant), given)

    def verdict(self, variant: Variant, right_log: list[Mark]) -> Verdict:
        """A log is explained as a starter prints it, but a right one may be printed in any way."""
        printout, verdict = self.printout(variant), self.as_a_starter_prints(variant)
        if not verdict.ok:
            freely = judge(printout, Given.of(variant.run))
            verdict = freely if freely.finding == "right" else verdict
        if verdict.differs in HEADLINES:
            return replace(verdict, headline=_(HEADLINES[verdict.differs]))
        return (verdict.ok and _what_it_lacks(printout, verdict, right_log)) or verdict


def _what_it_lacks(printout: Printout, verdict: Verdict, right_log: list[Mark]) -> Verdict | None:
    """To have no wrong line is not enough. Homework must show the whole search, and its answer."""
    length = len(printout.log.entries) if printout.log else 0
    placements = len(right_log) - 1  # A log may leave out the start.
    if verdict.finding == "so-far" or length < placements:
        stopped = _("Its lines are right, so the program may have crashed or been stopped.")
        return Verdict(
            finding="wrong",
            headline=_("The log is missing or unfinished, so it does not show the search."),
            details=[stopped if length else _("Its answer is right.")],
        )
    if not (printout.boards or printout.squares or printout.closing.said_line):
        headline = _("The search is right, but no answer follows it. It may have crashed.")
        return Verdict(finding="doubt", headline=headline)
    return None

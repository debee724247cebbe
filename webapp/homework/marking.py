"""Did each student's program solve that student's own variant?"""

import re
from dataclasses import replace
from itertools import islice

from webapp.checker.given import Given
from webapp.checker.judging import check
from webapp.checker.reading import read_printout
from webapp.checker.reading.log import Log
from webapp.checker.refusals import NotJudgedError
from webapp.checker.verdict import Verdict
from webapp.errors import InputError
from webapp.homework.link import ClassLink
from webapp.homework.variants import Solution, Variant, shape_of, variants_of
from webapp.language import N_, _, format_series

# variant-17.txt as people retype it, also in Polish and Russian, or 17.txt.
NAMED_VARIANT = re.compile(
    r"(?:[vw]ariant|вариант)[ _.#№-]*([0-9]{1,9})|(?:^|[/\\])([0-9]{1,9})\.\w+$", re.IGNORECASE
)
HEADLINES = {
    "board": N_("The board differs from the variant’s."),
    "start": N_("The start differs from the variant’s."),
}
STOPPED_EARLY = N_("Its lines are right, so the program may have crashed or been stopped.")


def _as_a_starter_prints(text: str, variant: Variant) -> Verdict:
    return check(text, replace(Given.of(variant.run), is_swapped=False, lowest_unprinted=1))


def _judged(text: str, variant: Variant) -> Verdict:
    """A log is explained as a starter prints it, but a right one may be printed in any way."""
    verdict = _as_a_starter_prints(text, variant)
    if verdict.ok:
        return verdict
    freely = check(text, variant.run)
    return freely if freely.finding == "right" else verdict


def _solving_another(verdict: Verdict, own: Variant, other: Variant) -> Verdict:
    """From its own board and start, an honest mistake can make another variant's placements."""
    if (own.run.board, own.run.start) != (other.run.board, other.run.start):
        headline = _("This is the search of variant {number}.", number=other.number)
        return Verdict(finding="wrong", headline=headline)
    caveat = _("Variant {number} has the same log, which may be chance.", number=other.number)
    return replace(verdict, caveats=[*verdict.caveats, caveat])


def _whose_is_it() -> InputError:
    return InputError(
        _(
            "This is not the whole log of any of these variants. To see what is wrong,"
            " put its variant into the file’s name, as in variant-17.txt."
        )
    )


def _titled(variant: Variant, sentence: str) -> str:
    title = _("Variant {number}", number=variant.number)
    return f"{title}. {sentence}"


class Marking:
    """One class's files. A file's name says whose it should be, and its log says whose it is."""

    def __init__(self, link: ClassLink) -> None:
        self.seed = link.seed
        self.variants = list(islice(variants_of(link.seed), link.students))
        self._by_shape = {shape_of(Solution(each.run).log): each for each in self.variants}
        self._handed_in: set[Variant] = set()
        self._solved_in: dict[str, Variant] = {}  # by the name of each file that is right
        self._misplaced: dict[str, Variant] = {}  # the same, for each that solves another variant
        self._strangers = 0  # files whose logs are of another search than their variants

    def verdict(self, filename: str, text: str) -> Verdict:
        try:
            named = self._named_in(filename)
        except InputError as failure:
            if not (solved := self._solved_by(read_printout(text).log)):
                raise
            whose = _("This is the search of variant {number}.", number=solved.number)
            raise InputError(f"{failure} {whose}") from failure
        if named:
            self._handed_in.add(named)
        try:
            return self._verdict(filename, text, named)
        except InputError as failure:
            if not named:
                raise
            if isinstance(failure, NotJudgedError):
                raise NotJudgedError(_titled(named, failure.gist), *failure.advice) from failure
            raise InputError(_titled(named, str(failure))) from failure

    def _verdict(self, filename: str, text: str, named: Variant | None) -> Verdict:
        printout = read_printout(text, named.run.board if named else None)
        entries = printout.log.entries if printout.log else []
        solved = self._solved_by(printout.log)
        if not (variant := named or solved):
            raise _whose_is_it()
        verdict = _judged(text, variant)
        if not named and verdict.differs:  # It is only a mirror image of that variant.
            raise _whose_is_it()
        is_another = bool(solved and solved != variant and _as_a_starter_prints(text, solved).ok)
        self._strangers += is_another or bool(verdict.differs)
        if solved and is_another:
            verdict = _solving_another(verdict, variant, solved)
            self._misplaced[filename] = solved
        elif verdict.differs in HEADLINES:
            verdict = replace(verdict, headline=_(HEADLINES[verdict.differs]))
        elif verdict.finding == "so-far" or (
            verdict.ok and len(entries) < Solution(variant.run).end.placements
        ):
            verdict = Verdict(
                finding="wrong",
                headline=_("The log is missing or unfinished, so it does not show the search."),
                details=[_(STOPPED_EARLY)] if entries else [],
            )
        elif verdict.ok and not (printout.boards or printout.squares or printout.closing.said_line):
            headline = _("The search is right, but no answer follows it. It may have crashed.")
            verdict = Verdict(finding="doubt", headline=headline)
        elif verdict.ok:
            self._handed_in.add(variant)
            self._solved_in[filename] = variant
        return replace(verdict, headline=_titled(variant, verdict.headline))

    def _solved_by(self, log: Log | None) -> Variant | None:
        """However the log counts, and even if its board is turned or mirrored."""
        return self._by_shape.get(shape_of(log.entries)) if log else None

    def among_the_others(self, filename: str, verdict: Verdict) -> Verdict:
        """Ask once all files are judged. One that is named for its variant has the better claim."""
        if (solved := self._misplaced.get(filename)) and solved not in self._handed_in:
            caveat = _("No file here is named for that variant, so this one may be misnamed.")
            return replace(verdict, caveats=[*verdict.caveats, caveat])
        if not (variant := self._solved_in.get(filename)):
            return verdict
        twins = [name for name, each in self._solved_in.items() if each == variant]
        rivals = [name for name in twins if self._named_in(name)] or twins
        if not (twin := next((name for name in rivals if name != filename), None)):
            return verdict
        headline = _("The search is right, but {file} has the same variant.", file=twin)
        return Verdict(finding="doubt", headline=_titled(variant, headline))

    @property
    def absences(self) -> str | None:
        numbers = [str(each.number) for each in self.variants if each not in self._handed_in]
        if not numbers:
            return None
        return _("Variants without a file: {numbers}.", numbers=format_series(numbers))

    def about_the_seed(self, files: int) -> str | None:
        """Under another seed, right programs solve variants that are not theirs."""
        if files < 2 or 2 * self._strangers <= files:
            return None
        return _(
            "Most files do not solve their variants. Check that the homework’s seed is {seed}: it"
            " is in the first line of each starter.",
            seed=self.seed,
        )

    def _named_in(self, filename: str) -> Variant | None:
        if not (matches := NAMED_VARIANT.findall(filename)):
            return None
        number, most = int("".join(matches[-1])), len(self.variants)
        if not 1 <= number <= most:
            raise InputError(
                _(
                    "The name says variant {number}, but the class has 1 to {most}.",
                    number=number,
                    most=most,
                )
            )
        return self.variants[number - 1]

"""Whose is each file of a class, which are copies, and who has handed in nothing?"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, takewhile
from operator import eq

from webapp.checker.reading.log import Log
from webapp.checker.refusals import NotJudgedError
from webapp.checker.verdict import Verdict
from webapp.errors import InputError
from webapp.homework.link import ClassLink
from webapp.homework.submission import Submission
from webapp.homework.variants import Solution, Variant, shape_of, variants_of
from webapp.language import _, format_series
from webapp.problems.knight.bugs.running import Mark

LINES_THAT_HINT_AT_A_VARIANT = 5
# variant-17.txt as people retype it, also in Polish and Russian, or 17.txt.
NAMED_VARIANT = re.compile(
    r"(?:[vw]ariant|вариант|(?<![^\W_])(?:[vw]ar|вар))[ _.#№-]*([0-9]{1,9})"
    r"|(?:^|[/\\])([0-9]{1,9})\.\w+$",
    re.IGNORECASE,
)


def _number_in(filename: str) -> int | None:
    matches = NAMED_VARIANT.findall(filename)
    return int("".join(matches[-1])) if matches else None


def _solving_another(verdict: Verdict, own: Variant, other: Variant) -> Verdict:
    """From its own board and start, an honest mistake can make another variant's placements."""
    if (own.run.board, own.run.start) != (other.run.board, other.run.start):
        return Verdict(finding="wrong", headline=_search_of(other))
    caveat = _("Variant {number} has the same log, which may be chance.", number=other.number)
    return replace(verdict, caveats=[*verdict.caveats, caveat])


def _search_of(variant: Variant) -> str:
    return _("This is the search of variant {number}.", number=variant.number)


def _lines_alike(log: Log, right: list[Mark]) -> int:
    """So many of its first lines are the same, whether it counts from 0 or from 1."""
    lifted = [(number, row + 1, column + 1) for number, row, column in log.entries[: len(right)]]
    return max(
        len(list(takewhile(bool, map(eq, entries, right)))) for entries in (log.entries, lifted)
    )


def _titled(variant: Variant, sentence: str) -> str:
    title = _("Variant {number}", number=variant.number)
    return f"{title}. {sentence}"


class Marking:
    """One class's files. A file's name says whose it should be, and its log says whose it is."""

    def __init__(self, link: ClassLink) -> None:
        self.seed = link.seed
        self.variants = list(islice(variants_of(link.seed), link.students))
        self._logs = {each: Solution(each.run).log for each in self.variants}
        self._by_shape = {shape_of(log): each for each, log in self._logs.items()}
        self._handed_in = Counter[Variant]()  # files
        self._solved_in: dict[str, Variant] = {}  # by the name of each file that is right
        self._misplaced: dict[str, Variant] = {}  # the same, for each that solves another variant
        self._clues: dict[int | None, str] = {}  # by number, a file that may be that variant's
        self._strangers = 0  # files whose logs are of another search than their variants

    def place_in_the_class(self, filename: str) -> int:
        """A file with no variant in its name comes last."""
        return _number_in(filename) or len(self.variants) + 1

    def verdict(self, filename: str, text: str) -> Verdict:
        submission = Submission(text)
        try:
            named = self._named_in(filename)
        except InputError as failure:
            if not (solved := self._solved_by(submission, None)):
                raise
            self._clues[solved.number] = filename
            raise InputError(f"{failure} {_search_of(solved)}") from failure
        if not named:
            return self._of_a_nameless_file(filename, submission)
        self._handed_in[named] += 1
        try:
            verdict = self._of_a_named_file(filename, submission, named)
        except NotJudgedError as failure:
            raise NotJudgedError(_titled(named, failure.gist), *failure.advice) from failure
        except InputError as failure:
            raise InputError(_titled(named, str(failure))) from failure
        return self._entered(filename, named, verdict)

    def _of_a_named_file(self, filename: str, submission: Submission, named: Variant) -> Verdict:
        verdict = submission.verdict(named, self._logs[named])
        solved = self._solved_by(submission, named)
        if solved and solved != named and submission.as_a_starter_prints(solved).ok:
            self._strangers += 1
            self._misplaced[filename], self._clues[solved.number] = solved, filename
            return _solving_another(verdict, named, solved)
        self._strangers += bool(verdict.differs)
        return verdict

    def _of_a_nameless_file(self, filename: str, submission: Submission) -> Verdict:
        solved = self._solved_by(submission, None)
        # If it differs, it is only a mirror image of that variant.
        if not solved or (verdict := submission.verdict(solved, self._logs[solved])).differs:
            raise self._whose_is_it(filename, submission.printout(None).log)
        self._handed_in[solved] += 1
        return self._entered(filename, solved, verdict)

    def _whose_is_it(self, filename: str, log: Log | None) -> InputError:
        sentences = [
            _(
                "This is not the whole log of any of these variants. To see what is wrong,"
                " put its variant into the file’s name, as in variant-17.txt."
            )
        ]
        alike = {each: _lines_alike(log, right) for each, right in self._logs.items() if log}
        most = max([LINES_THAT_HINT_AT_A_VARIANT, *alike.values()])
        likeliest = [each for each in alike if alike[each] == most]
        self._clues |= {each.number: filename for each in likeliest}
        if len(likeliest) == 1:
            sentences.append(_("It begins as variant {number} does.", number=likeliest[0].number))
        return InputError(" ".join(sentences))

    def _entered(self, filename: str, variant: Variant, verdict: Verdict) -> Verdict:
        if verdict.ok:
            self._solved_in[filename] = variant
        return replace(verdict, headline=_titled(variant, verdict.headline))

    def _solved_by(self, submission: Submission, expected: Variant | None) -> Variant | None:
        """However the log counts, and even if its board is turned or mirrored."""
        log = submission.printout(expected).log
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

    def absences(self, programs: Iterable[str]) -> str | None:
        """`programs` are the names of those that were handed in, perhaps without their output."""
        by_number = {_number_in(name): name for name in programs} | self._clues
        missing = [
            _("{number} (but see {file})", number=each.number, file=by_number[each.number])
            if each.number in by_number
            else str(each.number)
            for each in self.variants
            if each not in self._handed_in
        ]
        if not missing:
            return None
        return _("Variants without a file: {numbers}.", numbers=format_series(missing))

    @property
    def repeats(self) -> str | None:
        numbers = [str(each.number) for each in self.variants if self._handed_in[each] > 1]
        if not numbers:
            return None
        return _("Variants with more than one file: {numbers}.", numbers=format_series(numbers))

    def about_the_seed(self, files: int) -> str | None:
        """Under another seed, right programs solve variants that are not theirs."""
        if 2 * self._strangers <= files:
            return None
        return _(
            "Most files do not solve their variants. Check that the homework’s seed is {seed}: it"
            " is in the first line of each starter.",
            seed=self.seed,
        )

    def _named_in(self, filename: str) -> Variant | None:
        if (number := _number_in(filename)) is None:
            return None
        most = len(self.variants)
        if not 1 <= number <= most:
            raise InputError(
                _(
                    "The name says variant {number}, but the class has 1 to {most}.",
                    number=number,
                    most=most,
                )
            )
        return self.variants[number - 1]

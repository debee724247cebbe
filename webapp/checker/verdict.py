"""What a check finds."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from webapp.language import _
from webapp.problems.board import BoardView
from webapp.problems.knight.bugs.catalogue import Bug
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.run import KnightRun

# "so-far": right as far as it goes. "doubt": wrong, unless the program is meant to do so.
# "needs-details": right only if what had to be guessed is true.
Finding = Literal["right", "so-far", "needs-details", "doubt", "wrong"]


class FormAnswer(NamedTuple):
    label: str
    field: str  # of the form, which it fills in
    value: object


class OpenQuestion(NamedTuple):
    """About something that was not given, and that the log leaves open."""

    headline: str
    assumption: str
    answers: list[FormAnswer]
    is_decisive: bool  # May the answer turn a right log into a wrong one?


class LogParting(NamedTuple):
    """A log and a right search, around the mark at which they part."""

    path: list[Mark]  # what is on the board at first
    shared: list[Mark]
    yours: list[Mark]
    right: list[Mark]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    finding: Finding
    headline: str
    details: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # where to look, if no named bug is the one
    line: int | None = None  # of the text, from 1: the first that is wrong in a log
    bugs: list[tuple[Bug, KnightRun]] = field(default_factory=list)  # the likeliest first
    inferred: list[str] = field(default_factory=list)  # how the text was read
    is_closed: bool | None = None  # None without a tour
    picture: BoardView | None = None
    base: int = 1  # from which the program counts rows and columns
    first_number: int = 1  # and its squares
    run: KnightRun | None = None  # the right search that a log was compared with
    parting: LogParting | None = None
    is_unfinished: bool = False  # The board or list is right, but leaves squares out.
    needs_forecast: bool = False  # The log is right, and its search has far to go.
    choices: list[FormAnswer] = field(default_factory=list)  # that would settle a doubt
    questions: list[OpenQuestion] = field(default_factory=list)  # in the order to be answered
    differs: str | None = None  # the given field that the log has another value of
    may_be_a_typo: bool = False  # in the table of moves
    caveats: list[str] = field(default_factory=list)  # about a part of the text that was left out

    @property
    def ok(self) -> bool:
        return self.finding in ("right", "so-far", "needs-details")

    @property
    def bug(self) -> str | None:
        """The likeliest."""
        return self.bugs[0][0].name if self.bugs else None

    @property
    def is_asking(self) -> bool:
        """Is the headline one of the questions?"""
        return any(each.headline == self.headline for each in self.questions)

    @property
    def bug_lead(self) -> str:
        only_stops = self.line is None or (self.parting and not self.parting.yours)
        if len(self.bugs) > 1 and only_stops:
            return _("A program would stop exactly here if it had any one of these bugs:")
        if len(self.bugs) > 1:
            return _("A program would print this very log if it had any one of these bugs:")
        if only_stops:
            return _("A program would stop exactly here if it had this bug:")
        return _("A program would print this very log if it had this bug:")

    @property
    def sentence(self) -> str:
        titles = [f"{_(bug.title)} ({bug.name})" for bug, _run in self.bugs]
        named = [f"{self.bug_lead} {'; '.join(titles)}."] if titles else []
        typo = [_("Your table of moves may have a typo.")] * self.may_be_a_typo
        said = [*self.details, *named, *self.advice, *typo]
        assumed = [each.assumption for each in self.questions]
        rest = assumed + said if self.is_asking else said + assumed
        return " ".join([self.headline, *self.caveats, *rest])

    @property
    def gist(self) -> str:
        """Short enough for a table of a whole class."""
        names = ", ".join(bug.name for bug, _run in self.bugs)
        reason = [f"[{names}]"] if names else self.details[: not self.ok]
        return " ".join([self.headline, *reason, *self.caveats])

    def of_a_beginning(self) -> "Verdict":
        """What was not read may be wrong."""
        caveat = _("The text is too long, so only its beginning was checked.")
        finding = "so-far" if self.finding == "right" else self.finding
        return replace(self, finding=finding, caveats=[*self.caveats, caveat])

    def adding(self, details: list[str]) -> "Verdict":
        return replace(self, details=[*self.details, *details])

    def unless_it_prunes(self) -> "Verdict":
        """The same accusation as a question."""
        unless = _(
            "Your program may be leaving out only moves that no tour can follow. If it skips them"
            " on purpose, say so and check again. If not, this is what went wrong."
        )
        return replace(
            self,
            finding="doubt",
            headline=_("Is it meant to skip hopeless moves?"),
            details=[unless, self.headline, *self.details],
            choices=[
                FormAnswer(_("It skips hopeless moves"), "strategy", "pruned"),
                FormAnswer(_("It should try every move"), "strategy", "plain"),
            ],
        )

    @property
    def data(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "line": self.line,
            "bug": self.bug,
            "sentence": self.sentence,
            "finding": self.finding,
            "bugs": [bug.name for bug, _run in self.bugs],
            "order": self.run.order if self.run else None,
            "closed": self.is_closed,
            "inferred": self.inferred,
            "unknown": [each.answers[0].field for each in self.questions],
        }

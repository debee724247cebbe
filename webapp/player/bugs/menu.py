"""The cards of the Break it menu. Each bug is tried first, so that a card keeps its promise."""

from typing import NamedTuple

from webapp.language import _
from webapp.limits import LIMITS
from webapp.pages.address import Address, run_address
from webapp.player.bugs.link import languages_of
from webapp.player.bugs.scene import fitted
from webapp.player.link import Settings
from webapp.problems import problem_of
from webapp.problems.knight.bugs.catalogue import CLASSIC_BUGS, STOPS_EARLY, Bug
from webapp.problems.knight.bugs.running import Ending, marks_of
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.run import KnightRun

SHOWS_EVERY_BUG = KnightRun()


class BugCard(NamedTuple):
    bug: Bug
    link: Address
    symptom: str
    languages: str  # that it needs, if the reader's is not among them
    other_search: str  # the title of the one that it plays, if the reader's would not show it


def bug_cards(run: KnightRun, settings: Settings) -> list[BugCard]:
    # A placement that is taken back has cost a call's tries and an undo.
    played = LIMITS.bug_steps // (len(MOVES) + 1)
    right = marks_of(run, None, played)

    def card(bug: Bug) -> BugCard:
        fits = settings.program in (None, *bug.programs)
        chosen = fitted(settings).but(bug=bug.name, program=settings.program if fits else None)
        if not settings.bug:
            chosen = chosen.but(show=None)
        marks, ending = marks_of(run, bug, played)
        shows = (marks, ending) != right
        return BugCard(
            bug,
            run_address(run if shows else SHOWS_EVERY_BUG, **chosen.parameters),
            _symptom(bug, ending) if shows else _(bug.symptom),
            "" if fits else languages_of(bug),
            "" if shows else problem_of(SHOWS_EVERY_BUG).title,
        )

    return [card(bug) for bug in CLASSIC_BUGS]


def _symptom(bug: Bug, ending: Ending) -> str:
    """A closed tour has a second test to pass, so a false one may never be reported."""
    if ending == "overflow":
        return _("The calls never end.")
    if bug is STOPS_EARLY and ending != "tour":
        return _(
            "The test for the end comes one square early, so the program misses a closed tour."
        )
    return _(bug.symptom)

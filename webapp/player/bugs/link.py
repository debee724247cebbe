"""What a link with `bug` in it may ask for."""

from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _, format_series
from webapp.listings.catalogue import PROGRAMS
from webapp.player.link import Settings
from webapp.problems.knight.bugs.catalogue import BUGS, Bug, suspects
from webapp.problems.knight.bugs.listing import BrokenListing, broken_listing
from webapp.problems.knight.run import KnightRun
from webapp.runs.run import Run


class UnfitBugError(InputError):
    """The run could be played, but not with this bug."""


class BrokenRun(NamedTuple):
    run: KnightRun
    bug: Bug
    program: str

    @property
    def listing(self) -> BrokenListing:
        return broken_listing(*self)


def only_in_the_player() -> InputError:
    return InputError(
        _(
            "A search with a bug can only be played in the knight’s player. Take “bug” out of"
            " the link."
        )
    )


def can_be_broken(run: Run) -> bool:
    return isinstance(run, KnightRun) and bool(suspects(run)) and len(run.squares) > 1


def breakable(run: Run) -> KnightRun:
    if not (isinstance(run, KnightRun) and can_be_broken(run)):
        raise UnfitBugError(
            _(
                "A bug can be put only into the knight’s plain search for a first tour, on a board"
                " of two squares or more."
            )
        )
    return run


def languages_of(bug: Bug) -> str:
    return format_series([_(PROGRAMS[program].title) for program in bug.programs])


def broken_run(run: Run, settings: Settings) -> BrokenRun | None:
    """None if the link has no bug."""
    if settings.bug is None:
        return None
    bug = BUGS[settings.bug]
    broken = BrokenRun(breakable(run), bug, settings.program or bug.programs[0])
    if broken.program not in bug.programs:
        raise UnfitBugError(
            _("This bug can be shown only in these languages: {names}.", names=languages_of(bug))
        )
    return broken

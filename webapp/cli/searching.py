"""A search for a command: nothing is kept, and a terminal sees its progress."""

import sys
import time
from collections.abc import Callable

import click

from webapp.language import _, format_number
from webapp.search.position import Position
from webapp.search.replay import Replay
from webapp.search.space import SearchSpace

# A few hundredths of a second, so that Ctrl-C is answered at once.
PLAIN_LEG = 2**23
SECONDS_BETWEEN_REPORTS = 0.2


def search(problem: SearchSpace, placements_allowed: Callable[[Position], int]) -> Position:
    """Search until it ends, or until no more placements are allowed from where it stands."""
    replay, reported_at, report = Replay(Position(problem)), time.monotonic(), ""
    position = replay.position
    while not replay.is_over and (allowed := placements_allowed(position)) > 0:
        position = replay.advance(min(allowed, problem.in_plain_time(PLAIN_LEG))).position
        if sys.stderr.isatty() and time.monotonic() - reported_at > SECONDS_BETWEEN_REPORTS:
            report = _("Placements so far: {number}", number=format_number(position.placements))
            click.echo(f"\r{report}", err=True, nl=False)
            reported_at = time.monotonic()
    if report:
        click.echo(f"\r{' ' * len(report)}\r", err=True, nl=False)
    return position

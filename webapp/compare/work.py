"""The slow answers that a comparison needs."""

from dataclasses import replace
from functools import partial

from webapp.compare.difference import Difference, first_difference
from webapp.compare.link import Pair
from webapp.jobs.background import BackgroundWork
from webapp.jobs.queue import Answer, Slices
from webapp.problems.knight.forecast.forecast import Forecast, forecast_of
from webapp.problems.knight.run import KnightRun

# The map fills in before the reader's eyes. The two runs' recordings and counts can wait.
MAP_SHARES = 4


def difference_of(background: BackgroundWork, pair: Pair) -> Difference | None:
    """None until it is worked out."""
    work = partial(first_difference, pair, background.limits)
    return background.queue.ask(("difference", pair), work).result


def start_forecasts(background: BackgroundWork, run: KnightRun) -> tuple[Forecast, ...]:
    """The forecasts so far from the board's squares, row by row."""
    first = run.but(start=run.squares[0], strategy="plain", find="first")
    work = partial(_forecasts, first)
    return background.queue.ask(("map", first), work, shares=MAP_SHARES).result or ()


def from_every_square(run: KnightRun) -> list[KnightRun]:
    """The plain search with this board and order, from each square, row by row."""
    return [run.but(start=square, strategy="plain", find="first") for square in run.squares]


def _forecasts(run: KnightRun) -> Slices[tuple[Forecast, ...]]:
    known: tuple[Forecast, ...] = ()
    for start in (starts := from_every_square(run)):
        yield Answer(known, len(known) / len(starts))
        # Past the cache, from which a large map would push out the forecasts that are in use.
        known += (replace(forecast_of.__wrapped__(start), failures={}),)
    return known

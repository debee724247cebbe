"""The slow answers that a comparison needs. They have queues of their own, so that no player's
forecast ever waits behind a start map."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from webapp.compare.difference import Difference, first_difference
from webapp.compare.link import Pair
from webapp.errors import BusyError
from webapp.jobs.results import ResultQueue
from webapp.limits import Limits
from webapp.problems.knight.forecast.forecast import Forecast, forecast_of
from webapp.problems.knight.run import KnightRun


class ComparisonWork:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.differences: ResultQueue[Pair, Difference] = ResultQueue(
            partial(first_difference, limits=limits), limits
        )
        self._forecasts: ResultQueue[KnightRun, Forecast] = ResultQueue(
            _forecast_for_map, limits, remembered=3 * limits.board_side**2
        )

    def start_forecasts(self, run: KnightRun) -> dict[KnightRun, Forecast]:
        """The forecasts so far from the board's squares. Each call asks for the next few."""
        known: dict[KnightRun, Forecast] = {}
        with suppress(BusyError):  # The map asks again in a moment.
            for asked, start in enumerate(from_every_square(run), start=1):
                if forecast := self._forecasts.ask(start):
                    known[start] = forecast
                if asked - len(known) >= self._limits.map_forecasts:
                    break
        return known


@lru_cache(maxsize=16)
def from_every_square(run: KnightRun) -> tuple[KnightRun, ...]:
    """The plain search with this board and order, from each square, row by row."""
    return tuple(run.but(start=square, strategy="plain") for square in run.squares)


def _forecast_for_map(run: KnightRun) -> Forecast:
    # Past the cache, from which a large map would push out the forecasts that players are using.
    return replace(forecast_of.__wrapped__(run), failures={})

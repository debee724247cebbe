"""The start map: what the plain search costs from each square, for one board and order."""

from bisect import bisect_right
from typing import NamedTuple

from webapp.forecast import Cost, Forecast
from webapp.forecast.wording import cost_sentence, interval_sentence
from webapp.language import _
from webapp.player.comparison_work import from_every_square
from webapp.runs.run import Run
from webapp.views.compare_costs import certainty_of, power_of
from webapp.views.forecast import known_cost
from webapp.work.recorder import Recorder

# The powers of ten at which the colour deepens. They are fixed, so maps can be compared.
HEAT_POWERS = (3, 5, 7, 9, 13, 18, 30)
WRITTEN_OUT = 10_000  # a smaller exact cost is given in full
QUICK_AREA = 100  # on larger boards forecasts are slow, and the map polls less often


class MapSquare(NamedTuple):
    run: Run
    certainty: str  # "exact", "estimate", "bound", "impossible" or "pending"
    title: str
    heat: int | None = None
    count: int | None = None  # if it is written out
    power: int | None = None  # otherwise


class StartMap(NamedTuple):
    run: Run
    squares: list[MapSquare]
    known: int
    heat_powers: tuple[int, ...] = HEAT_POWERS

    @property
    def is_pending(self) -> bool:
        return self.known < len(self.squares)

    @property
    def is_crowded(self) -> bool:
        return self.run.board.area > QUICK_AREA


def start_map(run: Run, forecasts: dict[Run, Forecast], recorder: Recorder) -> StartMap:
    squares = [
        _square(forecast, known_cost(forecast, recorder.peek(start)))
        if (forecast := forecasts.get(start))
        else MapSquare(
            start, "pending", _("From {square}: not worked out yet.", square=start.start)
        )
        for start in from_every_square(run)
    ]
    return StartMap(run, squares, len(forecasts))


def _square(forecast: Forecast, cost: Cost) -> MapSquare:
    run, certainty = forecast.run, certainty_of(cost)
    title = f"{_outcome(forecast)} {cost_sentence(cost)} {interval_sentence(cost)}".strip()
    if forecast.exists is False:
        return MapSquare(run, "impossible", title)
    power = power_of(cost.placements or cost.low)
    square = MapSquare(run, certainty, title, bisect_right(HEAT_POWERS, power))
    if cost.exact and cost.low < WRITTEN_OUT:
        return square._replace(count=cost.low)
    # Rounding up would overstate a lower bound.
    return square._replace(power=int(power) if certainty == "bound" else round(power))


def _outcome(forecast: Forecast) -> str:
    start = forecast.run.start
    if forecast.exists is None:
        return _("Whether there is a tour from {square} is not known.", square=start)
    if forecast.exists:
        return _("There is a tour from {square}.", square=start)
    return _("There is no tour from {square}.", square=start)

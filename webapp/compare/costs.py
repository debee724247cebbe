"""What two runs cost, in placements, on one logarithmic scale."""

import math
from decimal import ROUND_DOWN, ROUND_UP
from typing import NamedTuple

from webapp.compare.link import SUFFIXES
from webapp.language import _, ngettext
from webapp.player.known_trace import KnownTrace
from webapp.problems.knight.forecast.cost import COVERAGE, Cost
from webapp.problems.knight.forecast.outlook import KnightOutlook
from webapp.wording import rough_number

MOST_TICKS = 6


class CostBar(NamedTuple):
    name: str
    certainty: str
    label: str
    detail: str
    percent: float
    low: float  # the interval's ends, also in percent
    high: float


class CostChart(NamedTuple):
    bars: list[CostBar]
    ticks: list[tuple[int, float]]  # a power of ten, and its percent
    is_pending: bool  # will it know more in a moment?


def certainty_of(cost: Cost) -> str:
    if cost.exact:
        return "exact"
    return "bound" if cost.placements is None else "estimate"


def power_of(placements: int) -> float:
    return math.log10(max(placements, 1))


def cost_chart(traces: tuple[KnownTrace, ...]) -> CostChart:
    costs, are_pending = zip(*map(_cost_so_far, traces), strict=True)
    # A lower bound's arrow needs room beyond it.
    highest = max(power_of(cost.high) if cost.high else 1.15 * power_of(cost.low) for cost in costs)
    stride = max(math.ceil(highest / MOST_TICKS), 1)
    top = stride * max(math.ceil(highest / stride), 1)
    return CostChart(
        [_bar(name, cost, top) for name, cost in zip(SUFFIXES, costs, strict=True)],
        [(power, round(100 * power / top, 1)) for power in range(0, top + 1, stride)],
        any(are_pending),
    )


def _cost_so_far(known: KnownTrace) -> tuple[Cost, bool]:
    """Only the plain search has a forecast. Of any other, the recording is all that is known."""
    last = known.last
    if last.is_end:
        return Cost.exactly(last.placements), False
    if isinstance(known.estimates, KnightOutlook):
        return known.estimates.forecast.known_cost(last), known.is_growing
    return Cost.at_least(last.placements), known.can_estimate or known.is_growing


def _bar(name: str, cost: Cost, top: int) -> CostBar:
    marks = (cost.placements or cost.low, cost.low, cost.high or cost.low)
    percents = [round(100 * power_of(placements) / top, 1) for placements in marks]
    return CostBar(name, certainty_of(cost), *_words(cost), *percents)


def _words(cost: Cost) -> tuple[str, str]:
    low = rough_number(cost.low, ROUND_DOWN)
    if cost.exact:
        return ngettext("{count} placement", "{count} placements", cost.low), _("exactly")
    if cost.placements is None or cost.high is None:
        return _("at least {number}", number=low), _("the rest is not known")
    return _("about {number}", number=rough_number(cost.placements)), _(
        "{percent}%: {low} to {high}",
        percent=round(100 * COVERAGE),
        low=low,
        high=rough_number(cost.high, ROUND_UP),
    )

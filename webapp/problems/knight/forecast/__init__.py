"""How the knight's plain search ends, found without running it. See docs/forecast.md."""

from webapp.forecast.cost import COVERAGE, Cost
from webapp.forecast.estimated_trace import EstimatedTrace
from webapp.forecast.forecast import Forecast, forecast_of
from webapp.forecast.mistake import Mistake, can_be_finished, first_mistake, has_mistakes, mistakes
from webapp.forecast.proofs import Proof
from webapp.runs.run import Run

__all__ = [
    "COVERAGE",
    "Cost",
    "EstimatedTrace",
    "Forecast",
    "Mistake",
    "Proof",
    "can_be_finished",
    "first_mistake",
    "forecast_of",
    "has_mistakes",
    "mistakes",
    "warm_up",
]


def warm_up() -> None:
    """Compile or load all the compiled code that a forecast needs."""
    for strategy in ("plain", "pruned"):
        mistakes(Run.read({"strategy": strategy}))

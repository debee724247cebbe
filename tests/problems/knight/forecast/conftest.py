import pytest

from tests.problems.knight.forecast.samples import random_runs
from webapp.problems.knight.forecast.forecast import forecast_of


@pytest.fixture(scope="session")
def unfinished():
    """A forecast that could not find the plain search's tour."""
    runs = (run for run in random_runs(20, 20, 100) if not forecast_of(run).knows_end)
    return next(forecast for forecast in map(forecast_of, runs) if not forecast.knows_end)

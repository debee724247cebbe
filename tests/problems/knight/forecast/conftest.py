import pytest

from tests.problems.knight.forecast.samples import random_runs
from webapp.problems.knight.forecast.forecast import forecast_of


@pytest.fixture(scope="session")
def unfinished():
    """A forecast that could not find the plain search's tour."""
    forecasts = map(forecast_of, random_runs(20, 20, 100))
    return next(each for each in forecasts if each.path is None and each.exists is not False)

"""The same searches as JSON."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.errors import BusyError
from webapp.forecast.forecast import check_has_forecast
from webapp.player.known import KnownTrace
from webapp.player.link import Settings
from webapp.runs.run import Run
from webapp.views.data import forecast_data, run_data, step_data
from webapp.views.forecast import known_cost
from webapp.web.context import read, background
from webapp.web.scenes import SECONDS_FOR_DATA, complete_scene

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.get("/run")
def run() -> ResponseReturnValue:
    status = KnownTrace(background(), read(Run), read(Settings).limit).status
    return run_data(status.name, status.trace.last)


@blueprint.get("/step")
def step() -> ResponseReturnValue:
    return step_data(complete_scene(read(Run)).position)


@blueprint.get("/forecast")
def forecast() -> ResponseReturnValue:
    run = read(Run)
    check_has_forecast(run)
    found = background().wait_for(lambda: background().forecast(run), bool, SECONDS_FOR_DATA)
    if found is None:
        raise BusyError
    return forecast_data(found, known_cost(found, background().recorder.peek(found.run)))

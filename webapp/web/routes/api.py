"""The same searches as JSON."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.errors import BusyError
from webapp.forecast.forecast import check_has_forecast
from webapp.player.atlas import Atlas
from webapp.player.link import Settings
from webapp.runs.order_text import read_order
from webapp.runs.run import Run
from webapp.views.data import forecast_data, run_data, step_data
from webapp.views.forecast import known_cost
from webapp.web.context import read, workshop
from webapp.web.scenes import SECONDS_FOR_DATA, complete_scene

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.get("/run")
def run() -> ResponseReturnValue:
    status = Atlas(workshop(), read(Run), read(Settings).limit).status
    return run_data(status.name, status.trace.last) | {"assumed": _assumed(status.trace.last.run)}


def _assumed(run: Run) -> str | None:
    """What was assumed in reading the order, if its text had two readings."""
    text = request.args.get("order", "")
    return read_order(text).assumed if run.problem == "knight" and text.strip() else None


@blueprint.get("/step")
def step() -> ResponseReturnValue:
    return step_data(complete_scene(read(Run)).position)


@blueprint.get("/forecast")
def forecast() -> ResponseReturnValue:
    run = read(Run)
    check_has_forecast(run)
    found = workshop().wait_for(lambda: workshop().forecast(run), bool, SECONDS_FOR_DATA)
    if found is None:
        raise BusyError
    return forecast_data(found, known_cost(found, workshop().recorder.peek(found.run)))

"""The list of lessons. A lesson itself is played in the player."""

from flask import Blueprint, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from webapp.lessons.card import library, stop_address
from webapp.pages.context import background

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/lessons")
def index() -> str:
    lessons, faults = library().everything()
    entries = [(lesson, stop_address(lesson, 1)) for lesson in lessons]
    warnings = library().warnings(background().recorder.highest_limit)
    return render_template("lessons/index.html", entries=entries, faults=faults, warnings=warnings)


@blueprint.get("/lessons/<name>")
def begin(name: str) -> ResponseReturnValue:
    return redirect(str(stop_address(library().find(name) or abort(404), 1)))

"""The form for a puzzle's board. It is the form for a run, without what only a program needs."""

from typing import cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.change.routes import form_of, leave_form, render_form
from webapp.language import N_, _
from webapp.pages.address import Address
from webapp.pages.context import parameters
from webapp.problems.knight.run import KnightRun
from webapp.puzzle.link import RUN_FIELDS, run_parameters
from webapp.runs.form import without_blanks
from webapp.runs.run_form import RunForm

blueprint = Blueprint("puzzle_form", __name__)


@blueprint.get("/puzzle/change")
def change() -> str:
    return _render(form_of(_run_fields(without_blanks(parameters())), is_link=True))


@blueprint.post("/puzzle/change")
def submit() -> ResponseReturnValue:
    form = form_of(_run_fields(parameters()) | request.form.to_dict() | {"problem": "knight"})
    if "edit" in request.form:
        return _render(form)
    if not form.run:
        return _render(form), 422
    page = Address("puzzle.puzzle", run_parameters(cast(KnightRun, form.run)))
    return leave_form(form, page.but(hints=parameters().get("hints")))


def _run_fields(given: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in given.items() if name in RUN_FIELDS}


def _render(form: RunForm) -> str:
    form.names, form.submit = ("board", "start", "blocked", "closed"), N_("Try it by hand")
    carried = {name: parameters().get(name) or None for name in ("order", "hints")}
    return render_form(form, _("Change the board"), Address("puzzle_form.change", carried))

"""The form for a run."""

from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.language import _
from webapp.player.link import Settings
from webapp.runs.form import without_blanks
from webapp.runs.run import PROBLEMS
from webapp.views.knight_form import KnightForm
from webapp.views.run_form import RunForm
from webapp.web.address import Address
from webapp.web.context import parameters, read, wants_fragment
from webapp.web.scenes import run_address

blueprint = Blueprint("change", __name__)

OWN_FORMS: dict[str, type[RunForm]] = {"knight": KnightForm}


def form_of(fields: Mapping[str, str]) -> RunForm:
    named = fields.get("problem", "").strip().lower()
    problem = named if named in PROBLEMS else PROBLEMS[0]
    return OWN_FORMS.get(problem, RunForm)(problem, fields)


def render_form(form: RunForm, title: str, target: Address) -> str:
    template = "change/form.html" if wants_fragment() else "change/page.html"
    return render_template(template, form=form, heading=title, target=target)


def leave_form(page: Address) -> ResponseReturnValue:
    return ("", {"HX-Redirect": str(page)}) if wants_fragment() else redirect(str(page), 303)


def show_form(link: Mapping[str, str]) -> str:
    """The form, filled in from a link's parameters."""
    return _render(form_of(without_blanks(link)))


def _render(form: RunForm) -> str:
    return render_form(form, _("Your own run"), Address("/change", read(Settings).lasting))


@blueprint.get("/change")
def change() -> str:
    return show_form(parameters())


@blueprint.post("/change")
def submit() -> ResponseReturnValue:
    """A pasted program can be too long for a URL, so the form posts. Nothing is stored."""
    form = form_of(request.form)
    if "edit" in request.form:
        return _render(form)
    if not form.run:
        return _render(form), 422
    return leave_form(run_address(form.run, **read(Settings).lasting))

"""The form for board, start, order and strategy."""

from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.change.form import RunForm
from webapp.pages.address import Address, run_address
from webapp.pages.context import parameters, read, wants_fragment
from webapp.player.link import Settings
from webapp.runs.run import UnreadableRunError

blueprint = Blueprint("change", __name__)


def show_form(fields: Mapping[str, str]) -> str:
    form = RunForm.filled(fields)
    template = "change/form.html" if wants_fragment() else "change/page.html"
    return render_template(
        template, form=form, target=Address("change.change", read(Settings).lasting)
    )


@blueprint.get("/change")
def change() -> str:
    return show_form(parameters())


@blueprint.post("/change")
def submit() -> ResponseReturnValue:
    """A pasted program can be too long for a URL, so the form posts. Nothing is stored."""
    fields = request.form.to_dict()
    if "edit" in fields:
        return show_form(fields)
    if not (run := RunForm.filled(fields).run):
        return show_form(fields), 422
    player = str(run_address(run, **read(Settings).lasting))
    return ("", {"HX-Redirect": player}) if wants_fragment() else redirect(player, 303)


@blueprint.app_errorhandler(UnreadableRunError)
def correct(mistake: UnreadableRunError) -> ResponseReturnValue:
    return show_form(mistake.typed), 400

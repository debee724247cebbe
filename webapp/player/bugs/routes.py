"""The menu of bugs, and the refusal of a bug wherever it would otherwise be overlooked."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.pages.address import Address, run_address
from webapp.pages.context import is_from_script, linked_run, parameters, read, wants_fragment
from webapp.pages.failures import refuse
from webapp.player.bugs.link import (
    UnfitBugError,
    breakable,
    can_be_broken,
    only_in_the_player,
)
from webapp.player.bugs.menu import bug_cards
from webapp.player.link import Settings

blueprint = Blueprint("bugs", __name__)
blueprint.add_app_template_global(can_be_broken)

# Any other page would show the correct search, and let it pass for the one with the bug.
TAKE_A_BUG = {
    "player.home",
    "player.tour",
    "player.diagram",
    "bugs.menu",
    "change.change",
    "change.submit",
    "downloads.listing",
    "offline.offline",
    "share.share",
}


@blueprint.before_app_request
def refuse_a_bug_elsewhere() -> None:
    if parameters().get("bug", "").strip() and request.endpoint not in (*TAKE_A_BUG, None):
        raise only_in_the_player()


@blueprint.app_errorhandler(UnfitBugError)
def offer_the_run_without_it(unfit: UnfitBugError) -> ResponseReturnValue:
    if is_from_script():
        return refuse(str(unfit), 400)
    mended = Address("player.tour", parameters()).but(bug=None, mark=None)
    return render_template("player/bugs/unfit.html", message=unfit, status=400, mended=mended), 400


@blueprint.get("/bugs")
def menu() -> str:
    run, settings = breakable(linked_run()), read(Settings)
    return render_template(
        "player/bugs/menu.html" if wants_fragment() else "player/bugs/menu_page.html",
        cards=bug_cards(run, settings),
        chosen=settings.bug,
        mended=run_address(run, **settings.but(bug=None).lasting),
    )

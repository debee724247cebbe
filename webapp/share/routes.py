"""The step shown, for other people: a QR code for the room, and a frame for a course page."""

from flask import Blueprint, render_template

from webapp.pages.address import Address
from webapp.pages.context import parameters, wants_fragment
from webapp.player.link import PAGES
from webapp.runs.fields import read_choice
from webapp.share.qr import qr_code
from webapp.share.room import best_origin, room_origins

blueprint = Blueprint("share", __name__)


@blueprint.get("/share")
def share() -> str:
    page = read_choice(parameters().get("page", "/tour"), PAGES)
    shown = Address(PAGES[page], parameters()).but(
        page=None, mode=None, score=None, answered=None, release=None
    )
    links = [f"{origin}{shown}" for origin in room_origins()]
    origin = best_origin()
    return render_template(
        "share/dialog.html" if wants_fragment() else "share/page.html",
        links=links,
        code=qr_code(links[0]) if links else None,
        embedded=f"{origin}{shown.but(mode='embed')}",
        is_secure=origin.startswith("https:"),
    )

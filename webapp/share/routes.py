"""The step shown, for other people: a QR code for the room, and a frame for a course page."""

from flask import Blueprint, render_template, request
from markupsafe import Markup

from webapp.errors import InputError
from webapp.language import _
from webapp.pages.address import Address
from webapp.pages.context import parameters, wants_fragment
from webapp.player.link import PAGES
from webapp.runs.fields import read_choice
from webapp.share.room import room_origins

blueprint = Blueprint("share", __name__)


@blueprint.get("/share")
def share() -> str:
    page = read_choice(parameters().get("page", "/tour"), PAGES)
    shown = Address(PAGES[page], parameters()).but(
        page=None, mode=None, score=None, answered=None, release=None
    )
    links = [f"{origin}{shown}" for origin in room_origins()]
    origin = next(iter(room_origins()), request.host_url.rstrip("/"))
    return render_template(
        "share/dialog.html" if wants_fragment() else "share/page.html",
        links=links,
        code=_qr_code(links[0]) if links else None,
        embedded=f"{origin}{shown.but(mode='embed')}",
        is_secure=origin.startswith("https:"),
    )


def _qr_code(link: str) -> Markup:
    import segno

    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        raise InputError(_("This link is too long for a QR code.")) from None
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))

"""A link as a QR code."""

from markupsafe import Markup

from webapp.errors import InputError
from webapp.language import _


def qr_code(link: str, mask: int | None = None) -> Markup:
    """Any mask can be read. Looking for the best one takes most of the time."""
    import segno

    try:
        code = segno.make_qr(link, error="l", mask=mask)
    except segno.DataOverflowError:
        raise InputError(_("This link is too long for a QR code.")) from None
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))

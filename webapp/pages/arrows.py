"""Hints that name the arrow keys, for readers who may have no keyboard."""

from markupsafe import Markup, escape

ARROWS = {"←": "back", "→": "forward"}


def with_arrows_marked(hint: str) -> Markup:
    """On a touch screen, player.css draws each arrow as the button that does the same."""
    marked = escape(hint)
    for arrow, way in ARROWS.items():
        marked = marked.replace(
            arrow, Markup('<span class="arrow-key {}">{}</span>').format(way, arrow)
        )
    return marked

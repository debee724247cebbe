"""What templates can use."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from flask import Flask, request
from jinja2 import StrictUndefined
from markupsafe import Markup

from webapp import language
from webapp.limits import LIMITS
from webapp.player.notes import count_steps
from webapp.presenters import presenter_of
from webapp.presenters.knight import STRATEGY_NAMES
from webapp.runs.examples import EXAMPLES, NAMED_ORDERS
from webapp.views.diagram import STATES
from webapp.views.player import PANEL_NAMES
from webapp.web.address import Address
from webapp.web.context import parameters, viewing
from webapp.web.folders import release
from webapp.web.lesson_card import lesson_card
from webapp.web.scenes import run_address

PIECES_REMEMBERED = 8192


def register(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = StrictUndefined

    @cache
    def piece(name: str) -> Callable[..., Markup]:
        """A macro of pieces.html. Frames repeat most of their rows, so results are remembered."""
        macro = getattr(environment.get_template("pieces.html").module, name)

        @lru_cache(maxsize=PIECES_REMEMBERED)
        def rendered(_language: str, arguments: tuple[object, ...]) -> Markup:
            return Markup(macro(*arguments))

        return lambda *arguments: rendered(language.current_language.get(), arguments)

    def pieces(name: str, rows: Iterable[Iterable[object]]) -> Markup:
        render = piece(name)
        return Markup("".join([render(*row) for row in rows]))

    environment.filters["number"] = language.format_number
    environment.globals.update(
        _=language._,
        ngettext=language.ngettext,
        current_language=language.current_language.get,
        address=Address,
        run_address=run_address,
        this_page=lambda: Address(request.path, _known_parameters()),
        static=lambda name: f"{request.script_root}/static/{release()}/{name}",
        release=release,
        viewing=viewing,
        lesson_card=lesson_card,
        NO_LESSON=dict.fromkeys(("lesson", "stop", "beat", "chose")),
        piece=lambda name, *arguments: piece(name)(*arguments),
        pieces=pieces,
        presenter_of=presenter_of,
        count_steps=count_steps,
        EXAMPLES=EXAMPLES,
        LANGUAGES=language.LANGUAGES,
        LIMITS=LIMITS,
        NAMED_ORDERS=NAMED_ORDERS,
        PANEL_NAMES=PANEL_NAMES,
        STATES=STATES,
        STRATEGY_NAMES=STRATEGY_NAMES,
    )


def _known_parameters() -> dict[str, str]:
    return {name: value for name, value in parameters().items() if name != "release"}

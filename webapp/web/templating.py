"""What templates can use."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import starmap
from typing import Any

from flask import Flask, request
from jinja2 import StrictUndefined
from jinja2.runtime import Context
from markupsafe import Markup

from webapp import language
from webapp.limits import LIMITS
from webapp.player.notes import count_steps
from webapp.presenters import presenter_of
from webapp.presenters.knight import STRATEGY_NAMES
from webapp.runs.examples import EXAMPLES, NAMED_ORDERS
from webapp.views.diagram import STATES
from webapp.views.layout import PANEL_NAMES
from webapp.web.address import Address
from webapp.web.context import parameters, kept
from webapp.web.folders import release
from webapp.web.lesson_card import lesson_card
from webapp.web.scenes import run_address

PIECES_REMEMBERED = 4096


class _DirectContext(Context):
    """Jinja asks at every call whether the callee wants its context. None of ours does."""

    def call(self, callee: Any, /, *arguments: Any, **keywords: Any) -> Any:
        keywords.pop("_loop_vars", None)
        keywords.pop("_block_vars", None)
        return callee(*arguments, **keywords)


def register(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = StrictUndefined

    # Jinja's default, a ChainMap for each template, is walked whole at every import of a macro.
    environment.make_globals = lambda d: environment.globals  # type: ignore[method-assign]

    environment.context_class = _DirectContext

    @cache
    def macro(name: str, _language: str) -> Callable[..., str]:
        """A macro of pieces.html. Frames repeat most of their rows, so results are remembered."""
        module = environment.get_template("pieces.html").module
        return lru_cache(maxsize=PIECES_REMEMBERED)(getattr(module, name))

    def pieces(name: str, rows: Iterable[Iterable[object]]) -> Markup:
        return Markup("".join(starmap(macro(name, language.current_language.get()), rows)))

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
        kept=kept,
        lesson_card=lesson_card,
        NO_LESSON=dict.fromkeys(("lesson", "stop", "beat", "chose")),
        piece=lambda name, *arguments: pieces(name, [arguments]),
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

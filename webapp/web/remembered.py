"""Parts of a page that are drawn once, and then remembered."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from itertools import starmap

from flask import g, request
from jinja2 import Environment
from markupsafe import Markup

from webapp.language import current_language
from webapp.numbering import current_base

MOST_PIECES = 1024  # of each kind: the rows of several deep stacks
MOST_SECTIONS = 256
LONGEST_SECTION = 20_000  # characters. A link can make one as long as it likes.


class Pieces:
    """The macros of pieces.html. Frames repeat most of their rows."""

    def __init__(self, environment: Environment) -> None:
        @cache
        def macro(name: str, _language: str, _base: int) -> Callable[..., str]:
            module = environment.get_template("pieces.html").module
            return lru_cache(MOST_PIECES)(getattr(module, name))

        self._macro = macro

    def one(self, name: str, *arguments: object) -> str:
        return self._macro(name, current_language.get(), current_base())(*arguments)

    def many(self, name: str, rows: Iterable[Iterable[object]]) -> Markup:
        draw = self._macro(name, current_language.get(), current_base())
        return Markup("".join(starmap(draw, rows)))


def remembered(name: str, *depends_on: Hashable, caller: Callable[[], str]) -> str:
    """The body of `{% call remembered(…) %}`, for menus and help, which are most of a page.

    Its arguments must hold all that the body depends on, apart from the reader's own settings.
    """
    reader = current_language.get(), request.script_root, *g.get("kept_parameters", ())
    drawn = _place_for(name, depends_on, reader)
    if drawn:
        return drawn[0]
    if len(section := caller()) <= LONGEST_SECTION:
        drawn.append(section)
    return section


@lru_cache(MOST_SECTIONS)
def _place_for(*_key: Hashable) -> list[str]:
    return []

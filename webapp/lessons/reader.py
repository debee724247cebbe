"""A lesson file into a Lesson, or a message that names the stop and the cause."""

import difflib
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from webapp.compare.link import ComparisonLink, read_pair
from webapp.errors import InputError
from webapp.language import _, format_number, format_series
from webapp.lessons.lesson import CardQuestion, Lesson, Stop, Translated
from webapp.lessons.slips import explain_slip
from webapp.limits import LIMITS
from webapp.pages.kept import KeptParameters
from webapp.player.bugs.link import broken_run, only_in_the_player
from webapp.player.link import PAGES, Action, Settings, Target
from webapp.problems import read_run_on_page
from webapp.program_stack.integral import Integral
from webapp.program_stack.link import ExampleChoice
from webapp.puzzle.link import read_position

FORMAT = 1
LESSON_KEYS = ("format", "title", "summary", "closing", "language", "stop")
STOP_KEYS = ("link", "text", "walk", "question", "choices", "correct", "answer", "offline")

Table = dict[str, Any]


def read_lesson(file: Path, name: str) -> Lesson:
    table = _read_table(file)
    if isinstance(table.get("format"), str):
        raise InputError(_("Write the number without quotes: format = {format}", format=FORMAT))
    if type(table.get("format")) is not int:
        raise InputError(_("The first line should be: format = {format}", format=FORMAT))
    if table["format"] != FORMAT:
        raise InputError(
            _("This release reads format {format} only. A newer one may be needed.", format=FORMAT)
        )
    if "link" in table:
        raise InputError(_("A [[stop]] line is missing above the first stop."))
    _check_keys(table, LESSON_KEYS)
    language, tables = table.get("language", "en"), table.get("stop")
    _check_language(language)
    if not (isinstance(tables, list) and 0 < len(tables) <= LIMITS.lesson_stops):
        raise InputError(
            _("A lesson has 1 to {most} stops, each headed [[stop]].", most=LIMITS.lesson_stops)
        )
    stops = []
    for number, stop in enumerate(tables, start=1):
        try:
            stops.append(_read_stop(stop, language))
        except InputError as cause:
            raise InputError(_("Stop {number}: {cause}", number=number, cause=cause)) from None
    summary = _text(table, "summary", language) if "summary" in table else None
    closing = _text(table, "closing", language) if "closing" in table else summary
    return Lesson(name, _text(table, "title", language), summary, stops, closing)


def _read_table(file: Path) -> Table:
    source = _read_source(file)
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as failure:
        raise InputError(explain_slip(source, str(failure))) from None


def _read_source(file: Path) -> str:
    try:
        if file.stat().st_size > LIMITS.lesson_bytes:
            most = format_number(LIMITS.lesson_bytes)
            raise InputError(_("A lesson file holds at most {most} bytes.", most=most))
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(_("The file is not in UTF-8. Save it again with that encoding.")) from None
    except OSError as failure:
        raise InputError(_("The file cannot be read: {cause}", cause=failure.strerror)) from None


def _read_stop(table: object, language: str) -> Stop:
    if not isinstance(table, dict):
        raise InputError(_("Each stop is a table, headed [[stop]]."))
    _check_keys(table, STOP_KEYS)
    has_question = table.keys() & {"question", "answer", "choices", "correct"}
    return Stop(
        *_read_link(table.get("link")),
        text=_text(table, "text", language),
        question=_read_question(table, language) if has_question else None,
        walk=_number(table.get("walk", 0), "walk", 0, LIMITS.steps_at_once),
        offline=_text(table, "offline", language) if "offline" in table else None,
    )


def _read_link(link: object) -> tuple[str, dict[str, str]]:
    """Only the page's own name and its query count, so a link works on any host and prefix."""
    not_a_link = InputError(_("“link” should be an address copied from the player, in quotes."))
    try:
        parts = urlsplit(link.strip()) if isinstance(link, str) and link.strip() else None
    except ValueError:
        raise not_a_link from None
    page = "/" + (parts.path.rpartition("/")[2] or "tour") if parts else None
    if not parts or page not in PAGES:
        raise not_a_link
    query = dict(parse_qsl(parts.query))
    parameters = {
        name: text for name, text in query.items() if name not in KeptParameters.model_fields
    }
    _check_parameters(page, parameters)
    # The card's words count as the screen did when its link was copied.
    if base := KeptParameters.read({"base": query.get("base", "")}).base:
        parameters["base"] = base
    return page, parameters


def _check_parameters(page: str, parameters: dict[str, str]) -> None:
    if page != "/tour" and parameters.get("bug"):
        raise only_in_the_player()
    if page == "/puzzle":
        read_position(parameters)
        Action.read(parameters)
        return
    if page == "/compare":
        read_pair(parameters)
        ComparisonLink.read(parameters)
        Action.read(parameters)
        return
    if page == "/stack" and ExampleChoice.read(parameters).example == "integral":
        Integral.read(parameters)
    broken_run(read_run_on_page(page, parameters), Settings.read(parameters))
    for model in (Target, Settings, Action):
        model.read(parameters)


def _read_question(table: Table, language: str) -> CardQuestion:
    asked, answer = _text(table, "question", language), _text(table, "answer", language)
    if not table.keys() & {"choices", "correct"}:
        return CardQuestion(asked, answer)
    choices = _translated(table, "choices", language)
    versions = list(choices.by_language.values())
    for version in versions:
        is_texts = isinstance(version, list) and all(type(each) in (str, int) for each in version)
        if not (is_texts and 2 <= len(version) == len(versions[0])):
            raise InputError(_("“choices” lists two or more texts, as many in every language."))
    return CardQuestion(
        asked, answer, choices, _number(table.get("correct"), "correct", 1, len(version))
    )


def _text(table: Table, key: str, language: str) -> Translated[str]:
    text = _translated(table, key, language)
    if not all(isinstance(each, str) and each.strip() for each in text.by_language.values()):
        raise InputError(_("“{key}” should be some text, in quotes.", key=key))
    return text


def _translated(table: Table, key: str, language: str) -> Translated[Any]:
    if not table.get(key):
        raise InputError(_("“{key}” is missing.", key=key))
    versions = table[key] if isinstance(table[key], dict) else {language: table[key]}
    for code in versions:
        _check_language(code)
    return Translated({code.lower(): version for code, version in versions.items()})


def _number(value: object, key: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InputError(
            _("“{key}” should be a number from {least} to {most}.", key=key, least=least, most=most)
        )
    return value


def _check_language(code: object) -> None:
    if not (isinstance(code, str) and code.isascii() and code.isalpha() and len(code) in (2, 3)):
        raise InputError(_("“{code}” is not a language code, such as en.", code=code))


def _check_keys(table: Table, known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            likely = difflib.get_close_matches(key.lower(), known, n=1) or list(known)
            raise InputError(
                _("“{key}” is not known here. Try {keys}.", key=key, keys=format_series(likely))
            )

"""What a route needs to know about the request in hand."""

from functools import lru_cache
from typing import TypeVar, cast
from urllib.parse import parse_qsl

from flask import current_app, g, request

from webapp.jobs.background import BackgroundWork
from webapp.pages.kept import KeptParameters
from webapp.problems import kind_of_problem
from webapp.runs.form import Form
from webapp.runs.run import Run

Model = TypeVar("Model", bound=Form)


def background() -> BackgroundWork:
    return cast(BackgroundWork, current_app.extensions["background"])


def kept() -> KeptParameters:
    return cast(KeptParameters, g.get("kept", None) or KeptParameters())


def parameters() -> dict[str, str]:
    """The query. Of a repeated name the last counts, so a form's button overrides its fields."""
    return _parse(request.query_string)


def read(model: type[Model], **overrides: str) -> Model:
    given = parameters() | overrides
    typed = tuple([(name, given[name]) for name in _field_names(model) if name in given])
    return cast(Model, _read(model, typed))


def linked_run(**overrides: str) -> Run:
    return read(kind_of_problem(parameters() | overrides).run_type, **overrides)


def is_from_script() -> bool:
    return "HX-Request" in request.headers


def wants_fragment() -> bool:
    return request.environ.get("HTTP_HX_REQUEST_TYPE") == "partial"


@lru_cache(maxsize=16)
def _parse(query: bytes) -> dict[str, str]:
    return dict(parse_qsl(query.decode(errors="replace"), keep_blank_values=True))


@lru_cache
def _field_names(model: type[Form]) -> tuple[str, ...]:
    return tuple(model.model_fields)


@lru_cache(maxsize=512)
def _read(model: type[Form], typed: tuple[tuple[str, str], ...]) -> Form:
    return model.read(dict(typed))

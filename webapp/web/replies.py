"""What every reply gets: its language, its security and cache headers, and compression."""

import gzip

from flask import Flask, Response, g, request

from webapp.language import LANGUAGES, current_language
from webapp.runs.fields import read_choice
from webapp.web.context import parameters
from webapp.web.folders import release

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
A_YEAR = 365 * 24 * 3600
COMPRESSIBLE = ("text/", "application/json", "image/svg")
SMALLEST_TO_COMPRESS = 600


def register(app: Flask) -> None:
    app.before_request(choose_language)
    app.after_request(finish)


def choose_language() -> None:
    current_language.set(request.accept_languages.best_match(LANGUAGES, "en"))
    if chosen := parameters().get("lang", "").strip():
        g.chosen_language = read_choice(chosen, LANGUAGES)
        current_language.set(g.chosen_language)


def allow_caching() -> None:
    """This reply depends on its URL alone. It is kept only if the URL names this release."""
    g.is_cacheable = parameters().get("release") == release()


def finish(response: Response) -> Response:
    is_cacheable = response.status_code < 400 and (
        g.get("is_cacheable") or request.endpoint == "static"
    )
    response.headers["Cache-Control"] = (
        f"public, max-age={A_YEAR}, immutable" if is_cacheable else "no-cache"
    )
    response.headers.extend(
        [
            ("Content-Security-Policy", POLICY),
            ("X-Content-Type-Options", "nosniff"),
            ("Referrer-Policy", "same-origin"),
            ("Vary", "HX-Request-Type, Accept-Language, Accept-Encoding"),
        ]
    )
    if parameters().get("release", release()) != release():
        response.headers["HX-Refresh"] = "true"  # The page that asks is from an older release.
    if _is_worth_compressing(response):
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=1, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
    return response


def _is_worth_compressing(response: Response) -> bool:
    return (
        response.status_code == 200
        and (response.content_length or 0) >= SMALLEST_TO_COMPRESS
        and (response.content_type or "").startswith(COMPRESSIBLE)
        and request.accept_encodings["gzip"] > 0
    )

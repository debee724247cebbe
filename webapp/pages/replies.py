"""What every reply gets: its language, its security and cache headers, and compression."""

import gzip
from functools import lru_cache

from flask import Flask, Response, g, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from webapp.jobs.threads import note_frame
from webapp.language import LANGUAGES, current_language
from webapp.pages.context import parameters, read, wants_fragment
from webapp.pages.folders import release
from webapp.pages.kept import KeptParameters

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
ON_EVERY_REPLY = [
    ("Content-Security-Policy", POLICY),
    ("X-Content-Type-Options", "nosniff"),
    ("Vary", "HX-Request-Type, Accept-Language, Accept-Encoding"),
]
FOR_EVER = "public, max-age=31536000, immutable"
COMPRESSIBLE = ("text/", "application/json", "image/svg")
SMALLEST_TO_COMPRESS = 600


def register(app: Flask) -> None:
    app.before_request(read_kept_parameters)
    app.after_request(finish)


def read_kept_parameters() -> None:
    chosen = parameters().get("lang", "").strip().lower()
    current_language.set(
        chosen if chosen in LANGUAGES else _preferred(request.headers.get("Accept-Language", ""))
    )
    g.kept = read(KeptParameters)
    g.kept_parameters = [(name, value) for name, value in g.kept if value is not None]


@lru_cache(maxsize=256)
def _preferred(accepted: str) -> str:
    """The browser's first choice that we have. A regional form counts as its language."""
    tags = parse_accept_header(accepted, LanguageAccept)
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, weight in tags if weight)
    return next((language for language in wanted if language in LANGUAGES), "en")


def keep_for_ever() -> None:
    g.is_kept = True


def allow_caching() -> None:
    """This reply depends on its URL alone. It is kept only if the URL names this release."""
    if parameters().get("release") == release():
        keep_for_ever()


def accepts_gzip() -> bool:
    return _names_gzip(request.environ.get("HTTP_ACCEPT_ENCODING", ""))


@lru_cache(maxsize=64)
def _names_gzip(accepted: str) -> bool:
    return parse_accept_header(accepted)["gzip"] > 0


def finish(response: Response) -> Response:
    headers, is_ok = response.headers, response.status_code == 200
    if wants_fragment():
        note_frame()
    if is_ok and accepts_gzip() and _is_worth_compressing(response):
        response.set_data(gzip.compress(response.get_data(), compresslevel=1, mtime=0))
        headers.add("Content-Encoding", "gzip")
    headers.add("Cache-Control", FOR_EVER if is_ok and "is_kept" in g else "no-cache")
    headers.extend(ON_EVERY_REPLY)
    if parameters().get("release", release()) != release():
        headers.add("HX-Refresh", "true")  # The page that asks is from an older release.
    return response


def _is_worth_compressing(response: Response) -> bool:
    return (
        (response.content_length or 0) >= SMALLEST_TO_COMPRESS
        and (response.content_type or "").startswith(COMPRESSIBLE)
        and "Content-Encoding" not in response.headers
    )

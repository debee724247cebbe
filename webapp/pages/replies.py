"""What every reply gets: its language, its security and cache headers, and compression."""

from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, g, request
from flask_compress import Compress
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header
from werkzeug.wsgi import ClosingIterator

from webapp.jobs.threads import as_a_frame, taking_a_turn
from webapp.language import LANGUAGES, current_language
from webapp.numbering import set_base
from webapp.pages.context import parameters, read
from webapp.pages.folders import release
from webapp.pages.kept import KeptParameters

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
ON_EVERY_REPLY = [
    ("Content-Security-Policy", POLICY),
    ("X-Content-Type-Options", "nosniff"),
    ("Vary", "HX-Request-Type, Accept-Language"),
]
FOR_EVER = "public, max-age=31536000, immutable"
COMPRESSION = {
    "COMPRESS_ALGORITHM": "gzip",
    "COMPRESS_LEVEL": 1,
    "COMPRESS_EVALUATE_CONDITIONAL_REQUEST": False,  # What has a tag never changes.
    "COMPRESS_ALGORITHM_STREAMING": "deflate",  # for static files
    "COMPRESS_DEFLATE_LEVEL": 1,
}


def register(app: Flask) -> None:
    app.config.update(COMPRESSION)
    Compress(app)
    app.before_request(read_kept_parameters)
    app.after_request(finish)
    app.wsgi_app = _in_turns(app.wsgi_app)  # type: ignore[method-assign, assignment]


def _in_turns(answer: WSGIApplication) -> WSGIApplication:
    def answer_in_turn(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "POST":  # It may be slow to arrive, and holds nobody up.
            return answer(environ, start)
        if environ.get("HTTP_HX_REQUEST_TYPE") == "partial" and "go=" in environ["QUERY_STRING"]:
            return as_a_frame(lambda: _whole(answer(environ, start)))
        with taking_a_turn():
            return answer(environ, start)

    return answer_in_turn


def _whole(body: Iterable[bytes]) -> list[bytes]:
    """A server sends a list in one go, and comes back for each piece of anything else."""
    with closing(ClosingIterator(body)) as pieces:
        return list(pieces)


def read_kept_parameters() -> None:
    chosen = parameters().get("lang", "").strip().lower()
    current_language.set(
        chosen if chosen in LANGUAGES else _preferred(request.headers.get("Accept-Language", ""))
    )
    set_base(1)  # A thread keeps that of its last request, and reading the link may fail.
    g.kept = read(KeptParameters)
    if g.kept.base and not request.path.startswith("/api/"):
        set_base(0)
    g.kept_parameters = [(name, value) for name, value in g.kept if value is not None]


@lru_cache(maxsize=256)
def _preferred(accepted: str) -> str:
    """The browser's first choice that we have. A regional form counts as its language."""
    tags = parse_accept_header(accepted, LanguageAccept)
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, weight in tags if weight)
    return next((language for language in wanted if language in LANGUAGES), "en")


def allow_caching() -> None:
    """This reply depends on its URL alone. It is kept only if the URL names this release."""
    if parameters().get("release") == release():
        g.is_final = True


def finish(response: Response) -> Response:
    headers, is_ok = response.headers, response.status_code == 200
    never_changes = "is_final" in g or request.endpoint == "static"  # Their URLs name the release.
    headers["Cache-Control"] = FOR_EVER if is_ok and never_changes else "no-cache"
    headers.extend(ON_EVERY_REPLY)
    if parameters().get("release", release()) != release():
        headers.add("HX-Refresh", "true")  # The page that asks is from an older release.
    return response

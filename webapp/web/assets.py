"""Static files. Their URL names the release, so they are read once here and kept for ever there."""

import gzip
import mimetypes
from functools import cache

from flask import Blueprint, Response, abort

from webapp.pages.folders import STATIC, release
from webapp.pages.replies import accepts_gzip, keep_for_ever

blueprint = Blueprint("assets", __name__)

# One stylesheet serves every page, because a lesson moves between pages without loading them.
STYLESHEETS = [
    "fonts",
    "theme",
    "base",
    "grid",
    "board",
    "player",
    "panels",
    "form",
    "compare",
    "stack",
    "lessons",
    "modes",
]
BUNDLE = "css/all.css"
# Python's own table. The system's can be wrong on Windows, and browsers then refuse modules.
MEDIA_TYPES = mimetypes.MimeTypes().types_map[True] | {".woff2": "font/woff2"}


@blueprint.get("/static/<version>/<path:name>")
def asset(version: str, name: str) -> Response:
    if name != BUNDLE and name not in _names():
        abort(404)
    if version == release():
        keep_for_ever()
    suffix = (STATIC / name).suffix
    is_packed = accepts_gzip() and suffix != ".woff2"
    response = Response(_content(name, is_packed), mimetype=MEDIA_TYPES.get(suffix, "text/plain"))
    if is_packed:
        response.headers["Content-Encoding"] = "gzip"
    return response


@cache
def _names() -> set[str]:
    return {file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*") if file.is_file()}


@cache
def _content(name: str, is_packed: bool) -> bytes:
    parts = [f"css/{sheet}.css" for sheet in STYLESHEETS] if name == BUNDLE else [name]
    content = b"\n".join((STATIC / part).read_bytes() for part in parts)
    return gzip.compress(content, mtime=0) if is_packed else content

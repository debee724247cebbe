"""Refusals, each in the form that its caller can use: JSON, a line of text, or a page."""

from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from webapp.errors import BusyError, InputError
from webapp.language import _
from webapp.pages.context import is_from_script
from webapp.runs.form import FieldErrors


def register(app: Flask) -> None:
    app.register_error_handler(InputError, _bad_input)
    app.register_error_handler(BusyError, _busy)
    app.register_error_handler(HTTPException, _http_failure)


def refuse(message: str, status: int, **headers: str) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return jsonify(error=message), status, headers
    if is_from_script():
        return message, status, headers | {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("refusal.html", message=message, status=status), status, headers


def _bad_input(failure: InputError) -> ResponseReturnValue:
    # The page shows the message beside the field that it came from, so it needs no name.
    if isinstance(failure, FieldErrors) and is_from_script():
        return refuse(" ".join(failure.messages.values()), 400)
    return refuse(str(failure), 400)


def _busy(_failure: BusyError) -> ResponseReturnValue:
    return refuse(_("The server is busy. Try again in a moment."), 503, **{"Retry-After": "2"})


def _http_failure(failure: HTTPException) -> ResponseReturnValue:
    messages = {
        404: _("There is no such page."),
        413: _("That is too much text to send at once."),
    }
    status = failure.code or 500
    headers = {name: value for name, value in failure.get_headers() if name != "Content-Type"}
    return refuse(messages.get(status, _("That request could not be answered.")), status, **headers)

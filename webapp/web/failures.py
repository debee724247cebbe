"""Refusals, each in the form that its caller can use: JSON, a line of text, or a page."""

from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from webapp.errors import BusyError, InputError
from webapp.language import _


def register(app: Flask) -> None:
    app.register_error_handler(InputError, lambda failure: refuse(str(failure), 400))
    app.register_error_handler(BusyError, _busy)
    app.register_error_handler(HTTPException, _http_failure)


def refuse(message: str, status: int, **headers: str) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return jsonify(error=message), status, headers
    if "HX-Request" in request.headers:
        return message, status, headers | {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("refusal.html", message=message, status=status), status, headers


def _busy(_failure: BusyError) -> ResponseReturnValue:
    return refuse(_("The server is busy. Try again in a moment."), 503, **{"Retry-After": "2"})


def _http_failure(failure: HTTPException) -> ResponseReturnValue:
    messages = {
        404: _("There is no such page."),
        413: _("That is too much text to send at once."),
    }
    status = failure.code or 500
    return refuse(messages.get(status, _("That request could not be answered.")), status)

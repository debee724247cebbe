"""The application factory."""

import mimetypes
import os
from pathlib import Path

import platformdirs
from flask import Flask

from webapp.limits import LIMITS, Limits
from webapp.web import failures, replies, templating
from webapp.web.folders import STATIC, TEMPLATES, release
from webapp.web.routes import BLUEPRINTS
from webapp.work.warm_up import warm_up
from webapp.work.workshop import Workshop


def default_cache_folder() -> Path:
    chosen = os.environ.get("KNIGHTS_TOUR_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("knights-tour", appauthor=False)


def create_app(cache_folder: Path | None = None, limits: Limits = LIMITS) -> Flask:
    warm_up()
    # Windows takes this from the registry, where it can be wrong, and browsers then refuse modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(
        __name__,
        template_folder=TEMPLATES,
        static_folder=STATIC,
        # With the release in its URL, a static file can be cached for ever.
        static_url_path=f"/static/{release()}",
    )
    app.config["MAX_CONTENT_LENGTH"] = limits.request_bytes
    app.extensions["workshop"] = Workshop(cache_folder or default_cache_folder(), limits)
    for part in (templating, replies, failures):
        part.register(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app

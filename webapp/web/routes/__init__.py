"""The routes, a blueprint for each topic."""

from webapp.web.routes import api, change, compare, downloads, handouts, player, stack

BLUEPRINTS = [
    topic.blueprint for topic in (player, change, compare, stack, downloads, handouts, api)
]

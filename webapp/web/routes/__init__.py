"""The routes, a blueprint for each topic."""

from webapp.web.routes import (
    api,
    assets,
    change,
    compare,
    compare_form,
    downloads,
    handouts,
    lessons,
    player,
    share,
    stack,
)

TOPICS = (
    player,
    change,
    compare,
    compare_form,
    stack,
    lessons,
    share,
    downloads,
    handouts,
    api,
    assets,
)
BLUEPRINTS = [topic.blueprint for topic in TOPICS]

"""Why a right program has not ended yet: how far its search has to go."""

from collections.abc import Mapping
from typing import Any

from webapp.language import _
from webapp.problems.knight.forecast.speeds import PLACEMENTS_IN_AN_INSTANT


def guessed_order_sentence() -> str:
    return _(
        "The log does not show the whole order of moves, so the forecast is for one order that fits"
        " it. Give yours, or a longer log, to be sure."
    )


def forecast_sentences(forecast: Mapping[str, Any]) -> list[str]:
    prospects = [forecast["outcome"], forecast["cost"]]
    if forecast["low"] >= PLACEMENTS_IN_AN_INSTANT:
        has_open_tour = forecast["exists"] and not forecast.get("closed")
        return [
            _("If your program is still running, it may only be slow: this search has far to go."),
            *prospects,
            _("Printing the log makes it slower still."),
            *([_("Warnsdorff’s rule usually finds a tour at once.")] if has_open_tour else []),
        ]
    if forecast["high"] is None:
        return prospects
    return [
        _("This search is short."),
        *prospects,
        _("If your program does not end, check a longer log: it may go wrong later."),
    ]

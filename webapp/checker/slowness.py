"""Why a right program has not ended yet: how far its search has to go."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from webapp.language import _
from webapp.problems.knight.forecast.speeds import PLACEMENTS_IN_AN_INSTANT


def guessed_order_sentence() -> str:
    return _(
        "The log does not show the whole order of moves, so the forecast is for one order that fits"
        " it. Give yours, or a longer log, to be sure."
    )


class WaitAdvice(NamedTuple):
    reasons: list[str]
    remedy: str = ""  # Warnsdorff's rule, where that would help
    otherwise: str = ""  # where to look if the program takes far longer than it should

    @property
    def paragraphs(self) -> list[str]:
        return [*self.reasons, *filter(None, (self.remedy, self.otherwise))]


def advice_on(forecast: Mapping[str, Any]) -> WaitAdvice:
    outlook = f"{forecast['outcome']} {forecast['cost']}"
    can_fill_up = forecast["exists"] is not False or forecast.get("closed")
    if forecast["low"] >= PLACEMENTS_IN_AN_INSTANT and not can_fill_up:
        why = _(
            "Your program cannot know that, so it tries every way, and seems to hang. To see it"
            " find a tour, choose another start, such as a corner, or another board."
        )
        return WaitAdvice([forecast["outcome"], why, forecast["cost"]])
    if forecast["low"] >= PLACEMENTS_IN_AN_INSTANT:
        remedy = _(
            "To make it fast, always try first the square with the fewest onward moves. This is"
            " Warnsdorff’s rule, and it usually finds a tour at once."
        )
        reasons = [
            _("If your program is still running, it may only be slow: this search has far to go."),
            " ".join([outlook, _("Printing the log makes it slower still.")]),
        ]
        otherwise = _(
            "If your program runs far longer than the forecast, look at its test for a full"
            " board, and at how a success is passed back. This log cannot show a mistake there,"
            " but that of a 5x5 board from a corner can."
        )
        has_open_tour = forecast["exists"] and not forecast.get("closed")
        return WaitAdvice(reasons, remedy if has_open_tour else "", otherwise)
    advice = _(
        "If your program does not end, it may go wrong later, or not notice a full board. Look at"
        " its test for a full board, and at how a success is passed back. Then check a longer log."
        " The whole log of a 5x5 board from a corner is short enough."
    )
    if not can_fill_up:
        advice = _("If your program does not end, check a longer log: it may go wrong later.")
    is_short = forecast["high"] is not None
    return WaitAdvice([" ".join([*[_("This search is short.")] * is_short, outlook]), advice])

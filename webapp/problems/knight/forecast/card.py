"""What the forecast card says about mistakes: the one that stands, else the next or the first."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from webapp.language import _, ngettext
from webapp.problems.knight.forecast import wording
from webapp.problems.knight.forecast.forecast import Forecast
from webapp.problems.knight.forecast.mistake import (
    Mistake,
    can_be_finished,
    first_mistake,
    has_mistakes,
    mistake_at,
)
from webapp.problems.knight.run import KnightRun
from webapp.problems.outlook import Shortcut
from webapp.search.position import Position
from webapp.trace.place import Place


class Report(NamedTuple):
    sentences: list[str]
    shortcut: Shortcut | None = None
    standing: Mistake | None = None


def report_on(
    forecast: Forecast, run: KnightRun, position: Position, counted: Mapping[bytes, int]
) -> Report:
    if mistake := first_mistake(run, position.path):
        return _doomed(mistake.knowing(counted))
    if not has_mistakes(run):
        return Report([_("This run follows Warnsdorff’s rule instead, so it goes its own way.")])
    if not can_be_finished(run, position.path):
        return Report([_("Whether a tour begins with these moves is not known.")])

    paths = list(forecast.failures)
    undone = bisect_left(paths, position.path + bytes([position.tried]))
    if undone < len(paths):
        return _coming(mistake_at(run, paths[undone]).knowing(counted), undone)
    if paths:
        return _past(mistake_at(run, paths[0]), undone)
    return Report([_("The search makes no wrong turn on the way here.")])


def _doomed(mistake: Mistake) -> Report:
    if not mistake.path:
        return Report([wording.mistake_sentence(mistake)], standing=mistake)
    sentences = [
        wording.mistake_sentence(mistake),
        wording.reason_sentence(mistake.flaw, mistake.flaw_squares),
        wording.undoing_sentence(mistake),
    ]
    return Report(
        sentences, Shortcut(_("Go to where it is undone"), Place(*mistake.undone_at)), mistake
    )


def _coming(mistake: Mistake, undone: int) -> Report:
    where = {"number": mistake.number, "square": mistake.square}
    if undone:
        sentence = ngettext(
            "The search has undone {count} wrong turn. Its next will be number {number}, on"
            " {square}: no tour can follow it.",
            "The search has undone {count} wrong turns. Its next will be number {number}, on"
            " {square}: no tour can follow it.",
            undone,
            **where,
        )
    else:
        sentence = _(
            "The first wrong turn will be to put number {number} on {square}: no tour can follow.",
            **where,
        )
    shortcut = Shortcut(_("Go to that wrong turn"), Place(mistake.path))
    return Report([sentence, wording.undoing_sentence(mistake)], shortcut)


def _past(first: Mistake, undone: int) -> Report:
    sentence = ngettext(
        "On the way here the search made and undid {count} wrong turn, beginning with number"
        " {number} on {square}.",
        "On the way here the search made and undid {count} wrong turns, beginning with number"
        " {number} on {square}.",
        undone,
        number=first.number,
        square=first.square,
    )
    return Report([sentence], Shortcut(_("Go to that wrong turn"), Place(first.path)))

"""Everything that one frame of a comparison shows, and its timeline."""

from typing import NamedTuple

from webapp.compare.link import SUFFIXES, Pair, read_pair
from webapp.compare.scene import Comparison
from webapp.language import N_
from webapp.player.link import Settings
from webapp.player.panels.timeline import Plot, timeline_of
from webapp.player.search_scene import SearchScene
from webapp.player.view import PlayerView
from webapp.problems.knight.moves import POLISH_ORDER, RUSSIAN_ORDER
from webapp.problems.knight.title import title_of

EXAMPLE_PAIRS: dict[str, Pair] = {
    N_("Two orders"): read_pair({}),
    N_("On 8×8"): read_pair({"board": "8"}),
    N_("Two starts"): read_pair({"start2": "3,3"}),
    N_("Pruning"): read_pair({"order": RUSSIAN_ORDER, "strategy2": "pruned"}),
    N_("Warnsdorff’s rule"): read_pair({"board": "8", "strategy2": "warnsdorff"}),
}


BARE = Settings.read({"show": "none"})
NARROWEST_LANE = 4  # percent: any less would lie hidden under the slider's thumb


class Lane(NamedTuple):
    """One run's depth, on the timeline that both share."""

    name: str
    percent: float
    plot: Plot
    status: str


def sides_of(comparison: Comparison) -> dict[str, PlayerView]:
    """Each run as the player would show it, with no panel but its board and diagram."""
    return {
        name: PlayerView(SearchScene(known=known, settings=BARE, position=position))
        for name, known, position in zip(
            SUFFIXES, comparison.traces, comparison.positions, strict=True
        )
    }


def titles_of(pair: Pair) -> dict[str, str]:
    """The default order goes without saying, unless it stands beside another."""
    runs = pair.first, pair.second
    names_order = any(run.order != POLISH_ORDER for run in runs)
    return {name: title_of(run, names_order) for name, run in zip(SUFFIXES, runs, strict=True)}


def lanes_of(comparison: Comparison) -> list[Lane]:
    lanes, last = [], comparison.last_step
    for name, known in zip(SUFFIXES, comparison.traces, strict=True):
        shown = timeline_of(known, (0, last) if known.last.step > last else None)
        percent = max(round(100 * shown.last / max(last, 1), 2), NARROWEST_LANE)
        lanes.append(Lane(name, percent, shown.plot, known.status))
    return lanes

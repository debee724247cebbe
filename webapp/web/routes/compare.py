"""Two runs side by side, and the fragments that the page polls."""

from typing import cast

from flask import Blueprint, current_app, render_template
from flask.blueprints import BlueprintSetupState

from webapp.player.atlas import Atlas
from webapp.player.comparison import Comparison, at_difference, open_comparison, step_after
from webapp.player.comparison_link import (
    ComparisonLink,
    Pair,
    read_pair,
)
from webapp.player.comparison_work import ComparisonWork
from webapp.player.link import STEPS
from webapp.runs.run import Run
from webapp.views.compare import EXAMPLE_PAIRS, lanes_of, note_of, sides_of
from webapp.views.compare_costs import cost_chart
from webapp.views.start_map import StartMap, start_map
from webapp.web.address import Address
from webapp.web.context import parameters, read, wants_fragment, workshop
from webapp.web.replies import allow_caching
from webapp.web.scenes import page_patience

blueprint = Blueprint("compare", __name__)


@blueprint.record_once
def _open_queues(state: BlueprintSetupState) -> None:
    extensions = state.app.extensions
    extensions["comparison"] = ComparisonWork(extensions["workshop"].limits)


def _work() -> ComparisonWork:
    return cast(ComparisonWork, current_app.extensions["comparison"])


def _atlases(pair: Pair) -> tuple[Atlas, ...]:
    return tuple(Atlas(workshop(), run) for run in pair)


# The page


@blueprint.get("/compare")
def compare() -> str:
    pair, link = read_pair(parameters()), read(ComparisonLink)
    comparison = workshop().wait_for(
        lambda: _linked(pair, link), lambda shown: not shown.is_awaited, page_patience()
    )
    asked_step, asked_at = link.step, link.at
    waiting_step = {"go": link.go, "times": link.times} if link.go and comparison.is_awaited else {}
    if link.go and not comparison.is_awaited:
        # At a difference the two stand on different steps, and stepping begins from the later.
        level = open_comparison(comparison.atlases, comparison.step) if link.at else comparison
        asked_step, asked_at = step_after(level, link.by, STEPS[link.go], link.times), None
        comparison = open_comparison(comparison.atlases, asked_step)

    here = Address("/compare", pair.parameters | link.lasting | {"step": comparison.step})
    asked = here.but(step="end" if asked_step is None else asked_step, at=asked_at, **waiting_step)
    frame = {
        "pair": pair,
        "comparison": comparison,
        "sides": sides_of(comparison),
        "note": note_of(comparison, asked_step, wants_difference=bool(asked_at)),
        "here": here.but(at="difference") if comparison.is_at_difference else here,
        "awaited": asked if comparison.is_awaited else None,
    }
    if wants_fragment():
        if all(atlas.last.is_end for atlas in comparison.atlases) and not comparison.is_awaited:
            allow_caching()
        return render_template("compare/frame.html", **frame)
    level = open_comparison(comparison.atlases, comparison.step)
    return render_template(
        "compare/page.html",
        **frame,
        link=link,
        examples=EXAMPLE_PAIRS,
        lanes=lanes_of(comparison),
        chart=cost_chart(comparison.atlases),
        map=_start_map(pair.first if link.map == "a" else pair.second),
        back=here.at_step(step_after(level, link.by, -1)),
        forward=here.at_step(step_after(level, link.by, +1)),
    )


def _linked(pair: Pair, link: ComparisonLink) -> Comparison:
    comparison = open_comparison(_atlases(pair), link.step)
    return at_difference(comparison, _work().differences.ask(pair)) if link.at else comparison


# What fills in by itself. Each fragment polls for as long as it has more to show.


@blueprint.get("/compare/timeline")
def timeline() -> str:
    pair = read_pair(parameters())
    comparison = open_comparison(_atlases(pair), 0)
    return render_template(
        "compare/timeline.html", pair=pair, comparison=comparison, lanes=lanes_of(comparison)
    )


@blueprint.get("/compare/costs")
def costs() -> str:
    pair = read_pair(parameters())
    return render_template("compare/costs.html", pair=pair, chart=cost_chart(_atlases(pair)))


@blueprint.get("/compare/map")
def map_of_starts() -> str:
    template = "compare/map.html" if wants_fragment() else "compare/map_page.html"
    return render_template(template, map=_start_map(read(Run, problem="knight")))


def _start_map(run: Run) -> StartMap:
    return start_map(run, _work().start_forecasts(run), workshop().recorder)

"""Two runs side by side, the fragments that the page polls, and the form for either run."""

from collections.abc import Mapping
from typing import cast

from flask import Blueprint, current_app, redirect, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from webapp.player.known import KnownTrace
from webapp.player.comparison import Comparison, at_difference, open_comparison, step_after
from webapp.player.comparison_link import (
    FIELDS,
    SUFFIXES,
    ComparisonLink,
    Pair,
    UnreadableSideError,
    named_fields,
    read_pair,
    typed_fields,
)
from webapp.player.comparison_work import ComparisonWork
from webapp.player.link import STEPS
from webapp.runs.run import KnightRun
from webapp.views.compare import EXAMPLE_PAIRS, lanes_of, note_of, sides_of
from webapp.views.compare_costs import cost_chart
from webapp.views.run_form import RunForm
from webapp.views.start_map import StartMap, start_map
from webapp.web.address import Address
from webapp.web.context import is_from_script, parameters, read, wants_fragment, background
from webapp.web.failures import refuse
from webapp.web.replies import allow_caching
from webapp.web.scenes import page_patience

blueprint = Blueprint("compare", __name__)


@blueprint.record_once
def _open_queues(state: BlueprintSetupState) -> None:
    extensions = state.app.extensions
    extensions["comparison"] = ComparisonWork(extensions["background"].limits)


def _work() -> ComparisonWork:
    return cast(ComparisonWork, current_app.extensions["comparison"])


def _atlases(pair: Pair) -> tuple[KnownTrace, ...]:
    return tuple(KnownTrace(background(), run) for run in pair)


# The page


@blueprint.get("/compare")
def compare() -> str:
    pair, link = read_pair(parameters()), read(ComparisonLink)
    comparison = background().wait_for(
        lambda: _linked(pair, link), lambda shown: not shown.is_awaited, page_patience()
    )
    asked_step, asked_at = link.step, link.at
    waiting_step = {"go": link.go, "times": link.times} if link.go and comparison.is_awaited else {}
    if link.go and not comparison.is_awaited:
        # At a difference the two stand on different steps, and stepping begins from the later.
        level = open_comparison(comparison.traces, comparison.step) if link.at else comparison
        asked_step, asked_at = step_after(level, link.by, STEPS[link.go], link.times), None
        comparison = open_comparison(comparison.traces, asked_step)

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
        if all(known.last.is_end for known in comparison.traces) and not comparison.is_awaited:
            allow_caching()
        return render_template("compare/frame.html", **frame)
    level = open_comparison(comparison.traces, comparison.step)
    return render_template(
        "compare/page.html",
        **frame,
        link=link,
        examples=EXAMPLE_PAIRS,
        lanes=lanes_of(comparison),
        chart=cost_chart(comparison.traces),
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
    return render_template(template, map=_start_map(read(KnightRun, problem="knight")))


def _start_map(run: KnightRun) -> StartMap:
    return start_map(run, _work().start_forecasts(run), background().recorder)


# The form


@blueprint.get("/compare/change")
def change() -> str:
    pair, side = read_pair(parameters()), read(ComparisonLink).side
    # Spelt out in full, the other run no longer follows the one that is being changed.
    both = named_fields(pair.first, "a") | named_fields(pair.second, "b")
    return _show_form(side, typed_fields(both, side), both)


@blueprint.post("/compare/change")
def submit() -> ResponseReturnValue:
    fields, link = request.form.to_dict() | {"problem": "knight"}, read(ComparisonLink)
    if "edit" in fields:
        return _show_form(link.side, fields, parameters())
    if not (run := RunForm.filled(fields).run):
        return _show_form(link.side, fields, parameters()), 422
    both = _run_parameters(parameters()) | named_fields(run, link.side)
    try:
        both = read_pair(both).parameters
    except UnreadableSideError as other:
        return _show_form(other.side, other.typed, both), 422
    page = str(Address("/compare", both | link.lasting))
    return ("", {"HX-Redirect": page}) if wants_fragment() else redirect(page, 303)


@blueprint.errorhandler(UnreadableSideError)
def _correct(mistake: UnreadableSideError) -> ResponseReturnValue:
    if is_from_script():
        return refuse(str(mistake), 400)
    return _show_form(mistake.side, mistake.typed, parameters()), 400


def _run_parameters(given: Mapping[str, str]) -> dict[str, str]:
    names = [name + suffix for suffix in SUFFIXES.values() for name in FIELDS]
    return {name: given[name] for name in names if name in given}


def _show_form(side: str, fields: Mapping[str, str], given: Mapping[str, str]) -> str:
    own = [name + SUFFIXES[side] for name in FIELDS]
    other = {name: text for name, text in _run_parameters(given).items() if name not in own}
    target = Address("/compare/change", other | read(ComparisonLink).lasting | {"side": side})
    template = "change/form.html" if wants_fragment() else "compare/change.html"
    return render_template(template, form=RunForm.filled(fields), target=target, side=side)

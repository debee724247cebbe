"""The player's page, and the fragments that it fetches."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.player.known import KnownTrace
from webapp.player.link import Action, Moment, Settings
from webapp.player.navigation import act, open_scene, step
from webapp.runs.form import FieldErrors
from webapp.runs.run import Run
from webapp.views.diagram import diagram_of
from webapp.views.player import PlayerView
from webapp.views.whole_tree import whole_tree
from webapp.web.context import is_from_script, parameters, read, wants_fragment, background
from webapp.web.playing import awaited_address, timeline_context
from webapp.web.replies import allow_caching
from webapp.web.routes.change import show_form
from webapp.web.scenes import linked_scene, scene_address

blueprint = Blueprint("player", __name__)


@blueprint.get("/")
@blueprint.get("/tour")
def tour() -> ResponseReturnValue:
    return _play()


@blueprint.get("/queens")
def queens() -> ResponseReturnValue:
    return _play(problem="queens")


def _play(**fixed: str) -> ResponseReturnValue:
    try:
        run = read(Run, **fixed)
    except FieldErrors:
        if is_from_script():
            raise
        return show_form(parameters() | fixed), 400
    scene = act(linked_scene(run), read(Action))
    view, here = PlayerView(scene), scene_address(scene)
    frame = {"scene": scene, "view": view, "here": here, "awaited": awaited_address(view, here)}
    if wants_fragment():
        if scene.known.last.is_end and not view.is_pending:
            allow_caching()
        return render_template("player/frame.html", **frame, is_whole_page=False)
    return render_template(
        "player/page.html",
        **frame,
        is_whole_page=True,
        **timeline_context(scene),
        back=scene_address(step(scene, -1)),
        forward=scene_address(step(scene, +1)),
    )


@blueprint.get("/timeline")
def timeline() -> str:
    """It polls for as long as the run is being recorded."""
    settings = read(Settings)
    scene = open_scene(KnownTrace(background(), read(Run), settings.limit), Moment(), settings)
    return render_template("player/timeline.html", **timeline_context(scene))


@blueprint.get("/diagram")
def diagram() -> str:
    """The diagram of the frame that the reader points at."""
    run, call = read(Run, problem="knight"), read(Action).call or 1
    position = linked_scene(run).position
    shown = diagram_of(position, min(call, position.depth) - 1)
    return render_template("player/pointed_diagram.html", diagram=shown)


@blueprint.get("/tree")
def tree() -> str:
    scene, most = linked_scene(read(Run)), background().limits.tree_placements
    if not scene.can_be_seen_whole:
        raise InputError(
            _("Only a search of up to {most} placements is drawn whole.", most=format_number(most))
        )
    nodes = whole_tree(scene.position)
    return render_template("tree.html", scene=scene, here=scene_address(scene), nodes=nodes)

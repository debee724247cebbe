"""The player's page, and the fragments that it fetches."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.player.atlas import Atlas
from webapp.player.link import Action, Moment, Settings
from webapp.player.navigation import act, open_scene, step
from webapp.player.scene import Scene
from webapp.runs.form import FieldErrors
from webapp.runs.run import Run
from webapp.views.diagram import diagram_of
from webapp.views.player import PlayerView
from webapp.views.timeline import timeline_of
from webapp.views.whole_tree import whole_tree
from webapp.web.address import Address
from webapp.web.context import parameters, read, wants_fragment, workshop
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
        return show_form(parameters() | fixed), 400
    scene = act(linked_scene(run), read(Action))
    view, here = PlayerView(scene), scene_address(scene)
    frame = {"scene": scene, "view": view, "here": here, "awaited": _awaited(view, here)}
    if wants_fragment():
        if scene.atlas.last.is_end and not view.is_pending:
            allow_caching()
        return render_template("player/frame.html", **frame, is_whole_page=False)
    return render_template(
        "player/page.html",
        **frame,
        is_whole_page=True,
        **_timeline(scene),
        back=scene_address(step(scene, -1)),
        forward=scene_address(step(scene, +1)),
    )


def _awaited(view: PlayerView, here: Address) -> Address | None:
    """The link to ask for again in a moment, when it will show more."""
    if not (moment := view.scene.awaited):
        return here if view.is_pending else None
    wanted = here.at_step(None if moment.at else "end" if moment.step is None else moment.step)
    action = {name: parameters().get(name) for name in Action.model_fields}
    return wanted.but(at=moment.at, line=moment.line, **action)


def _timeline(scene: Scene) -> dict[str, object]:
    status, recorder = scene.atlas.status, workshop().recorder
    further = status.trace.last.placements + recorder.default_limit(scene.run)
    if status.trace.last.placements < recorder.default_limit(scene.run):
        further = recorder.default_limit(scene.run)
    return {
        "status": status,
        "timeline": timeline_of(status, scene.settings.zoom),
        "further": further if further <= recorder.highest_limit(scene.run) else None,
        "poll": Address("/timeline", scene.run.parameters | scene.settings.parameters),
        "mark_link": scene_address(scene),
    }


@blueprint.get("/timeline")
def timeline() -> str:
    """It polls for as long as the run is being recorded."""
    settings = read(Settings)
    scene = open_scene(Atlas(workshop(), read(Run), settings.limit), Moment(), settings)
    return render_template("player/timeline.html", **_timeline(scene))


@blueprint.get("/diagram")
def diagram() -> str:
    """The diagram of the frame that the reader points at."""
    run, call = read(Run, problem="knight"), read(Action).call or 1
    position = linked_scene(run).position
    shown = diagram_of(position, min(call, position.depth) - 1)
    return render_template("player/pointed_diagram.html", diagram=shown)


@blueprint.get("/tree")
def tree() -> str:
    scene, most = linked_scene(read(Run)), workshop().limits.tree_placements
    if not scene.can_be_seen_whole:
        raise InputError(
            _("Only a search of up to {most} placements is drawn whole.", most=format_number(most))
        )
    nodes = whole_tree(scene.position)
    return render_template("tree.html", scene=scene, here=scene_address(scene), nodes=nodes)

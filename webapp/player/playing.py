"""What every page that plays a recorded search hands to its templates."""

from webapp.player.link import Action
from webapp.player.scene import Scene
from webapp.views.player import PlayerView
from webapp.views.timeline import timeline_of
from webapp.web.address import Address
from webapp.web.context import parameters, background
from webapp.web.scenes import scene_address


def awaited_address(view: PlayerView, here: Address) -> Address | None:
    """The link to ask for again in a moment, when it will show more."""
    if not (moment := view.scene.awaited):
        return here if view.is_pending else None
    wanted = here.at_step(None if moment.at else "end" if moment.step is None else moment.step)
    action = {name: parameters().get(name) for name in Action.model_fields}
    return wanted.but(at=moment.at, line=moment.line, **action)


def timeline_context(scene: Scene) -> dict[str, object]:
    """What templates/player/timeline.html needs."""
    status, recorder = scene.known.status, background().recorder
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

"""Between a request and a scene, in both directions."""

from webapp.errors import BusyError, InputError
from webapp.player.known import KnownTrace
from webapp.player.link import Moment, Settings
from webapp.player.navigation import open_scene
from webapp.player.notes import not_finished, shortfall
from webapp.player.scene import Scene
from webapp.runs.run import Run
from webapp.web.address import Address
from webapp.web.context import read, wants_fragment, background

# A link to a step that is nearly recorded is worth a short wait. Step 0 is always there.
SECONDS_FOR_A_PAGE = 0.25
SECONDS_FOR_DATA = 20


def page_patience() -> float:
    """A frame never waits, because its page asks again."""
    return 0 if wants_fragment() else SECONDS_FOR_A_PAGE


def linked_scene(run: Run, patience: float | None = None, **overrides: str) -> Scene:
    """The scene that the link names, before any action."""
    moment, settings = read(Moment, **overrides), read(Settings)
    return background().wait_for(
        lambda: open_scene(KnownTrace(background(), run, settings.limit), moment, settings),
        is_ready=lambda scene: not scene.awaited,
        seconds=page_patience() if patience is None else patience,
    )


def run_address(run: Run, **more: object) -> Address:
    """The player, at the start of a run."""
    if run.problem == "queens":  # They have a page of their own.
        return Address("/queens", {"board": run.parameters["board"], **more})
    return Address("/tour", run.parameters | more)


def scene_address(scene: Scene) -> Address:
    return run_address(scene.run, **scene.settings.parameters, **scene.moment)


def complete_scene(run: Run, **overrides: str) -> Scene:
    """For data and downloads, where a nearby step will not do."""
    scene, moment = linked_scene(run, SECONDS_FOR_DATA, **overrides), read(Moment, **overrides)
    if scene.awaited:
        raise BusyError
    if message := shortfall(moment, scene.position):
        raise InputError(message)
    if moment.step is None and not (moment.at or scene.position.is_end):
        raise InputError(not_finished(scene.position))
    return scene

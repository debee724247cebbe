"""From a request to the scene of a search that its link names."""

from webapp.errors import BusyError, InputError
from webapp.pages.address import Address, run_address
from webapp.pages.context import background, read
from webapp.player.known_trace import KnownTrace
from webapp.player.link import Settings, Target
from webapp.player.notes import not_finished
from webapp.player.search_scene import SearchScene
from webapp.runs.run import Run

SECONDS_FOR_DATA = 20


def linked_scene(run: Run, **overrides: str) -> SearchScene:
    settings = read(Settings, **overrides)
    known = KnownTrace(background(), run, settings.limit, settings.count)
    return SearchScene.open(known, read(Target, **overrides), settings)


def complete_scene(run: Run, **overrides: str) -> SearchScene:
    """For data and downloads, where a nearby step will not do."""
    scene = background().wait_for(
        lambda: linked_scene(run, **overrides), lambda each: not each.is_pending, SECONDS_FOR_DATA
    )
    if scene.is_pending:
        raise BusyError
    if scene.note:
        raise InputError(scene.note)
    if read(Target, **overrides).step is None and not scene.position.is_end:
        raise InputError(not_finished(scene.position))
    return scene


def scene_address(scene: SearchScene) -> Address:
    return run_address(scene.run, **scene.link)

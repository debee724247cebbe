"""Carrying out a link: find its moment, then do what its action asks."""

from dataclasses import replace
from itertools import islice, takewhile

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.limits import LIMITS
from webapp.player import notes
from webapp.player.known import KnownTrace
from webapp.player.link import STEPS, Action, Answer, Moment, Settings
from webapp.player.prediction import judge, question_of
from webapp.player.scene import Scene
from webapp.search.position import Position
from webapp.trace.jumps import JUMPS, placement_at
from webapp.trace.trace import keep_at_hand

ZOOM_FACTOR = 8
NARROWEST_ZOOM = 40


def open_scene(known: KnownTrace, moment: Moment, settings: Settings) -> Scene:
    position, is_coming = known.find(moment)
    scene = Scene(known, settings, position, asks=moment.asks, has_missed=moment.missed)
    if is_coming:
        return replace(scene, awaited=moment)
    if shortfall := notes.shortfall(moment, position):
        return replace(scene, note=shortfall)
    if moment.line is not None:
        lines = len(scene.listing.lines(position))
        return replace(scene, line_index=min(max(moment.line, 1), lines) - 1)
    return scene


def act(scene: Scene, action: Action) -> Scene:
    if scene.awaited:  # The action waits with it.
        return scene
    if action.go in STEPS:
        return step(scene, STEPS[action.go], action.times)
    if action.answer is not None:
        return judge(scene, action.answer)
    if action.call and question_of(scene) == "call":
        return judge(scene, Answer(call=action.call))
    if action.square:
        return _to_square(scene, action)
    if action.go in ("placed", "taken-back"):
        raise InputError(_("Say which square, as in square=2,3."))
    if action.go:
        return _jump(scene, action.go.removesuffix("-back"), -1 if "-back" in action.go else +1)
    if action.call is not None:
        return _to_call(scene, action.call)
    if action.toggle:
        return _toggle(scene, action.toggle)
    if action.unfold:
        others = [node for node in scene.settings.unfolded if node != action.unfold]
        added = [] if action.unfold in scene.settings.unfolded else [action.unfold]
        return scene.set(unfolded=tuple(others + added)[-LIMITS.unfolded_nodes :])
    return _zoom(scene, action.scale) if action.scale else scene


def step(scene: Scene, direction: int, times: int = 1) -> Scene:
    """So many moves, tries or lines on, or as far as there are any."""
    if scene.settings.by == "line":
        return _step_lines(scene, direction * times)
    position = scene.position
    walk = position.walk if scene.settings.by == "try" else position.walk_moves
    reachable = takewhile(lambda each: _is_recorded(scene, each), islice(walk(direction), times))
    reached = [position, *reachable][-1]
    keep_at_hand(reached)
    return scene.moved(reached)


def _step_lines(scene: Scene, lines: int) -> Scene:
    position, index = scene.position, scene.lit_index + lines
    while index < 0 and (previous := position.previous()):
        position = previous
        index += len(scene.listing.lines(position))
    while index >= (count := len(scene.listing.lines(position))):
        following = position.next()
        if not following or not _is_recorded(scene, following):
            return scene.moved(position, line_index=count - 1)
        position, index = following, index - count
    return scene.moved(position, line_index=max(index, 0))


def _is_recorded(scene: Scene, position: Position) -> bool:
    """A link to a later step would set recording going again, so stepping stops short of it."""
    return not position.exact or position.step <= scene.known.last.step


def _jump(scene: Scene, name: str, direction: int) -> Scene:
    origin = scene.position
    target = JUMPS[name](scene.known, origin, direction)
    if target and _is_recorded(scene, target):
        return scene.moved(target, notes.jumped(name, origin, target))
    if name in ("over", "out") and direction > 0:
        return _never_undone(scene)
    return scene.moved(origin, notes.nothing_to_jump_to(direction))


def _to_square(scene: Scene, action: Action) -> Scene:
    origin, squares = scene.position, scene.position.calls.squares
    if action.square not in squares:
        return scene.moved(origin, notes.square_is_free(action.square))
    # The knight's start is a square without a placement. Every queen has one.
    level = origin.level - (len(squares) - 1 - squares.index(action.square))
    target = placement_at(scene.known, origin, level, -1 if action.go == "placed" else +1)
    if target is None or (level == 0 and action.go != "placed"):
        return scene.moved(origin, notes.square_stays(action.square, level, scene.known.end()))
    return scene.moved(target, notes.square_jump(action.square, origin, target))


def _to_call(scene: Scene, call: int) -> Scene:
    origin = scene.position
    if not 1 <= call <= origin.depth:
        raise InputError(_("There is no call {call} on the stack.", call=format_number(call)))
    target = placement_at(scene.known, origin, call - 1, -1) or origin
    return scene.moved(target, notes.call_began(call, origin, target))


def _never_undone(scene: Scene) -> Scene:
    known, origin = scene.known, scene.position
    if end := known.end():
        return scene.moved(end, notes.call_succeeds(origin, end))
    return scene.moved(origin, notes.not_recorded())


def _toggle(scene: Scene, panel: str) -> Scene:
    shown = set(scene.panels) ^ {panel}
    if panel == "listing" and panel not in shown:
        shown.discard("explicit")
        scene = scene.moved(scene.position).set(by=scene.settings.by.replace("line", "move"))
    scene = scene.set(show=tuple(each for each in scene.possible_panels if each in shown))
    # Opening the explicit stack can change the program, and with it the step's lines.
    return scene.moved(scene.position) if panel == "explicit" else scene


def _zoom(scene: Scene, scale: str) -> Scene:
    """Narrow, widen or just centre the timeline around the step shown."""
    steps = scene.known.last.step
    first, last = scene.settings.zoom or (0, steps)
    span = min(last - first, steps)
    span = {"in": max(span // ZOOM_FACTOR, NARROWEST_ZOOM), "out": span * ZOOM_FACTOR}.get(
        scale, span
    )
    if scale == "all" or span >= steps - ZOOM_FACTOR:
        return scene.set(zoom=None)
    first = min(max(scene.position.step - span // 2, 0), steps - span)
    return scene.set(zoom=(first, first + span))

"""The program stack's page: three examples in one player."""

from collections.abc import Mapping

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.language import _, format_number
from webapp.memory.integral import USUAL_FUNCTION, Integral, usual_fields
from webapp.memory.integrands import INTEGRANDS
from webapp.memory.reals import write_real
from webapp.player.link import STEPS, Action, Moment
from webapp.player.navigation import act, open_scene, step
from webapp.player.scene import Scene
from webapp.player.stack_link import Choice
from webapp.runs.form import FieldErrors
from webapp.runs.run import Run
from webapp.views.memory import skyline
from webapp.views.memory_calls import CallsView
from webapp.views.memory_integral import IntegralView
from webapp.views.memory_knight import KnightView
from webapp.web.address import Address
from webapp.web.context import is_from_script, parameters, read, wants_fragment
from webapp.web.playing import awaited_address, timeline_context
from webapp.web.replies import allow_caching
from webapp.web.scenes import linked_scene, run_address

blueprint = Blueprint("stack", __name__)
blueprint.add_app_template_filter(write_real, "real")
blueprint.add_app_template_filter(skyline)


@blueprint.get("/stack")
def stack() -> ResponseReturnValue:
    choice = read(Choice)
    if choice.example == "knight":
        return _knight(choice)
    if choice.example == "integral":
        return _integral(choice)
    return _play(choice, CallsView(choice.convention), _address(choice))


def _address(choice: Choice) -> Address:
    return Address("/stack", choice.parameters)


def _integral(choice: Choice) -> ResponseReturnValue:
    given = parameters()
    typed = {name: given[name] for name in Integral.model_fields if given.get(name, "").strip()}
    try:
        integral = read(Integral)
    except FieldErrors as failure:
        if is_from_script():
            raise
        fields = usual_fields(typed.get("function", USUAL_FUNCTION)) | typed
        form = {"fields": fields, "errors": failure.messages, "integrands": INTEGRANDS}
        return render_template("stack/refused.html", choice=choice, form=form), 400
    fields = usual_fields(integral.function) | typed | {"function": integral.function}
    form = {"fields": fields, "errors": {}, "integrands": INTEGRANDS}
    view = IntegralView(integral, choice.convention)
    return _play(choice, view, _address(choice).but(**typed), form=form)


def _play(choice: Choice, view: CallsView | IntegralView, start: Address, **more: object) -> str:
    """An example whose steps are all known."""
    last, wanted, action = len(view.heights) - 1, read(Moment).step, read(Action)
    note = ""
    if wanted is not None and wanted > last:
        numbers = {"step": format_number(wanted), "last": format_number(last)}
        note = _("There is no step {step}: the last step is {last}.", **numbers)
    shown = last if wanted is None else min(wanted, last)
    shown = min(max(shown + STEPS.get(action.go or "", 0) * action.times, 0), last)
    frame = view.frame(shown) | more
    frame.update(view=view, step=shown, last=last, note=note, here=start.at_step(shown))
    if wants_fragment():
        allow_caching()
        return _render(choice, frame)
    back, forward = start.at_step(max(shown - 1, 0)), start.at_step(min(shown + 1, last))
    return _render(choice, frame | {"back": back, "forward": forward})


def _knight(choice: Choice) -> str:
    linked = linked_scene(read(Run, problem="knight"))
    # A line's number means one of Pascal's, whichever program the link names.
    settings = linked.settings.but(program="pascal", show=(), unfolded=(), predict=False)
    scene = act(open_scene(linked.known, read(Moment), settings), read(Action))

    def watching(shown: Scene) -> dict[str, str]:
        return shown.settings.but(program=None, show=None).parameters | shown.moment

    def address_of(shown: Scene) -> Address:
        return _address(choice).but(**shown.run.parameters, **watching(shown))

    view, here = KnightView(scene, choice.convention), address_of(scene)
    program = "pascal" if "line" in scene.moment else None
    frame = {
        "view": view,
        "scene": scene,
        "here": here,
        "awaited": awaited_address(view.player, here),
        "in_player": run_address(scene.run, **watching(scene), program=program),
    }
    if wants_fragment():
        if scene.known.last.is_end:
            allow_caching()
        return _render(choice, frame)
    steps = {"back": address_of(step(scene, -1)), "forward": address_of(step(scene, +1))}
    return _render(choice, frame | timeline_context(scene) | steps | {"mark_link": here})


def _render(choice: Choice, context: Mapping[str, object]) -> str:
    template = f"stack/{choice.example}.html" if wants_fragment() else "stack/page.html"
    return render_template(template, choice=choice, is_whole_page=not wants_fragment(), **context)

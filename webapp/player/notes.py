"""What a jump says about the steps that it skipped."""

from webapp.forecast.wording import rough_number
from webapp.language import _, format_number, ngettext
from webapp.player.link import Moment
from webapp.presenters import presenter_of
from webapp.runs.moves import Square
from webapp.search.position import Position
from webapp.trace.jumps import acting_level


def count_steps(steps: int, exact: bool = True) -> str:
    if exact:
        return ngettext("{count} step", "{count} steps", steps)
    if steps < 100:
        return f"≈ {count_steps(steps)}"
    return _("about {number} steps", number=rough_number(steps))


def _between(origin: Position, target: Position) -> str:
    return count_steps(abs(target.step - origin.step), origin.exact and target.exact)


def jumped(name: str, origin: Position, target: Position) -> str:
    steps = _between(origin, target)
    is_forward = target.place_in_search > origin.place_in_search
    earlier = origin if is_forward else target
    if name == "over" and earlier.kind == "place" and earlier.last_try:
        choice = earlier.calls.choice(*earlier.last_try) + 1
        return presenter_of(origin.run).failure(choice, steps)
    if name == "out":
        call = acting_level(origin) + 1
        if is_forward:
            return _("Call {call} failed {steps} later.", call=call, steps=steps)
        return call_began(call, origin, target)
    if is_forward:
        return _("Jumped {steps} forward.", steps=steps)
    return _("Jumped {steps} back.", steps=steps)


def call_began(call: int, origin: Position, target: Position) -> str:
    return _("Call {call} began here, {steps} earlier.", call=call, steps=_between(origin, target))


def call_succeeds(origin: Position, end: Position) -> str:
    if origin.is_end:
        return nothing_to_jump_to(+1)
    return _("That call succeeds: the search ends {steps} later.", steps=_between(origin, end))


def square_jump(square: Square, origin: Position, target: Position) -> str:
    steps = _between(origin, target)
    if target.kind == "undo":
        return _("Square {square} is taken back {steps} later.", square=square, steps=steps)
    return _("Square {square} was taken here, {steps} earlier.", square=square, steps=steps)


def square_is_free(square: Square | None) -> str:
    return _("Nothing stands on {square} at this step.", square=square)


def square_stays(square: Square, level: int, end: Position | None) -> str:
    if level == 0:
        return _("The start square is never taken back.")
    if end is None:
        return not_recorded()
    return _("Square {square} is never taken back: it is part of the solution.", square=square)


def nothing_to_jump_to(direction: int) -> str:
    if direction > 0:
        return _("There is no such step after this one.")
    return _("There is no such step before this one.")


def not_recorded() -> str:
    return _("That happens after the last step recorded so far.")


def shortfall(asked: Moment, shown: Position) -> str | None:
    """Why the position shown is not the one that was asked for, if it is not."""
    if asked.at:
        return None if asked.at == (shown.path, shown.tried) or shown.is_end else not_recorded()
    if asked.step is not None and asked.step > shown.step:
        return no_such_step(asked.step, shown)
    return None


def no_such_step(step: int, last: Position) -> str:
    numbers = {"step": format_number(step), "last": format_number(last.step)}
    if last.is_end:
        return _("There is no step {step}: the search ends at step {last}.", **numbers)
    return _("Step {step} is not recorded: recording is paused at step {last}.", **numbers)


def not_finished(last: Position) -> str:
    return _(
        "The search is not finished: recording is paused at step {last}.",
        last=format_number(last.step),
    )

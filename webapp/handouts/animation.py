"""Which steps an animation shows."""

from itertools import islice, takewhile

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.runs.fields import check_range
from webapp.search.position import Position

USUAL_FRAMES = 30


def frames_from(first: Position, by: str, most: int) -> list[Position]:
    """A short clip that begins at this step or, if the search ends there, leads up to it."""
    walk = first.walk_moves if by == "move" else first.walk
    direction = -1 if first.is_end else +1
    return [first, *islice(walk(direction), min(USUAL_FRAMES, most) - 1)][::direction]


def frames_between(first: Position, last: int | None, by: str, most: int) -> list[Position]:
    """Both ends are shown, even if they are no moves. A `last` of None is the search's end."""
    check_range(first.step, last)

    def is_wanted(position: Position) -> bool:
        return last is None or position.step <= last

    walk = first.walk_moves() if by == "move" else first.walk()
    frames = [first, *islice(takewhile(is_wanted, walk), most)]
    if len(frames) <= most:
        frames += list(takewhile(is_wanted, frames[-1].walk()))[-1:]
    if len(frames) > most:
        raise InputError(
            _(
                "An animation has at most {most} frames. From step {first}, that is enough to"
                " reach step {last}.",
                most=most,
                first=format_number(first.step),
                last=format_number(frames[most - 1].step),
            )
        )
    return frames

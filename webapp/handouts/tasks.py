"""A worksheet's tasks: stretches of the search that are short enough to do by hand.

Each ends at a point that the student can recognise. Proving a position hopeless is no work for a
pencil, so a cut always ends a task, and the student is told of it.
"""

from itertools import islice
from typing import NamedTuple

from webapp.language import _, ngettext
from webapp.problems import problem_of
from webapp.search.position import Position


class Task(NamedTuple):
    origin: Position
    stop: Position
    instruction: str


def tasks_from(given: Position, most: int) -> list[Task]:
    """Each task goes on from where the one before it stopped."""
    if given.is_end:
        return [Task(given, given, _("Is there anything left to try? Show how the search ends."))]
    tasks = [_next_task(given)]
    while len(tasks) < most and not tasks[-1].stop.is_end:
        tasks.append(_next_task(tasks[-1].stop))
    return tasks


def _next_task(origin: Position) -> Task:
    reach = problem_of(origin.run).moves_by_hand
    moves = list(islice(origin.walk_moves(), reach))
    stop, instruction = (_advance if moves[0].kind == "place" else _retreat)(moves)
    if origin.is_cut:
        instruction = _("The search gives up on this position at once.") + " " + instruction
    return Task(origin, stop, instruction)


def _advance(moves: list[Position]) -> tuple[Position, str]:
    for count, move in enumerate(moves, start=1):
        if move.is_solved:
            return move, _("Carry on until the search ends.")
        if move.is_solution:
            return move, _("Carry on to the next solution.")
        if move.is_cut:
            return move, ngettext(
                "Make {count} placement. Why can no tour follow?",
                "Make {count} placements. Why can no tour follow?",
                count,
            )
        if move.is_dead_end:
            return move, _("Carry on to the next dead end. Stop before anything is taken back.")
    count = len(moves) // 2
    return moves[count - 1], ngettext("Make {count} placement.", "Make {count} placements.", count)


def _retreat(moves: list[Position]) -> tuple[Position, str]:
    for move in moves:
        if move.is_exhausted:
            return move, _("Carry on until the search ends.")
        if move.kind == "place":
            return move, _("Backtrack as far as you must. Stop just after the next placement.")
    count = len(moves) // 2
    return moves[count - 1], ngettext(
        "Take back {count} placement, and stop at once.",
        "Take back {count} placements, and stop at once.",
        count,
    )

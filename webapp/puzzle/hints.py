"""The hints for a position, as far as the queue for slow work has come with them."""

from functools import partial
from typing import NamedTuple

from webapp.jobs.background import BackgroundWork
from webapp.problems.counting import count_if_quick
from webapp.problems.knight import graph
from webapp.problems.knight.forecast.mistake import Mistake
from webapp.problems.knight.rules.plain import spot_of
from webapp.puzzle.link import run_of
from webapp.puzzle.prospects import first_wrong_turn, look_ahead
from webapp.search.position import Position


class Chance(NamedTuple):
    """Of finishing a tour from some position. None stands for what is not known."""

    exists: bool | None = None
    tours: int | None = None

    @classmethod
    def of(cls, exists: bool | None, tours: int | None) -> "Chance":
        if tours is not None:
            return cls(tours > 0, tours)
        return cls(exists, 0 if exists is False else None)


class Hints(NamedTuple):
    here: Chance
    onward: dict[int, Chance]  # after each possible move, by its rank
    wrong_turn: Mistake | None = None
    is_complete: bool = False  # False while more may come


def ask_for_hints(background: BackgroundWork, position: Position) -> Hints:
    """This never waits. Each part is a job of its own, so a long count holds up no other."""
    run, path, calls, queue = run_of(position), position.path, position.calls, background.queue
    if position.is_solution:
        return Hints(Chance(True, 1), {}, is_complete=True)
    prospects = queue.ask(("prospects", run, path), partial(look_ahead, run, path)).result
    if prospects is None:
        return Hints(Chance(), dict.fromkeys(calls.open_ranks(position.level), Chance()))

    tally, is_complete = None, True
    if prospects.exists is not False:
        count = partial(count_if_quick, graph.tours(run, calls.squares), apart=True)
        counted = queue.ask(("tours", run, path), count, is_bulky=True, lane="tours")
        tally, is_complete = counted.result, counted.is_ready
    here = Chance.of(prospects.exists, tally.total if tally else None)
    onward = {}
    for rank, exists in prospects.onward.items():
        spot = spot_of(calls.target(position.level, rank))
        onward[rank] = Chance.of(exists, tally.by_child[spot] if tally else None)
    if here.exists is not False:
        return Hints(here, onward, is_complete=is_complete)

    blamed = queue.ask(("wrong turn", run, path), partial(first_wrong_turn, run, path))
    return Hints(here, onward, blamed.result, blamed.is_ready)


def wait_for_hints(background: BackgroundWork, position: Position, seconds: float) -> Hints:
    ask = partial(ask_for_hints, background, position)
    return background.wait_for(ask, lambda hints: hints.is_complete, seconds)

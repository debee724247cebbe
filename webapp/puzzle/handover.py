"""Handing a position over to the program: which search can go on from it, and what it will do.

The player shows only places that its search really visits. The usual search ends at its first
tour, so it never visits a path that sorts after that tour, and another search has to stand in.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from webapp.counting import Work
from webapp.language import _
from webapp.limits import LIMITS
from webapp.problems.knight.forecast.forecast import forecast_of
from webapp.problems.knight.forecast.scouting import WITNESS_WORK, scout
from webapp.problems.knight.run import KnightRun
from webapp.problems.knight.space import KnightSpace
from webapp.puzzle.hints import Hints
from webapp.puzzle.link import run_of
from webapp.puzzle.prospects import first_wrong_turn, tour_follows
from webapp.runs.fields import write_squares
from webapp.search.position import Position, shared_levels
from webapp.search.replay import Replay


class Way(Enum):
    USUAL = auto()  # the usual search comes to this position by itself
    ALL_TOURS = auto()  # the search for all tours does, and soon
    WRONG_TURN = auto()  # a new search, from just before the move that spoilt the path
    REST = auto()  # a new search, of the squares that are still free
    EARLIER = auto()  # the usual search, from the last position that it shares with the path


class Handover(NamedTuple):
    way: Way
    run: KnightRun
    path: bytes  # where the player opens
    tour: Position | None = None  # what the reader's moves will become


def hand_over(position: Position) -> Work[Handover]:
    handover = yield from _choose_search(position)
    yield 0
    return handover._replace(tour=_finished_tour(position))


def _choose_search(position: Position) -> Work[Handover]:
    run, path = run_of(position), position.path
    if _comes_to(run, path):
        return Handover(Way.USUAL, run, path)
    yield 0
    every = run.but(find="all")
    if position.place_in_search <= _reach_of(every):
        return Handover(Way.ALL_TOURS, every, path)
    if run.closed:  # A search of the rest would return to its own start, and not to the path's.
        return Handover(Way.EARLIER, run, path[: shared_levels(path, forecast_of(run).frontier)])
    yield 0
    if (
        tour_follows(run, path) is False
        and (wrong := (yield from first_wrong_turn(run, path))).path
    ):
        # With the wrong move first in its order, the search begins with all that follows from it.
        level, turn = wrong.level - 1, wrong.path[-1]
        rest = _rest_of(position, level).but(order=run.order[turn:] + run.order[:turn])
        ranks = bytes((rank - turn) % len(run.order) for rank in path[level:])
        if _comes_to(rest, ranks):
            return Handover(Way.WRONG_TURN, rest, ranks)
    return Handover(Way.REST, _rest_of(position, position.level), b"")


def _finished_tour(position: Position) -> Position | None:
    """The first tour that the program would come to from here, if the scout finds it."""
    found = scout(KnightSpace(run_of(position)), 4 * WITNESS_WORK, position.path)
    return Position(position.problem, found.path) if found.exists else None


def _comes_to(run: KnightRun, path: bytes) -> bool:
    forecast = forecast_of(run)
    return forecast.exists is False or path <= forecast.frontier


def _rest_of(position: Position, level: int) -> KnightRun:
    """The run that starts on one of the path's squares, and lacks those before it."""
    run, squares = run_of(position), position.calls.squares
    return run.but(start=squares[level], blocked=write_squares([*run.blocked, *squares[:level]]))


@lru_cache(maxsize=256)
def _reach_of(run: KnightRun) -> bytes:
    """The place up to which the player records a run at once."""
    replay = Replay(Position(KnightSpace(run))).advance(LIMITS.unasked_placements)
    return replay.position.place_in_search


def what_follows(handover: Handover, hints: Hints) -> str:
    """What will become of the reader's moves."""
    exists, mistake = hints.here.exists, hints.wrong_turn
    if handover.way is Way.EARLIER:
        return _(
            "The program keeps your path only up to number {number}, and goes its own way from"
            " there.",
            number=len(handover.path) + 1,
        )
    if exists:
        return _(
            "A tour can still be finished, so the program undoes none of your moves on its way"
            " to one. It may have to undo many of its own."
        )
    if handover.way is Way.REST and exists is False:
        return _("No tour can be finished, so the program will try every way on, and then give up.")
    if handover.way is Way.REST:
        return _("Whether a tour can still be finished is not known.")
    if mistake and not mistake.path:
        return _(
            "There is no tour from this start. The program will try every way that is left, undo"
            " all your moves, and give up."
        )
    if mistake:
        return _(
            "No tour can follow your number {number}, on {square}. The program does not know that:"
            " it will try every way that is left, and then undo that move and all yours after it.",
            number=mistake.number,
            square=mistake.square,
        )
    return _(
        "Whether a tour can still be finished is not known. If none can, the program will undo"
        " some of your moves."
    )


def which_search(way: Way) -> str:
    if way is Way.USUAL:
        return _(
            "The usual search comes to this very position by itself, so its counts include the"
            " steps on the way here."
        )
    if way is Way.ALL_TOURS:
        return _(
            "You will see the search for all tours, at the step where it reaches your position."
            " Press Play to watch it go on. It does not stop at a tour."
        )
    if way is Way.WRONG_TURN:
        return _(
            "The usual search is not known to come here, so you will see a new one that starts just"
            " before that move and tries it first. Your earlier squares are blocked, and the rest"
            " are numbered from 1."
        )
    if way is Way.REST:
        return _(
            "The usual search is not known to come here, so a new one takes the rest of the board."
            " Your earlier squares are blocked, so it cannot undo your moves, and it numbers"
            " from 1."
        )
    return _(
        "The search for a closed tour is not known to come to your position, and it cannot be"
        " started in the middle."
    )

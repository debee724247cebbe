"""The board as a graph, for counting the subtrees of the knight's search. A vertex is a spot."""

from collections.abc import Sequence
from functools import lru_cache

from webapp.counting import Paths
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.rules.plain import SQUARE_AT, spot_of
from webapp.problems.knight.run import KnightRun
from webapp.problems.knight.space import KnightSpace
from webapp.runs.squares import Square
from webapp.search.calls import calls_along


def paths_from(problem: KnightSpace, path: bytes, ranks: list[int]) -> Paths:
    calls, neighbours = calls_along(problem, path), _neighbours(problem.run.squares)
    free = {spot_of(square) for square in problem.run.squares}.difference(calls.spots)
    first_steps = [spot_of(calls.target(len(path), rank)) for rank in ranks]
    return Paths(neighbours, calls.spots[-1], free, first_steps=first_steps)


def tours(run: KnightRun, beginning: Sequence[Square]) -> Paths:
    """Those that begin with these squares."""
    neighbours, spots = _neighbours(run.squares), [spot_of(square) for square in beginning]
    free = {spot_of(square) for square in run.squares}.difference(spots[:-1])
    ends = neighbours[spots[0]] if run.closed else None
    return Paths(neighbours, spots[-1], free, every_vertex=True, ends=ends)


@lru_cache(maxsize=32)
def _neighbours(squares: tuple[Square, ...]) -> list[list[int]]:
    spots = {square: spot_of(square) for square in squares}
    neighbours: list[list[int]] = [[] for _square in SQUARE_AT]
    for square, spot in spots.items():
        targets = (move.from_square(square) for move in MOVES.values())
        neighbours[spot] = [spots[target] for target in targets if target in spots]
    return neighbours

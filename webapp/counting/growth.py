"""A rule of thumb for how many states a frontier has: a product, with a factor for each vertex.

The factors were fitted to sweeps of knight's graphs. They affect the cost and never the count.
"""

from typing import NamedTuple

import numpy as np

from webapp.counting.graph import Graph
from webapp.search.compiler import Numbers


class Factors(NamedTuple):
    waiting: tuple[float, ...]  # for a vertex not yet taken, by how many neighbours are
    taken: tuple[float, ...]  # for a taken vertex, by how many neighbours are not
    some_children: float  # once the path may have begun
    all_children: float  # once it must have


PATHS = Factors((1, 2.5, 3.3, 4, 4), (1, 1, 1, 1, 1, 1), 2, 1.5)
TOURS = PATHS


class Growth(NamedTuple):
    """The logarithms of the factors, as tables for one graph.

    A vertex's standing is the number of its neighbours that are taken, plus `taken` if it is.
    """

    taken: int
    when_taken: Numbers  # by vertex and standing
    when_touched: Numbers  # the same, for when a neighbour is taken
    by_children: Numbers  # by the number of children taken


def growth_of(graph: Graph, apart: bool) -> Growth:
    factors = TOURS if graph.every_vertex else PATHS
    decided = np.arange(graph.neighbours.shape[1] + 1)
    undecided = graph.degree[:, None] - decided
    taken = np.log(factors.taken).take(undecided, mode="clip")
    waiting = np.broadcast_to(np.log(factors.waiting).take(decided, mode="clip"), taken.shape)
    by_children = np.array(
        [1, *[factors.some_children] * (graph.children - 1), factors.all_children], float
    )
    if apart:
        by_children[1:] *= np.arange(1, graph.children + 1) ** 0.8
    when_touched = np.diff(np.hstack([waiting, taken]), append=0)
    return Growth(len(decided), taken - waiting, when_touched, np.log(by_children))

"""A rule of thumb for how many states a frontier has: a product, with a factor for each vertex.

The factors are a least-squares fit to the logarithms of the states in a few hundred sweeps of
knight's graphs. They affect the cost, and never the count.
"""

from typing import NamedTuple

import numpy as np

from webapp.counting.graph import Graph
from webapp.search.compiler import Array

RIPE = 30


class Factors(NamedTuple):
    waiting: tuple[float, ...]  # for a vertex not yet taken, by how many of its neighbours are
    taken: tuple[float, ...]  # for a taken vertex, by how many of its neighbours are not
    ripening: float  # for each of the first RIPE vertices taken: more states can be reached
    children: tuple[float, float, float]  # with none, some and all of the children taken
    few_ends: float  # if the path may not end just anywhere


PATHS = Factors(
    waiting=(1, 3.08, 4.34, 4.72, 4.95),
    taken=(1, 0.99, 0.98, 0.97, 0.92, 0.82),
    ripening=1.03,
    children=(0.081, 0.189, 0.098),
    few_ends=1,
)
TOURS = Factors(
    waiting=(1, 2.58, 3.64, 4.07, 4.17),
    taken=(1, 0.93, 1, 1.05, 0.92, 0.73),
    ripening=1.114,
    children=(0.015, 0.05, 0.022),
    few_ends=0.3,
)


class Growth(NamedTuple):
    """The logarithms of the factors, as tables for one graph.

    A vertex's standing is the number of its neighbours that are taken, plus `taken` if it is.
    """

    taken: int
    when_taken: Array  # by vertex and standing
    when_touched: Array  # the same, for when a neighbour is taken
    overall: Array  # by the numbers of vertices and of children taken


def growth_of(graph: Graph, apart: bool) -> Growth:
    factors = TOURS if graph.every_vertex else PATHS
    decided = np.arange(graph.neighbours.shape[1] + 1)
    taken = np.log(factors.taken).take(graph.degree[:, None] - decided, mode="clip")
    waiting = np.broadcast_to(np.log(factors.waiting).take(decided, mode="clip"), taken.shape)
    when_touched = np.diff(np.hstack([waiting, taken]), append=0)

    by_length = factors.ripening ** np.arange(len(graph.degree) + 1).clip(max=RIPE)
    by_children = np.repeat(factors.children, [1, graph.children - 1, 1])
    if apart:
        by_children[1:] *= np.arange(1, graph.children + 1)
    overall = np.outer(by_length, by_children) * (1 if graph.may_end.all() else factors.few_ends)
    return Growth(len(decided), taken - waiting, when_touched, np.log(overall))

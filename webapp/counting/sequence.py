"""Choosing the sequence in which the sweep takes the vertices, which decides its cost.

A beam search builds many sequences side by side, and keeps the most promising at each length.
"""

import math
from typing import NamedTuple

import numpy as np

from webapp.counting.graph import Graph
from webapp.counting.growth import Growth
from webapp.counting.states import SLOTS
from webapp.counting.tables import SCRAMBLE, hashed
from webapp.counting.work import Work
from webapp.search.compiler import Array, compiled, unsigned

LOOK_AHEAD = 4.0  # A sequence is judged as if its frontier would stay for so many more steps.
CANDIDATES = 4  # places for them, for each place in the beam

# The columns of a beginning's figures. CHILDREN is how many children it has taken.
SCORE, WORK, LOG_STATES, WIDTH, CHILDREN, STATES = range(6)
# The columns of its origin. KEY is the same for the same set of vertices.
PARENT, VERTEX, KEY = range(3)


class Plan(NamedTuple):
    sequence: list[int]
    states: list[float]  # predicted, after each step


class Beginnings(NamedTuple):
    figures: Array
    origin: Array


def plan_sweep(graph: Graph, growth: Growth, beam: int) -> Work[Plan | None]:
    """The best plan found, or None if every frontier grew too wide."""
    size = len(graph.degree)
    kept = Beginnings(np.zeros((1, 6)), np.zeros((1, 3), np.int64))
    standing = np.zeros((1, size), np.uint8)
    history = []
    for length in range(1, size + 1):
        places = CANDIDATES * beam
        longer = Beginnings(np.full((places, 6), math.inf), np.empty((places, 3), np.int64))
        _extend(graph, growth, standing, kept, longer, length)
        best = longer.figures[:, SCORE].argsort()[:beam]
        best = best[longer.figures[best, SCORE] < math.inf]
        if not len(best):
            return None
        kept = Beginnings(longer.figures[best], longer.origin[best])
        standing = standing[kept.origin[:, PARENT]]
        _take(graph, growth, standing, kept.origin)
        history.append(kept)
        yield 0.0

    plan, row = Plan([], []), 0
    for figures, origin in reversed(history):
        plan.sequence.insert(0, int(origin[row, VERTEX]))
        plan.states.insert(0, float(figures[row, STATES]))
        row = origin[row, PARENT]
    return plan


@compiled
def _extend(
    graph: Graph,
    growth: Growth,
    standing: Array,
    kept: Beginnings,
    longer: Beginnings,
    length: int,
) -> None:
    """Try each vertex after each beginning. Of two that hash to one place, the better stays."""
    for parent in range(len(standing)):
        figures = kept.figures[parent]
        for vertex in range(len(graph.degree)):
            own = standing[parent, vertex]
            if own >= growth.taken:
                continue
            log_states = figures[LOG_STATES] + growth.when_taken[vertex, own]
            width = figures[WIDTH] - (own > 0)
            for edge in range(graph.degree[vertex]):
                near = unsigned(graph.neighbours[vertex, edge])
                log_states += growth.when_touched[near, standing[parent, near]]
                width += standing[parent, near] == 0
            if width > SLOTS:
                continue
            children = figures[CHILDREN] + (vertex < graph.children)
            states = math.exp(log_states + growth.overall[length, int(children)])
            work = figures[WORK] + states
            score = work + LOOK_AHEAD * states
            key = kept.origin[parent, KEY] + hashed((vertex + 1) * SCRAMBLE, 1 << 30)
            place = hashed(key, len(longer.figures))
            if score < longer.figures[place, SCORE]:
                for column, value in enumerate((score, work, log_states, width, children, states)):
                    longer.figures[place, column] = value
                origin = longer.origin[place]
                origin[PARENT], origin[VERTEX], origin[KEY] = parent, vertex, key


@compiled
def _take(graph: Graph, growth: Growth, standing: Array, origin: Array) -> None:
    for row in range(len(standing)):
        vertex = origin[row, VERTEX]
        standing[row, vertex] += growth.taken
        for edge in range(graph.degree[vertex]):
            standing[row, graph.neighbours[vertex, edge]] += 1

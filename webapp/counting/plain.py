"""Counting by walking every path, which is quickest when they are few."""

import numpy as np

from webapp.counting.graph import Graph
from webapp.search.compiler import Array, compiled


def count_plainly(graph: Graph, most_placements: int) -> list[int] | None:
    """The paths that begin at each child, or None if the search needs more placements."""
    if not graph.may_end.any():
        return [0] * graph.children
    found = np.zeros(graph.children, np.int64)
    path, tried, visited = np.zeros((3, len(graph.degree)), np.int64)
    finished = _walk(graph, path, tried, visited, found, most_placements)
    return found.tolist() if finished else None


@compiled
def _walk(
    graph: Graph, path: Array, tried: Array, visited: Array, found: Array, budget: int
) -> bool:
    shortest = len(path) if graph.every_vertex else 1
    for child in range(graph.children):
        length, vertex = 0, child
        while True:
            if not visited[vertex]:
                path[length], tried[length], visited[vertex] = vertex, 0, True
                length += 1
                found[child] += length >= shortest and graph.may_end[vertex]
                budget -= 1
                if budget < 0:
                    return False
            while length and tried[length - 1] == graph.degree[path[length - 1]]:
                length -= 1
                visited[path[length]] = False
            if not length:
                break
            vertex = graph.neighbours[path[length - 1], tried[length - 1]]
            tried[length - 1] += 1
    return True

"""A small search's whole call tree, laid out with the start on top and time running right."""

from dataclasses import dataclass

from webapp.runs.squares import Square
from webapp.search.position import Position

ACROSS, DOWN = 32, 24


@dataclass
class Node:
    parent: "Node | None"
    step: int
    square: Square | None
    state: str  # "open" (on the stack), "failed", or "future"
    is_leaf: bool
    x: float
    y: int


def whole_tree(shown: Position) -> list[Node]:
    start = Position(shown.problem)
    first_square = next(iter(start.calls.squares), None)
    root = Node(None, 0, first_square, "open", start.is_dead_end, ACROSS / 2, DOWN // 2)
    nodes, branch, left_edge = [root], [root], 0
    for move in start.walk_moves():
        if move.kind == "undo":
            undone = branch.pop()
            # A node began at its subtree's left edge. Now that the right is known, centre it.
            left_edge += ACROSS * undone.is_leaf
            undone.x = (undone.x + left_edge - ACROSS / 2) / 2
        elif move.kind == "place":
            state = "open" if shown.path.startswith(move.path) else "failed"
            node = Node(
                branch[-1],
                move.step,
                move.target,
                "future" if move.step > shown.step else state,
                move.is_dead_end or move.is_solution,
                left_edge + ACROSS / 2,
                branch[-1].y + DOWN,
            )
            nodes.append(node)
            branch.append(node)
    right = max(node.x for node in nodes)
    for node in branch:
        node.x = (node.x + right) / 2
    return nodes

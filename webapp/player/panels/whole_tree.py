"""A small search's whole call tree. Depth runs to the right, and time runs down."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import PlainValidator

from webapp.limits import LIMITS
from webapp.runs.fields import read_number
from webapp.runs.form import Form, Switch
from webapp.runs.squares import Square
from webapp.search.position import Position

ACROSS, DOWN = 62, 26
MOST_ROWS = 20  # at first sight: about what a screen holds


def _read_steps(text: str) -> tuple[int, ...]:
    return tuple(read_number(step) for step in text.split(",")[-LIMITS.unfolded_nodes :])


class Folding(Form, frozen=True):
    whole: Switch = False  # begin with nothing folded
    flipped: Annotated[tuple[int, ...], PlainValidator(_read_steps)] = ()  # calls, by their steps

    @property
    def parameters(self) -> dict[str, str | None]:
        return {
            "whole": "on" if self.whole else None,
            "flipped": ",".join(map(str, self.flipped)) or None,
        }

    def flipping(self, step: int) -> dict[str, str | None]:
        """The link's parameters after a click on the handle of the call that began at this step."""
        others = [each for each in self.flipped if each != step]
        flipped = tuple(others if step in self.flipped else [*others, step])
        return self.model_copy(update={"flipped": flipped}).parameters


@dataclass
class Node:
    step: int
    square: Square | None
    state: str  # "open" (on the stack), "failed", or "future"
    depth: int
    children: list["Node"] = field(default_factory=list)
    calls_below: int = 0
    is_folded: bool = False
    y: int = 0

    @property
    def x(self) -> int:
        return ACROSS * self.depth + ACROSS // 2

    @property
    def shown_children(self) -> list["Node"]:
        return [] if self.is_folded else self.children

    def shown(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.shown_children)


def whole_tree(shown: Position, folding: Folding) -> list[Node]:
    """The calls that are not folded away, in the order in which they begin."""
    root = _grow(shown)
    every_node = list(root.shown())
    if not folding.whole:
        _fold_to_fit(root)
    for node in every_node:
        node.is_folded ^= bool(node.children) and node.step in folding.flipped
    nodes, row = list(root.shown()), 0
    for node in nodes:
        node.y = DOWN * row + DOWN // 2
        row += not node.shown_children
    return nodes


def _grow(shown: Position) -> Node:
    start = Position(shown.problem)
    root = Node(0, next(iter(start.calls.squares), None), "open", 0)
    branch = [root]
    for move in start.walk_moves():
        if move.kind == "undo":
            branch.pop()
        elif move.kind == "place":
            state = "open" if shown.path.startswith(move.path) else "failed"
            node = Node(
                move.step, move.target, "future" if move.step > shown.step else state, len(branch)
            )
            branch[-1].children.append(node)
            for caller in branch:
                caller.calls_below += 1
            branch.append(node)
    return root


def _fold_to_fit(root: Node) -> None:
    """Unfold level by level while the rows fit. The calls on the stack are always unfolded."""
    nodes = sorted(root.shown(), key=lambda node: (node.state != "open", node.depth))
    rows = 1
    for node in nodes:
        rows += max(len(node.children) - 1, 0)
        node.is_folded = bool(node.children) and node.state != "open" and rows > MOST_ROWS

"""The move-order diagram of one call: how each of its moves has fared."""

from typing import NamedTuple

from webapp.language import N_, _
from webapp.runs.squares import Move, Square

STATES = {
    "place": N_("taken"),
    "trying": N_("being tried"),
    "failed": N_("failed"),
    "explored": N_("explored"),  # in place of "failed", where the search finds all solutions
    "visited": N_("visited"),
    "off-board": N_("off the board"),
    "remaining": N_("still to try"),
}
# What has become of the knight that stood in the middle.
CENTRES = {
    "here": N_("The knight’s eight moves, numbered in the order that the search uses."),
    "left": N_("The knight has gone on from {square} by the blue move."),
    "stuck": N_("A dead end: no move reaches a free square."),
    "cut": N_("The pruned search gives up here, and tries none of these moves."),
    "undone": N_("No move was possible, so the knight has stepped back from {square}."),
}
WARNSDORFF_CENTRES = CENTRES | {
    "here": N_("Warnsdorff’s rule: fewest onward moves first, then the lowest number.")
}


class MoveCell(NamedTuple):
    number: int  # the move's place in the order, from 1
    move: Move
    state: str = "remaining"
    is_current: bool = False
    onward: int | None = None  # under Warnsdorff's rule
    is_button: bool = False


class Diagram(NamedTuple):
    call: int
    square: Square
    cells: tuple[MoveCell, ...]
    counts_onward: bool
    finds_all: bool
    centre: str = "here"  # one of CENTRES
    shows_onward: bool = True  # if it counts them

    @property
    def caption(self) -> str:
        captions = WARNSDORFF_CENTRES if self.counts_onward else CENTRES
        return _(captions[self.centre], square=self.square)

    def to_ask(self) -> "Diagram":
        """To click on, in predict mode. The counts of onward moves would give the answer away."""
        cells = (cell._replace(onward=None, is_button=True) for cell in self.cells)
        return self._replace(cells=tuple(cells), shows_onward=False)

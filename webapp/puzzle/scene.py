"""A puzzle as a scene of the player. Its steps are the moves made so far, and none lies ahead."""

from dataclasses import dataclass, replace
from typing import Self

from webapp.language import _
from webapp.player.scene import Scene
from webapp.puzzle.hints import Hints
from webapp.puzzle.link import HandMove, position_parameters, run_of, targets_from, why_not
from webapp.runs.squares import Square
from webapp.search.position import Position


@dataclass(frozen=True, kw_only=True)
class PuzzleScene(Scene):
    position: Position
    wants_hints: bool = False
    hints: Hints | None = None
    refused: Square | None = None  # the note says why the knight cannot go there

    @property
    def step(self) -> int:
        return self.position.level

    @property
    def link(self) -> dict[str, str]:
        return position_parameters(self.position) | ({"hints": "on"} if self.wants_hints else {})

    @property
    def ending(self) -> str | None:
        return "solved" if self.position.is_solution else None

    @property
    def is_pending(self) -> bool:
        return self.hints is not None and not self.hints.is_complete

    def walked(self, direction: int, times: int = 1) -> Self:
        return self.at_step(max(0, self.step + direction * times))

    def at_step(self, step: int | None) -> Self:
        return self._along(self.position.path[:step])

    def jumped_to(self, target: Self) -> Self:
        return target

    def moved(self, move: HandMove) -> Self:
        run, visited = run_of(self.position), self.position.calls.squares
        targets = targets_from(run, visited[-1])
        by_number = dict(enumerate(targets, start=1))
        square = move.to or by_number.get(move.move or 0)
        # The second of two taps on a square finds the knight there already.
        if square is None or square == visited[-1]:
            return self
        if self.position.is_solution:
            return replace(self, note=_("The tour is complete."))
        if cause := why_not(run, visited, square):
            return replace(self, note=cause, refused=square)
        return self._along(self.position.path + bytes([targets.index(square)]))

    def _along(self, path: bytes) -> Self:
        position = Position(self.position.problem, path)
        return type(self)(position=position, wants_hints=self.wants_hints)

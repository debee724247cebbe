"""Everything that one frame of the puzzle shows."""

from functools import cached_property
from typing import NamedTuple

from webapp.problems.board import BoardView, Point, centre
from webapp.problems.knight.drawing import draw_board
from webapp.puzzle import words
from webapp.puzzle.link import run_of
from webapp.puzzle.scene import PuzzleScene
from webapp.runs.squares import Square
from webapp.search.moment import Moment

MARKS = {True: "promising", False: "failed", None: "doubtful"}
# On a phone, so many digits fit across a board's squares together, and so many in any one.
DIGITS_ACROSS, MOST_DIGITS = 36, 6


class PossibleMove(NamedTuple):
    number: int  # its place in the order, from 1
    square: Square
    mark: str = "open"
    hint: str = ""
    brief: str = ""  # what its square has room for
    tours: int | None = None


class PuzzleView:
    def __init__(self, scene: PuzzleScene) -> None:
        self.scene, self.position, self.run = scene, scene.position, run_of(scene.position)
        self.hints = None if scene.position.is_solution else scene.hints

    @cached_property
    def moves(self) -> list[PossibleMove]:
        return [self._move(rank) for rank in self.position.calls.open_ranks(self.position.level)]

    def _move(self, rank: int) -> PossibleMove:
        square = self.position.calls.target(self.position.level, rank)
        if not self.hints:
            return PossibleMove(rank + 1, square)
        chance = self.hints.onward[rank]
        digits = min(MOST_DIGITS, DIGITS_ACROSS // max(self.run.board))
        return PossibleMove(
            rank + 1,
            square,
            f"open {MARKS[chance.exists]}",
            words.chance_in_words(chance, self.hints.is_complete),
            words.chance_in_brief(chance, digits),
            chance.tours,
        )

    @property
    def board(self) -> BoardView:
        view = draw_board(self.run, Moment(self.position))
        view.arrow = None
        for move in self.moves:
            view.mark(move.square, f"{move.mark} labelled" if move.brief else move.mark)
        if self.run.closed and self.position.path:
            view.mark(self.run.start, "home")
        if self.scene.refused in self.position.calls.squares:
            view.mark(self.scene.refused, "visited")
        if self.hints and (mistake := self.hints.wrong_turn):
            view.mark(mistake.square, "mistake")
            for square in words.flaw_to_show(self.position, mistake)[1]:
                view.mark(square, "flaw")
        return view

    @property
    def labels(self) -> list[tuple[Point, PossibleMove]]:
        return [(centre(self.run.board, move.square), move) for move in self.moves if move.brief]

    @property
    def sentence(self) -> str:
        return words.sentence(self.position, self.hints)

    @property
    def advice(self) -> tuple[str, str, str] | None:
        """The hints' mark, their headline, and what explains it."""
        if not (hints := self.hints):
            return None
        return (
            MARKS[hints.here.exists],
            words.headline(hints),
            words.explanation(self.position, hints),
        )

"""What a problem must supply in order to be played."""

from typing import Protocol

from webapp.presenters.board import BoardView
from webapp.runs.run import Run
from webapp.search.position import Position


class Presenter(Protocol):
    panels: tuple[str, ...]  # that make sense for it. The first two are shown at first sight.

    def title(self, run: Run) -> str:
        """The run in a few words."""

    def verdict(self, end: Position) -> str:
        """How the search ended, in a word or two."""

    def sentence(self, position: Position) -> str:
        """What the step did, and why."""

    def board(self, position: Position, is_done: bool = True) -> BoardView:
        """The board after the step or, if that is not done yet, while it is being considered."""

    def stack_headings(self) -> tuple[str, str]:
        """What a call works on, and what it chooses."""

    def subjects(self, position: Position) -> list[object]:
        """What each call on the stack works on."""

    def choice_name(self, choice: int) -> str:
        """One choice, counted from 1, such as `move 3`."""

    def failure(self, choice: int, steps: str) -> str:
        """What a jump over a failed choice says."""

    def quiz_text(self, position: Position, key: str, rank: int | None = None) -> str:
        """A question of predict mode, or why an answer is wrong. The knight lists the keys."""

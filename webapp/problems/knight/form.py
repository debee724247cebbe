"""The knight's part of the form: the start, the order with its diagram, and the strategy."""

import re
from collections.abc import Mapping
from contextlib import suppress

from webapp.errors import InputError
from webapp.problems.diagram import MoveCell
from webapp.problems.knight.moves import MOVES, NAMED_ORDERS, POLISH_ORDER
from webapp.problems.knight.order_edits import TRANSFORMS, pick, put, shift
from webapp.problems.knight.order_text import read_order
from webapp.problems.knight.order_text.reading import OrderReading
from webapp.runs.fields import read_board, read_square, read_squares, tidy, write_squares
from webapp.runs.run import Run
from webapp.runs.run_form import RunForm
from webapp.runs.squares import Board, Square


def _reading_of(text: str) -> OrderReading | None:
    with suppress(InputError):
        return read_order(text)
    return None


class KnightForm(RunForm):
    template = "change/knight.html"
    names = ("board", "start", "order", "strategy", "blocked", "closed", "find")

    def __init__(self, run_type: type[Run], fields: Mapping[str, str]) -> None:
        # How many of the diagram's squares have been clicked. Typing another order ends the count.
        clicks = re.fullmatch("([1-8]) of ([1-8]{8})", fields.get("picked", ""))
        self.picked = int(clicks[1]) if clicks and clicks[2] == fields.get("order") else 0
        self.reading = _reading_of(fields.get("order", POLISH_ORDER))
        answer = self._answer(fields.get("axes"))
        if self.reading and answer:
            self.reading = self.reading._replace(order=answer)
        super().__init__(run_type, fields)
        if "order" in self.edited:
            self.reading = _reading_of(self.edited["order"])
        elif self.run and answer:
            self.run = self.run.but(order=answer)

    def _answer(self, chosen: str | None) -> str | None:
        """The reading chosen for a text that has two. The text itself stays as it was pasted."""
        question = self.reading.question if self.reading else None
        return (
            chosen if question and any(chosen == each.order for each in question.choices) else None
        )

    def _edit(self, button: str) -> dict[str, str]:
        if button.startswith("start "):
            return {"start": button.removeprefix("start ")}
        if button.startswith("block "):
            return self._toggle_block(button.removeprefix("block "))
        if clicked := re.fullmatch("pick ([1-8])", button):
            return self._pick(clicked[1])
        if button:
            self.picked = max(self.picked - 1, 0) if button == "unpick" else 0
        order = button if button in NAMED_ORDERS else self._rearranged(button)
        return {"order": order} if order else {}

    def _toggle_block(self, clicked: str) -> dict[str, str]:
        """Text that cannot be read stays as it is."""
        with suppress(InputError):
            if self.blocked is not None:
                return {"blocked": write_squares({*self.blocked} ^ {read_square(clicked, None)})}
        return {}

    def _pick(self, digit: str) -> dict[str, str]:
        if not self.can_pick:
            return {}
        order, self.picked = pick(self.order, self.picked, digit)
        return {"order": order}

    def _rearranged(self, button: str) -> str | None:
        """Text that cannot be read has no order to rearrange, and stays as it is."""
        if not self.reading:
            return None
        if button in TRANSFORMS:
            return TRANSFORMS[button](self.order)
        if dragged := re.fullmatch("put ([1-8]) ([0-7])", button):
            return put(self.order, dragged[1], int(dragged[2]))
        if nudged := re.fullmatch("shift ([1-8]) (-?1)", button):
            return shift(self.order, nudged[1], int(nudged[2]))
        return None

    @property
    def can_pick(self) -> bool:
        """A click replaces the text, so the text must be either understood or empty."""
        return bool(self.reading) or not self.typed["order"].strip()

    @property
    def order(self) -> str:
        """Without a reading, any order will do to lay out the diagram."""
        return self.reading.order if self.reading else POLISH_ORDER

    @property
    def board(self) -> Board | None:
        with suppress(InputError):
            return read_board(self.typed["board"])
        return None

    @property
    def start(self) -> Square | None:
        with suppress(InputError):
            return read_square(self.typed["start"], self.board)
        return None

    @property
    def blocked(self) -> tuple[Square, ...] | None:
        with suppress(InputError):
            return read_squares(self.typed["blocked"], None)
        return None

    @property
    def strategy(self) -> str:
        """One button is always chosen, even if a link names an unknown strategy."""
        return "plain" if "strategy" in self.errors else tidy(self.typed["strategy"])

    @property
    def cells(self) -> list[tuple[str, MoveCell]]:
        """Each move's digit and its square in the preview, in the order's sequence."""
        return [
            (
                digit,
                MoveCell(place + 1, MOVES[digit], "place" if place < self.picked else "remaining"),
            )
            for place, digit in enumerate(self.order)
        ]

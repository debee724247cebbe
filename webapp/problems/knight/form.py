"""The knight's part of the form: the start, the order with its diagram, and the strategy."""

import re
from collections.abc import Mapping
from contextlib import suppress

from webapp.errors import InputError
from webapp.language import _
from webapp.numbering import counting_from, current_base
from webapp.problems.diagram import MoveCell
from webapp.problems.knight.form_counting import (
    BUTTONS,
    COUNTED_FIELDS,
    as_written_by_form,
    counting_of,
    recounted,
)
from webapp.problems.knight.moves import MOVES, NAMED_ORDERS, POLISH_ORDER, shown_order
from webapp.problems.knight.order_edits import TRANSFORMS, pick, put, shift
from webapp.problems.knight.order_text import read_order
from webapp.problems.knight.order_text.reading import OrderReading
from webapp.problems.knight.run import STRATEGY_NAMES
from webapp.runs.fields import read_board, read_square, spelled_squares, tidy, write_squares
from webapp.runs.run import Run
from webapp.runs.run_form import RunForm
from webapp.runs.spellings import Lettered
from webapp.runs.squares import Board, Square


def _reading_of(text: str) -> OrderReading | None:
    with suppress(InputError):
        return read_order(text)
    return None


class KnightForm(RunForm):
    template = "change/knight.html"
    names = ("board", "start", "order", "strategy", "blocked", "closed", "find")

    def __init__(self, run_type: type[Run], fields: Mapping[str, str]) -> None:
        self.reading = _reading_of(fields.get("order", POLISH_ORDER))
        self.counting = counting_of(fields, bool(self.reading and self.reading.base == 0))
        fields = {**fields, **self.counting.rewritten}
        is_recounted = self.counting.base != current_base()
        with counting_from(self.counting.base):
            if is_recounted:  # A reading's sentences name orders.
                self.reading = _reading_of(fields.get("order", POLISH_ORDER))
            self._read(run_type, fields)
        self.edited = self.counting.rewritten | self.edited
        self.wrote = {
            name: self.edited.get(name, fields.get(f"wrote_{name}", "")) for name in COUNTED_FIELDS
        }

    def _read(self, run_type: type[Run], fields: Mapping[str, str]) -> None:
        # How many of the diagram's squares have been clicked. Typing another order ends the count.
        clicks = re.fullmatch("([1-8]) of ([1-8]{8})", fields.get("picked", ""))
        self.picked = (
            int(clicks[1]) if clicks and shown_order(clicks[2]) == fields.get("order") else 0
        )
        answer = self._answer(fields.get("axes"))
        if self.reading and answer:
            self.reading = self.reading._replace(order=answer)
        super().__init__(run_type, fields)
        if "order" in self.edited:
            self.reading = _reading_of(self.edited["order"])
        elif self.run and answer:
            self.run = self.run.but(order=answer)

    @classmethod
    def fields_of_link(cls, link: Mapping[str, str]) -> Mapping[str, str]:
        return as_written_by_form(link)

    def _base_of(self, _fields: Mapping[str, str]) -> int:
        return self.counting.base

    def _default_texts(self, run_type: type[Run]) -> dict[str, str]:
        texts = run_type.read({}).texts
        return texts | recounted(texts, 1, self.base)

    def _answer(self, chosen: str | None) -> str | None:
        """The reading chosen for a text that has two. The text itself stays as it was pasted."""
        question = self.reading.question if self.reading else None
        return (
            chosen if question and any(chosen == each.order for each in question.choices) else None
        )

    def _edit(self, button: str) -> dict[str, str]:
        if button.startswith("start "):
            clicked = {"start": button.removeprefix("start ")}
            return clicked | recounted(clicked, 1, self.base)
        if button.startswith("block "):
            return self._toggle_block(button.removeprefix("block "))
        if picked := re.fullmatch("pick ([1-8])", button):
            return self._pick(picked[1])
        if button and button not in BUTTONS:
            self.picked = max(self.picked - 1, 0) if button == "unpick" else 0
        order = button if button in NAMED_ORDERS else self._rearranged(button)
        return {"order": shown_order(order)} if order else {}

    def _toggle_block(self, clicked: str) -> dict[str, str]:
        """Text that cannot be read stays as it is."""
        with suppress(InputError):
            if self.blocked is not None:
                toggled = {*self.blocked} ^ {read_square(clicked, None)}
                return {"blocked": write_squares(toggled, self.base)}
        return {}

    def _pick(self, digit: str) -> dict[str, str]:
        if not self.can_pick:
            return {}
        order, self.picked = pick(self.order, self.picked, digit)
        return {"order": shown_order(order)}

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
            return read_square(self.typed["start"], self.board, self.base)
        return None

    @property
    def blocked(self) -> tuple[Square, ...] | None:
        """Even those beyond a board that has shrunk. Only a chess square needs the board."""
        with suppress(InputError):
            return tuple(
                each.square(self.board if isinstance(each, Lettered) else None, self.base)
                for each in spelled_squares(self.typed["blocked"])
            )
        return None

    @property
    def strategy(self) -> str:
        """One button is always chosen, even if a link names an unknown strategy."""
        return "plain" if "strategy" in self.errors else tidy(self.typed["strategy"])

    @property
    def options_in_force(self) -> list[str]:
        options = [
            ("strategy", self.strategy != "plain", _(STRATEGY_NAMES[self.strategy])),
            ("closed", self.says("closed", "on"), _("Closed tour")),
            ("find", self.says("find", "all"), _("Find all")),
            ("blocked", self.blocked != (), _("Blocked squares")),
        ]
        return [label for name, is_on, label in options if is_on and name in self.names]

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

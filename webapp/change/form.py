"""The form for a run, as it stands between two edits. What was typed is always kept."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from webapp.errors import InputError
from webapp.problems import PROBLEMS
from webapp.problems.diagram import MoveCell
from webapp.problems.knight.moves import MOVES, NAMED_ORDERS, POLISH_ORDER
from webapp.problems.knight.order_edits import TRANSFORMS, put
from webapp.problems.knight.order_text import read_order
from webapp.problems.knight.order_text.offsets import OrderReading
from webapp.runs.fields import read_board, read_square
from webapp.runs.form import FieldErrors
from webapp.runs.run import Run
from webapp.runs.squares import Board, Square


def _problem_in(fields: Mapping[str, str]) -> str:
    problem = fields.get("problem", "").strip().lower()
    return problem if problem in PROBLEMS else "knight"


@dataclass
class RunForm:
    typed: dict[str, str]
    picked: int = 0  # how many of the diagram's squares have been clicked in sequence
    run: Run | None = None
    errors: dict[str, str] = field(default_factory=dict)

    @classmethod
    def filled(cls, fields: Mapping[str, str]) -> "RunForm":
        """From a link or a submitted form, whose `edit` names the button that was pressed."""
        defaults = Run.read({"problem": _problem_in(fields)})
        typed = {
            name: fields.get(name) or str(getattr(defaults, name)) for name in Run.model_fields
        }
        picked = fields.get("picked", "")
        form = cls(typed, int(picked) if re.fullmatch("[0-7]", picked) else 0)
        form._edit(fields.get("edit", ""))
        try:
            form.run = Run.read(form.typed)
        except FieldErrors as failure:
            form.errors = failure.messages
        return form

    def _edit(self, edit: str) -> None:
        picked, self.picked = self.picked, 0
        if edit.startswith("start "):
            self.typed["start"] = edit.removeprefix("start ")
        elif edit in NAMED_ORDERS:
            self.typed["order"] = edit
        elif edit in TRANSFORMS:
            self.typed["order"] = TRANSFORMS[edit](self.order)
        elif moved := re.fullmatch("put ([1-8]) ([0-7])", edit):
            self.typed["order"] = put(self.order, moved[1], int(moved[2]))
        elif clicked := re.fullmatch("pick ([1-8])", edit):
            # A square that already has its number starts the sequence again from that number.
            place = min(picked, self.order.index(clicked[1]))
            self.typed["order"] = put(self.order, clicked[1], place)
            self.picked = (place + 1) % len(MOVES)

    @property
    def problem(self) -> str:
        return _problem_in(self.typed)

    @property
    def reading(self) -> OrderReading | None:
        with suppress(InputError):
            return read_order(self.typed["order"])
        return None

    @property
    def order(self) -> str:
        """What the editor works on, even while the text cannot be read."""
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
    def cells(self) -> list[tuple[str, MoveCell]]:
        """Each move's digit and its square in the preview, in the order's sequence."""
        return [
            (
                digit,
                MoveCell(place + 1, MOVES[digit], "place" if place < self.picked else "remaining"),
            )
            for place, digit in enumerate(self.order)
        ]

"""What the student says that their program was set to do. The rest is worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from webapp.language import _
from webapp.limits import LIMITS
from webapp.problems.knight.run import SQUARE_FIELDS, KnightRun
from webapp.runs.fields import spellings_in
from webapp.runs.form import FieldErrors, without_blanks
from webapp.runs.spellings import Lettered
from webapp.runs.squares import Board, Square

FIELDS = tuple(KnightRun.model_fields)


@dataclass(frozen=True)
class Given:
    run: KnightRun = field(default_factory=KnightRun)
    names: frozenset[str] = frozenset()  # the run's fields that were given

    @classmethod
    def read(cls, typed: Mapping[str, str]) -> Self:
        fields = without_blanks({name: typed.get(name, "") for name in FIELDS})
        for name in () if "board" in fields else SQUARE_FIELDS:
            if any(isinstance(each, Lettered) for each in spellings_in(fields, [name])):
                raise FieldErrors(
                    {name: _("A chess square needs the board’s size. Give that too.")}
                )
        # Without a board, a square may lie anywhere.
        return cls(KnightRun.read({"board": str(LIMITS.board_side)} | fields), frozenset(fields))

    @classmethod
    def of(cls, run: KnightRun) -> Self:
        return cls(run, frozenset(FIELDS))

    @property
    def board(self) -> Board | None:
        return self.run.board if "board" in self.names else None

    @property
    def start(self) -> Square | None:
        return self.run.start if "start" in self.names else None

    @property
    def order(self) -> str | None:
        return self.run.order if "order" in self.names else None

    def allows(self, strategy: str) -> bool:
        return "strategy" not in self.names or self.run.strategy == strategy

    def without(self, *names: str) -> "Given":
        return Given(self.run, self.names - set(names))

    def completed(self, board: Board, start: Square, **more: object) -> KnightRun:
        """Unlike `Run.but`, this reads no text, so it is quick enough for trying many."""
        blocked = tuple(square for square in self.run.blocked if board.holds(square))
        fields: dict[str, Any] = {name: getattr(self.run, name) for name in FIELDS}
        fields |= {"board": board, "start": start, "blocked": blocked} | more
        return KnightRun.model_construct(**fields)

"""What the student says that their program was set to do. The rest is worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from webapp.language import _
from webapp.limits import LIMITS
from webapp.problems.knight.run import SQUARE_FIELDS, KnightRun
from webapp.runs.fields import spellings_in
from webapp.runs.form import FieldErrors, Form, one_of, without_blanks
from webapp.runs.spellings import Lettered
from webapp.runs.squares import Board, Square

RUN_FIELDS = tuple(KnightRun.model_fields)
FIELDS = (*RUN_FIELDS, "counts_from", "prints_first")


class ProgramStyle(Form, frozen=True):
    counts_from: Annotated[str | None, one_of(("0", "1", "2"))] = None
    prints_first: Annotated[str | None, one_of(("row", "column"))] = None


@dataclass(frozen=True)
class Given:
    run: KnightRun = field(default_factory=KnightRun)
    names: frozenset[str] = frozenset()  # the run's fields that were given
    base: int | None = None  # from which the program counts rows and columns
    is_swapped: bool | None = None  # Does it print the column first?
    lowest_unprinted: int = -1  # A start that the log leaves out has no lower number.

    @classmethod
    def read(cls, typed: Mapping[str, str], typed_base: int = 1) -> Self:
        """`typed_base` is what the typed squares count from."""
        fields = without_blanks({name: typed.get(name, "") for name in RUN_FIELDS})
        for name in () if "board" in fields else SQUARE_FIELDS:
            if any(isinstance(each, Lettered) for each in spellings_in(fields, [name])):
                raise FieldErrors(
                    {name: _("A chess square needs the board’s size. Give that too.")}
                )
        # Without a board, a square may lie anywhere.
        run = KnightRun.read_as_typed({"board": str(LIMITS.board_side)} | fields, typed_base)
        style = ProgramStyle.read(typed)
        base = int(style.counts_from) if style.counts_from else None
        is_swapped = style.prints_first == "column" if style.prints_first else None
        return cls(run, frozenset(fields), base, is_swapped)

    @classmethod
    def of(cls, run: KnightRun) -> Self:
        return cls(run, frozenset(RUN_FIELDS))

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
        return replace(self, names=self.names - set(names))

    def completed(self, board: Board, start: Square, **more: object) -> KnightRun:
        """Unlike `Run.but`, this reads no text, so it is quick enough for trying many."""
        blocked = tuple(square for square in self.run.blocked if board.holds(square))
        fields: dict[str, Any] = {name: getattr(self.run, name) for name in RUN_FIELDS}
        fields |= {"board": board, "start": start, "blocked": blocked} | more
        return KnightRun.model_construct(**fields)

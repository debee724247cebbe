"""programs/integral.c, acted out: every step of a definite integral by recursive halving."""

from functools import lru_cache
from typing import Literal, NamedTuple

from webapp.limits import LIMITS
from webapp.program_stack.integral import Integral
from webapp.program_stack.layout import DOUBLE, SHORT, Field, Function, Pointer, Value
from webapp.program_stack.source import line_with

AREA = Function(
    "area",
    (Field("a", DOUBLE), Field("b", DOUBLE), Field("tol", DOUBLE), Field("depth", SHORT)),
    (Field("mid", DOUBLE),),
)
Kind = Literal["start", "call", "accept", "split", "return", "too-deep", "too-many", "end"]


class Piece(NamedTuple):
    """One call, and the part of the interval that it answers for."""

    start: float
    end: float
    tolerance: float
    depth: int
    return_line: int
    earlier: "Piece | None"  # the last call at this depth before it, whose bytes it reuses

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def values(self, has_middle: bool = True) -> dict[str, Value]:
        arguments = {"a": self.start, "b": self.end, "tol": self.tolerance, "depth": self.depth}
        variables = {"mid": self.middle} if has_middle else {}
        return {**arguments, "return": Pointer(self.return_line), **variables}


class Step(NamedTuple):
    kind: Kind
    line: int
    latest: tuple[Piece, ...]  # the latest call at each depth
    depth: int  # so many of those are open, and the rest are stale
    accepted: int
    total: float
    calls: int


class Halving:
    def __init__(self, integral: Integral) -> None:
        self.integral = integral
        self.steps: list[Step] = []
        self.accepted: list[Piece] = []
        self._latest: list[Piece] = []
        self._total, self._calls_made, self._calls_needed = 0.0, 0, 1
        self._note("start", "int main", 0)
        if self._area(integral.lower, integral.upper, integral.tolerance, 1, ", 1);"):
            self._note("end", "printf", 0)
        self.closed_form = integral.integrand.closed_form(integral.lower, integral.upper)
        self.error = abs(self._total - self.closed_form)

    @property
    def agrees(self) -> bool:
        return self.steps[-1].kind == "end" and self.error <= self.integral.tolerance

    def error_bound(self, piece: Piece) -> float:
        return self.integral.integrand.error_bound(*sorted((piece.start, piece.end)))

    def _area(self, start: float, end: float, tolerance: float, depth: int, caller: str) -> bool:
        """False if a limit stops the program."""
        earlier = self._latest[depth - 1] if depth <= len(self._latest) else None
        return_line = line_with(caller, self.integral.source)
        piece = Piece(start, end, tolerance, depth, return_line, earlier)
        self._latest[depth - 1 : depth] = [piece]
        self._calls_made += 1
        self._note("call", "void area", depth)
        if self.error_bound(piece) <= tolerance:
            self._accept(piece)
            return True
        self._calls_needed += 2
        if depth == LIMITS.integral_depth or self._calls_needed > LIMITS.integral_calls:
            self._note("too-deep" if depth == LIMITS.integral_depth else "too-many", "exit", depth)
            return False
        self._note("split", "if (error_bound", depth)
        for half, call in ((start, piece.middle), "area(a, mid"), ((piece.middle, end), "area(mid"):
            if not self._area(*half, tolerance / 2, depth + 1, call):
                return False
            self._note("return", call, depth)
        return True

    def _accept(self, piece: Piece) -> None:
        height = self.integral.integrand.value
        heights = height(piece.start) + 4 * height(piece.middle) + height(piece.end)
        self._total += (piece.end - piece.start) * heights / 6
        self.accepted.append(piece)
        self._note("accept", "sum +=", piece.depth)

    def _note(self, kind: Kind, code: str, depth: int) -> None:
        line, latest = line_with(code, self.integral.source), tuple(self._latest)
        self.steps.append(
            Step(kind, line, latest, depth, len(self.accepted), self._total, self._calls_made)
        )


halving_of = lru_cache(maxsize=32)(Halving)

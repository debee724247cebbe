"""The first example: three functions, seven points, and the table of the stack at each."""

from itertools import groupby
from typing import NamedTuple

from webapp.language import N_, _
from webapp.program_stack.calls import SOURCE, points
from webapp.program_stack.drawing import Span, c_rows, spans_of
from webapp.program_stack.layout import Convention

SENTENCES = (
    N_("The program has not begun, so the stack is empty and its top is at address {top}."),
    N_("main begins. Its variables x, y and z go on the stack, and the top rises to {top}."),
    N_(
        "main calls f1(x, z). The values of x and z are copied into t and u,"
        " and q has no value yet."
    ),
    N_("f1 returns, and the top falls to {top}. Nothing is wiped: its bytes are merely stale."),
    N_("main calls f2, whose k and p reuse bytes that f1 left behind. The top rises to {top}."),
    N_(
        "f2 calls f1(1, 2). Its t, u and q are new variables,"
        " at other addresses than the first time."
    ),
    N_("f1 returns to f2, which stores the result in p. The top falls to {top}."),
    N_("f2 returns, and main stores the result in z. All the bytes from {top} up are stale."),
)


class Owner(NamedTuple):
    name: str
    size: int
    is_stale: bool


class CallsView:
    filename = "calls.c"

    def __init__(self, convention: Convention) -> None:
        self.points = points(convention)
        self.heights = [point.stack.top for point in self.points]
        self.width = max(self.heights)

    def frame(self, step: int) -> dict[str, object]:
        line, stack = self.points[step]
        spans = spans_of(stack, marks_reuse=step > 0 and stack.top > self.heights[step - 1])
        return {
            "code": c_rows(SOURCE, line),
            "sentence": _(SENTENCES[step], top=stack.top),
            "stack": stack,
            "spans": spans,
            "owners": _owners(spans),
            "table": [spans_of(point.stack) for point in self.points[1 : step + 1]],
        }


def _owners(spans: list[Span]) -> list[Owner]:
    return [
        Owner(name, sum(len(span.contents) for span in group), is_stale)
        for (name, is_stale), group in groupby(
            spans, lambda span: (span.owner, span.state == "stale")
        )
    ]

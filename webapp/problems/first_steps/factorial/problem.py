"""Factorial's words, and its picture: products that wait to be finished."""

from typing import NamedTuple

from webapp.language import N_, _
from webapp.problems.first_steps.factorial.run import FactorialRun
from webapp.problems.first_steps.recursion import Recursion, as_text
from webapp.problems.first_steps.watching import Instant, Invocation

MOST_PRODUCTS = 6  # in the picture at once


class Product(NamedTuple):
    name: str
    factor: str | None  # None in the base case
    smaller: str  # the other factor, or the name of the call that will give it
    is_waiting: bool
    value: int | None
    is_running: bool


class Products(NamedTuple):
    rows: list[Product]
    room: int  # rows
    digits: int  # of the longest number that will be shown


class Factorial(Recursion):
    run_type = FactorialRun
    name = N_("Factorial")
    function = "factorial"
    shown_variables = ("n", "smaller")

    def label(self, call: Invocation) -> str:
        return _with_sign(call.arguments["n"])

    def sentence(self, instant: Instant) -> str:
        call, n = instant.call, instant.variables["n"]
        facts = {"call": self.written(call), "n": as_text(n), "value": call.value}
        if instant.kind == "overflow":
            return _(
                "With no base case, no call ever returns. The stack is full at {depth} calls"
                " here, and at about 1000 in Python.",
                depth=call.depth,
            )
        if instant.kind == "call" and call.is_base_case:
            return _("{call} begins. This is the base case: it needs no other call.", **facts)
        if instant.kind == "call":
            smaller = f"factorial({as_text(n - 1)})"
            return _(
                "{call} begins. Before it can multiply by {n}, it must wait for {smaller}.",
                smaller=smaller,
                **facts,
            )
        if call.is_base_case:
            return _("{call} returns {value} at once.", **facts)
        return _(
            "{call} gets {smaller} back, multiplies it by {n} and returns {value}.",
            smaller=instant.variables["smaller"],
            **facts,
        )

    def picture(self, instant: Instant) -> Products:
        first = max(instant.call.depth - MOST_PRODUCTS, 0)
        shown = self.calls_until(instant.step)[first : first + MOST_PRODUCTS]
        return Products(
            [_product(call, instant) for call in shown],
            min(len(self.calls), MOST_PRODUCTS),
            len(str(self.result or "")),
        )


def _product(call: Invocation, instant: Instant) -> Product:
    n = call.arguments["n"]
    # A value reaches its caller in the step after it is returned, as on the stack.
    given = next((made.value for made in call.made if made.has_returned(instant.step - 1)), None)
    return Product(
        _with_sign(n),
        None if call.is_base_case else as_text(n),
        str(given or _with_sign(n - 1)),
        given is None,
        call.value if call.has_returned(instant.step) else None,
        call is instant.call,
    )


def _with_sign(n: int) -> str:
    return f"({as_text(n)})!" if n < 0 else f"{n}!"

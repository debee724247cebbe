"""Fibonacci's words, and its picture: how often each number has been asked for."""

from collections import Counter
from typing import NamedTuple

from webapp.language import N_, _
from webapp.problems.first_steps.fibonacci.run import FibonacciRun
from webapp.problems.first_steps.recursion import Recursion
from webapp.problems.first_steps.watching import Instant


class CallCounts(NamedTuple):
    counts: dict[int, int]  # calls so far, by their n
    highest: int  # of the counts at the end
    running: int  # its n


class Fibonacci(Recursion):
    run_type = FibonacciRun
    name = N_("Fibonacci")
    function = "fib"
    shown_variables = ("n", "a", "b")
    marks_repeats = True

    def sentence(self, instant: Instant) -> str:
        call, n = instant.call, instant.variables["n"]
        facts = {"call": self.written(call), "value": call.value}
        if instant.kind == "return" and call.is_base_case:
            return _("{call} returns {value} at once.", **facts)
        if instant.kind == "return":
            return _(
                "{call} has both answers, and returns {a} + {b} = {value}.",
                **facts | instant.variables,
            )
        if call.is_base_case:
            return _("{call} begins. This is the base case: it needs no other call.", **facts)
        if self._counts(instant.step)[n] > 1:
            return _(
                "{call} begins again. Its answer was not kept, so all its work is repeated.",
                **facts,
            )
        facts |= {"first": f"fib({n - 1})", "second": f"fib({n - 2})"}
        return _("{call} begins. It needs {first} and then {second}.", **facts)

    def picture(self, instant: Instant) -> CallCounts:
        so_far, in_all = self._counts(instant.step), self._counts(len(self.instants))
        counts = {n: so_far[n] for n in sorted(in_all, reverse=True)}
        return CallCounts(counts, max(in_all.values()), instant.variables["n"])

    def _counts(self, step: int) -> Counter[int]:
        return Counter(call.arguments["n"] for call in self.calls_until(step))

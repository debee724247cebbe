"""Factorial's `n`, and whether it keeps its base case."""

from typing import Annotated

from webapp.limits import LIMITS
from webapp.problems.first_steps.run import SizedRun
from webapp.runs.form import one_of


class FactorialRun(SizedRun, frozen=True):
    problem = "factorial"
    most = LIMITS.factorial_n

    n: int = 4
    base_case: Annotated[str, one_of(("on", "off"))] = "on"

    @property
    def parameters(self) -> dict[str, str]:
        return super().parameters | ({"base_case": "off"} if self.base_case == "off" else {})

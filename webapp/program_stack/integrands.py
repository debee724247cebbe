"""The functions that can be integrated.

Comparing two estimates of a piece can be fooled, by a whole period or a narrow peak that falls
between the samples. So each function brings a proved bound instead: on a piece of some width,
Simpson's rule is wrong by at most width^5 / 2880 times the largest fourth derivative there.
"""

import math
from collections.abc import Callable
from decimal import Decimal, localcontext
from typing import NamedTuple

from webapp.limits import LIMITS


class Integrand(NamedTuple):
    formula: str
    in_c: str
    antiderivative_formula: str
    value: Callable[[float], float]
    antiderivative: Callable[[Decimal], Decimal]
    error_bound: Callable[[float, float], float]  # between a low and a high end
    usual_limits: tuple[str, str]
    least: float = -LIMITS.integral_reach
    most: float = LIMITS.integral_reach

    def closed_form(self, lower: float, upper: float) -> float:
        # Two large values can differ by little, and floats would lose the difference.
        with localcontext(prec=80):
            return float(self.antiderivative(Decimal(upper)) - self.antiderivative(Decimal(lower)))


def _simpson(low: float, high: float, fourth_derivative: float) -> float:
    return (high - low) ** 5 / 2880 * fourth_derivative


def _peak_bound(low: float, high: float) -> float:
    nearest = max(low, -high, 0)  # to the summit
    return _simpson(low, high, 240_000 / (1 + 100 * nearest**2) ** 2.5)


def _root_bound(low: float, high: float) -> float:
    # The derivative has no bound at 0. There the error is 0.0286 width^1.5; elsewhere it is less.
    at_zero: float = 0.029 * (high - low) ** 1.5
    if low <= (high - low) / 10:
        return at_zero
    return 15 / 16 / 2880 * ((high - low) / low) ** 5 * low * math.sqrt(low)


INTEGRANDS = {
    "peak": Integrand(
        "1 / (1 + 100x²)",
        "1 / (1 + 100*x*x)",
        "arctan(10x) / 10",
        lambda x: 1 / (1 + 100 * x * x),
        lambda x: Decimal(math.atan(10 * x)) / 10,
        _peak_bound,
        ("-0.5", "1"),
    ),
    "sine": Integrand(
        "sin x",
        "sin(x)",
        "−cos x",
        math.sin,
        lambda x: Decimal(-math.cos(x)),
        lambda low, high: _simpson(low, high, 1),
        ("0", "pi"),
    ),
    "power": Integrand(
        "x⁴",
        "x*x*x*x",
        "x⁵ / 5",
        lambda x: x * x * x * x,
        lambda x: x**5 / 5,
        lambda low, high: _simpson(low, high, 24),
        ("0", "2"),
    ),
    "root": Integrand(
        "√x",
        "sqrt(x)",
        "2x√x / 3",
        math.sqrt,
        lambda x: 2 * x * x.sqrt() / 3,
        _root_bound,
        ("0", "1"),
        least=0,
    ),
    "exp": Integrand(
        "exp x",
        "exp(x)",
        "exp x",
        math.exp,
        Decimal.exp,
        lambda low, high: _simpson(low, high, math.exp(high)),
        ("0", "4"),
        most=LIMITS.integral_exponent,
    ),
    "log": Integrand(
        "ln x",
        "log(x)",
        "x ln x − x",
        math.log,
        lambda x: x * x.ln() - x,
        lambda low, high: _simpson(low, high, 6 / low**4),
        ("0.1", "4"),
        least=LIMITS.integral_finest,
    ),
}

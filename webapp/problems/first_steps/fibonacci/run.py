"""Which Fibonacci number is wanted."""

from webapp.limits import LIMITS
from webapp.problems.first_steps.run import SizedRun


class FibonacciRun(SizedRun, frozen=True):
    problem = "fibonacci"
    most = LIMITS.fibonacci_n

    n: int = 5

"""How many discs there are."""

from webapp.limits import LIMITS
from webapp.problems.first_steps.run import SizedRun


class HanoiRun(SizedRun, frozen=True):
    problem = "hanoi"
    least, most = 1, LIMITS.hanoi_n

    n: int = 3

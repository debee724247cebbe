"""How many letters there are."""

from webapp.limits import LIMITS
from webapp.problems.first_steps.run import SizedRun


class PermutationsRun(SizedRun, frozen=True):
    problem = "permutations"
    least, most = 1, LIMITS.permutations_n

    n: int = 3

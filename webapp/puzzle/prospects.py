"""Whether a path can still become a tour, and if not, which of its moves is to blame."""

from functools import lru_cache
from typing import NamedTuple

from webapp.counting import Work
from webapp.problems.knight.forecast.mistake import Mistake, examine
from webapp.problems.knight.forecast.proofs import proof_without_search
from webapp.problems.knight.forecast.scouting import WITNESS_WORK, scout
from webapp.problems.knight.rules.pruning import Flaw
from webapp.problems.knight.run import KnightRun
from webapp.problems.knight.space import KnightSpace
from webapp.search.calls import calls_along

# How much work, and whether by Warnsdorff's rule. Where one order is lost, the other seldom is.
ATTEMPTS = ((WITNESS_WORK, True), (WITNESS_WORK, False), (4 * WITNESS_WORK, True))


class Prospects(NamedTuple):
    exists: bool | None  # None if unknown, here and below
    onward: dict[int, bool | None]  # after each possible move, by its rank


@lru_cache(maxsize=16_384)
def tour_follows(run: KnightRun, path: bytes) -> bool | None:
    """Does some tour begin with this path? None if the scout gives up."""
    if proof_without_search(run) or examine(run, path)[1] is not Flaw.NONE:
        return False
    answers = (scout(KnightSpace(run), work, path, guided).exists for work, guided in ATTEMPTS)
    return next((exists for exists in answers if exists is not None), None)


def look_ahead(run: KnightRun, path: bytes) -> Work[Prospects]:
    exists, onward = tour_follows(run, path), {}
    ranks = calls_along(KnightSpace(run), path).open_ranks(len(path))
    for rank in ranks:
        yield ranks.index(rank) / len(ranks)
        onward[rank] = False if exists is False else tour_follows(run, path + bytes([rank]))
    if exists is None and True in onward.values():
        exists = True
    elif exists is None and None not in onward.values():
        exists = False
    return Prospects(exists, onward)


def first_wrong_turn(run: KnightRun, doomed: bytes) -> Work[Mistake]:
    """Once a path is spoilt it stays so, and so the move that spoilt it is found by halving."""
    hopeful, spoilt, is_first = -1, len(doomed), True
    while spoilt - hopeful > 1:
        yield 0
        middle = (hopeful + spoilt) // 2
        if (exists := tour_follows(run, doomed[:middle])) is False:
            spoilt = middle
        else:
            hopeful, is_first = middle, exists is True
    square, flaw, flaw_squares = examine(run, doomed[:spoilt])
    return Mistake(KnightSpace(run), doomed[:spoilt], square, is_first, flaw, flaw_squares)

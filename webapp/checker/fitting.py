"""Which right search a log fits best, and how far. A doubt is settled in the student's favour."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from webapp.checker.conventions import LogConvention
from webapp.checker.given import Given
from webapp.checker.orders import DIGITS
from webapp.checker.reading.log import Log
from webapp.checker.walk import SKIPS_KEPT, Breach, LogWalk, MarkFault, links_of
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.forecast.mistake import examine
from webapp.problems.knight.moves import POLISH_ORDER
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Move, Square

# Conventions are tried on ever more of the log, and only so many of the best are kept each time.
HEATS = ((40, 60), (400, 12), (4000, 3))
# A program that has kept to one order for so many marks is meant to.
MARKS_THAT_SHOW_AN_ORDER = 40
# A program that prunes does so in at least this share of its retreats. Less is a slip.
PRUNING_SHARE = 0.2
NEVER = 10**9


@dataclass(frozen=True, eq=False)
class Fit:
    convention: LogConvention
    given: Given
    marks: list[Mark]

    @cached_property
    def walk(self) -> LogWalk:
        return self.walk_to(len(self.marks))

    def walk_to(self, end: int) -> LogWalk:
        links = links_of(self.convention.notation.board, self.given.run.blocked)
        return LogWalk(links, self.marks[:end], self.given.order)

    @cached_property
    def run(self) -> KnightRun:
        strategy = "warnsdorff" if self.way == "warnsdorff" else self.given.run.strategy
        board, start = self.convention.notation.board, self.convention.start
        return self.given.completed(
            board, start, order=self.walk.precedence.order(), strategy=strategy
        )

    @cached_property
    def breaches(self) -> dict[str, Breach | None]:
        """For each way of choosing the next move: the first mark that does not fit it."""
        walk = self.walk
        skip = Breach(walk.skips[0].at, MarkFault.SKIPPED) if walk.skips else None
        return {
            "plain": earliest(walk.nonsense, skip, walk.out_of_order),
            "warnsdorff": earliest(walk.nonsense, skip, walk.not_fewest),
            "any": earliest(walk.nonsense, skip),
        }

    @cached_property
    def way(self) -> str:
        """A looser way must explain clearly more of the log than a stricter one."""
        given, reached = self.given, {way: _at(each) for way, each in self.breaches.items()}
        if not given.allows("plain"):
            return "warnsdorff" if given.allows("warnsdorff") else "plain"
        way = "plain"
        if given.allows("warnsdorff") and reached["warnsdorff"] > 2 * reached[way] + 4:
            way = "warnsdorff"
        is_free = not given.names & {"order", "strategy"}
        is_habit = way == "plain" and reached[way] >= MARKS_THAT_SHOW_AN_ORDER
        return "any" if is_free and not is_habit and reached["any"] > 2 * reached[way] + 4 else way

    @property
    def breach(self) -> Breach | None:
        return self.breaches[self.way]

    @property
    def merit(self) -> tuple[int, bool, int]:
        """A program that prunes skips moves, so its log goes by how far it makes sense."""
        walk = self.walk
        reached = _at(walk.nonsense) - 1 if self.may_prune else _at(self.breach)
        plainly = _at(self.breaches["plain"])
        return self._in_entries(reached), self.way != "any", self._in_entries(plainly)

    def _in_entries(self, at: int) -> int:
        """A start that the log leaves out is a mark, but explains none of it."""
        return at - (at < NEVER and not self.convention.has_start)

    @property
    def may_prune(self) -> bool:
        walk = self.walk
        if not walk.skips or walk.nonsense or not self.given.allows("pruned"):
            return False
        return "strategy" in self.given.names or (
            walk.skipping_retreats >= PRUNING_SHARE * walk.retreats
        )

    def are_hopeless(self, paths: Iterable[list[Square]]) -> bool:
        """Is there a simple proof, for each of the first few, that no tour begins so?"""
        board, sample = self.convention.notation.board, list(islice(paths, SKIPS_KEPT))
        for path in sample:
            run = self.given.completed(board, path[0], order=POLISH_ORDER, strategy="plain")
            moves = (Move(to.row - at.row, to.column - at.column) for at, to in pairwise(path))
            ranks = bytes(POLISH_ORDER.index(DIGITS[move]) for move in moves)
            if not (examine(run, ranks)[1] or examine(run, ranks[:-1])[1]):
                return False
        return True


def best_fit(log: Log, candidates: list[LogConvention], given: Given) -> Fit:
    """Of equals, the earliest candidate."""
    for length, kept in HEATS:
        fits = [Fit(each, given, each.marks(log.entries[:length])) for each in candidates]
        fits.sort(key=lambda fit: fit.merit, reverse=True)
        if len(log.entries) <= length:
            return fits[0]
        best = {
            fit.convention for fit in fits[:kept] if fit.merit[0] >= min(fits[0].merit[0], length)
        }
        candidates = [each for each in candidates if each in best]
    fits = []
    for each in candidates:
        fits.append(Fit(each, given, each.marks(log.entries)))
        if not fits[-1].breach:
            break
    return max(fits, key=lambda fit: fit.merit)


def earliest(*breaches: Breach | None) -> Breach | None:
    return min(filter(None, breaches), key=_at, default=None)


def _at(breach: Breach | None) -> int:
    return breach.at if breach else NEVER

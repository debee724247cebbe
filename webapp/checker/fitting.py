"""Which right search a log fits best, and how far. A doubt is settled in the student's favour."""

from dataclasses import dataclass
from functools import cached_property

from webapp.checker.conventions import LogConvention, is_corner
from webapp.checker.given import Given
from webapp.checker.links import links_of
from webapp.checker.reading.log import Log
from webapp.checker.walk import PROOFS_ASKED, Breach, LogWalk
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.run import KnightRun

# Conventions are tried on ever more of the log, and only so many of the best are kept each time.
HEATS = ((40, 60), (400, 12), (4000, 3))
# A program that has kept to one order for so many marks is meant to.
MARKS_THAT_SHOW_AN_ORDER = 40
# A program that prunes skips at least so many moves for each retreat. Fewer may be a slip.
PRUNING_SHARE = 0.2
SKIPS_THAT_SHOW_A_BLIND_SPOT = 10
NEVER = 10**9


@dataclass(frozen=True, eq=False)
class Fit:
    convention: LogConvention
    given: Given
    marks: list[Mark]
    prunes: bool = False  # Is the program allowed to skip hopeless moves?

    @cached_property
    def walk(self) -> LogWalk:
        return self._new_walk(len(self.marks))

    def walk_to(self, end: int) -> LogWalk:
        """A long log is not followed again if the first walk has stopped just there."""
        has_stopped_there = end == min(_at(self.walk.nonsense), len(self.marks))
        return self.walk if has_stopped_there else self._new_walk(end)

    def _new_walk(self, end: int) -> LogWalk:
        links = links_of(self.convention.notation.board, self.given.run.blocked)
        return LogWalk(
            links, self.marks[:end], self.given.order, self.prunes, self.given.run.closed
        )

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
        walk, skip = self.walk, self.walk.skipped
        return {
            "plain": earliest(walk.nonsense, skip, walk.out_of_order),
            "warnsdorff": earliest(walk.nonsense, skip, walk.not_fewest),
            "any": earliest(walk.nonsense, skip),
        }

    @cached_property
    def way(self) -> str:
        """A looser way must explain clearly more of the log than a stricter one."""
        given = self.given.without("strategy") if self.prunes else self.given
        reached = {way: _at(each) for way, each in self.breaches.items()}
        if not given.allows("plain"):
            return "warnsdorff" if given.allows("warnsdorff") else "plain"
        way = "plain"
        if given.allows("warnsdorff") and is_clearly_further(reached["warnsdorff"], reached[way]):
            way = "warnsdorff"
        is_free = not given.names & {"order", "strategy"}
        is_habit = way == "plain" and reached[way] >= MARKS_THAT_SHOW_AN_ORDER
        is_any = is_free and not is_habit and is_clearly_further(reached["any"], reached[way])
        return "any" if is_any and not self._is_disordered_by_its_start() else way

    def _is_disordered_by_its_start(self) -> bool:
        """If only the move from a guessed start breaks the order, then the guess is wrong."""
        if (
            self.convention.has_start
            or self.given.start
            or len(self.marks) < MARKS_THAT_SHOW_AN_ORDER
        ):
            return False
        return not self._walk_below_its_start().out_of_order

    @property
    def is_right_below_its_start(self) -> bool:
        walk = self._walk_below_its_start()
        return not earliest(walk.nonsense, walk.skipped, walk.out_of_order)

    def _walk_below_its_start(self) -> LogWalk:
        """Each move from the start is followed as a search of its own."""
        board, start = self.convention.notation.board, self.convention.start
        later = [(number - 1, row, column) for number, row, column in self.marks[1:]]
        return LogWalk(links_of(board, (*self.given.run.blocked, start)), later, self.given.order)

    @property
    def breach(self) -> Breach | None:
        return self.breaches[self.way]

    @property
    def merit(self) -> tuple[int, bool, int, int]:
        reached, plainly = _at(self.breach), _at(self.breaches["plain"])
        excuses = len(self.walk.pruned)
        return self._in_entries(reached), self.way != "any", self._in_entries(plainly), -excuses

    def _in_entries(self, at: int) -> int:
        """A start that the log leaves out is a mark, but explains none of it."""
        return at - (at < NEVER and not self.convention.has_start)

    @property
    def has_likely_start(self) -> bool:
        """Is it given, or in a corner?"""
        return bool(self.given.start) or is_corner(self.run.board, self.convention.start)

    @property
    def prunes_often(self) -> bool:
        return len(self.walk.pruned) >= min(PRUNING_SHARE * self.walk.retreats, PROOFS_ASKED)

    @property
    def enters_what_it_skips(self) -> bool:
        """If it never does, it may take those squares for marked ones."""
        entered = {mark[1:] for mark in set(self.marks)}
        return any(each.target in entered for each in self.walk.pruned)

    @property
    def skips_one_move(self) -> bool:
        """As a program does whose table lacks that move."""
        return len({each.digit for each in self.walk.pruned}) == 1

    @property
    def has_a_blind_spot(self) -> bool:
        """Does it skip only one move, or only rows and columns that it never enters?"""
        pruned = self.walk.pruned
        if len(pruned) < SKIPS_THAT_SHOW_A_BLIND_SPOT:
            return False
        _numbers, rows, columns = map(set, zip(*set(self.marks[1:]), strict=True))
        return self.skips_one_move or not any(
            each.target.row in rows and each.target.column in columns for each in pruned
        )


def best_fit(log: Log, candidates: list[LogConvention], given: Given, prunes: bool = False) -> Fit:
    """Of equals, the earliest candidate."""
    for length, kept in HEATS:
        fits = [Fit(each, given, each.marks(log.entries[:length]), prunes) for each in candidates]
        fits.sort(key=lambda fit: fit.merit, reverse=True)
        if len(log.entries) <= length:
            return fits[0]
        best = {
            fit.convention for fit in fits[:kept] if fit.merit[0] >= min(fits[0].merit[0], length)
        }
        candidates = [each for each in candidates if each in best]
    fits = []
    for each in candidates:
        fits.append(Fit(each, given, each.marks(log.entries), prunes))
        if not fits[-1].breach:
            break
    return max(fits, key=lambda fit: fit.merit)


def is_clearly_further(at: int, than: int) -> bool:
    return at > 2 * than + 4


def earliest(*breaches: Breach | None) -> Breach | None:
    return min(filter(None, breaches), key=_at, default=None)


def _at(breach: Breach | None) -> int:
    return breach.at if breach else NEVER

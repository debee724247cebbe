"""Where a log first leaves every right search, and which bugs would print it. No words yet."""

from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, zip_longest

from webapp.checker import words
from webapp.checker.attempt import attempt_on
from webapp.checker.conventions import LogConvention, conventions
from webapp.checker.crashes import may_be_a_bad_index
from webapp.checker.fitting import Fit, best_fit, earliest, is_clearly_further
from webapp.checker.given import Given
from webapp.checker.pictures import path_after
from webapp.checker.reading import Printout
from webapp.checker.reading.log import Log
from webapp.checker.sizes import furthest_of
from webapp.checker.starts import from_its_corner, from_square_zero, possible, weighed_against_habit
from webapp.checker.suspects import Inquiry
from webapp.checker.trials import Suspect
from webapp.checker.verdict import LogParting
from webapp.checker.walk import Breach, MarkFault
from webapp.limits import LIMITS
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Board

# A bug shows within so many marks, or else not until the board is all but full.
MARKS_THAT_SHOW_A_BUG = 3000
MARKS_AFTER_THE_BREACH = 300  # that a bug must print too
MARKS_BEYOND_CHANCE = 50  # No program that prunes follows a bug so far past the breach.


class Diagnosis:
    def __init__(self, log: Log, printout: Printout, given: Given) -> None:
        self.log, self.printout, self.given = log, printout, given
        self.candidates = conventions(log, given)
        if not self.candidates:
            raise words.too_large_a_board()
        self.usual = [each for each in self.candidates if each.is_usual(given, log.entries[0])]
        self.possible = possible(log, self.usual)
        likely = (not given.start and self.possible) or self.usual or self.candidates
        best = best_fit(log, likely, given, given.run.strategy == "pruned")
        self.fit = weighed_against_habit(best, log, self.possible)
        self.breach: Breach | None = None
        self.suspects: list[Suspect] = []  # those that explain the breach
        self.may_prune = False  # The breach is none if the program is meant to skip hopeless moves.
        if not self._blame_a_bug():
            self.breach = earliest(self._goes_on(self.fit), self.fit.breach)
        if self.breach and "strategy" not in given.names:
            self._allow_for_pruning(self.breach)

    @property
    def way(self) -> str:
        """How the program chooses its next move."""
        return "pruned" if self.fit.prunes else "plain" if self.suspects else self.fit.way

    @cached_property
    def lists_all(self) -> bool:
        """Does the program print one tour after another, or end with their number?"""
        printout, full = self.printout, self.fit.walk.full_boards
        if "find" in self.given.names or printout.closing.no_tour_line:
            return self.given.run.finds_all
        tours = (each for each in printout.boards if not attempt_on(each, self.given).defect)
        counts = {len(full), sum(each.is_closed for each in full)}
        is_counted = self.fit.walk.is_exhausted and bool(
            counts & printout.closing.last_numbers - {0}
        )
        return is_counted or len(list(islice(tours, 2))) > 1

    @property
    def explained(self) -> int:
        """So many of the log's entries are right, or are a known bug's doing."""
        if self.suspects or not self.breach:
            return len(self.log.entries)
        return self.breach.at - (not self.fit.convention.has_start)

    def line_of(self, at: int) -> int:
        """Where the mark with this index stands in the text."""
        return self.log.lines[max(at - (not self.fit.convention.has_start), 0)]

    def suspects_at(self, at: int) -> list[Suspect]:
        """`at` is the mark at which the log leaves the right search, or stops."""
        fit, most = self.fit, at + MARKS_AFTER_THE_BREACH
        if at <= MARKS_THAT_SHOW_A_BUG:
            crash = self.printout.closing.crash
            has_bad_index = at == len(fit.marks) and may_be_a_bad_index(crash or "")
            return Inquiry(self.log, self.given, most).suspects(self._rivals(), has_bad_index)
        if fit.marks[at - 1][0] < len(fit.walk.links.squares) - 1:
            return []
        readings = [*from_square_zero(fit, self.log, self.usual), fit.convention]
        return Inquiry(self.log, self.given, most, fit.run.order).suspects(readings)

    def parting(self, at: int, run: KnightRun, is_over: bool = False) -> LogParting:
        """`is_over` says that a right search has ended before this mark."""
        fit, first = self.fit, max(at - LIMITS.check_steps, 1)
        walk, right = fit.walk_to(at), list[Mark]()
        onward = () if is_over else walk.onward_marks(run.order, run.strategy == "warnsdorff")
        for mark in islice(onward, LIMITS.check_steps):
            right.append(mark)
            if mark[0] == len(walk.links.squares) and not (fit.run.closed or fit.run.finds_all):
                break
        yours = fit.marks[at : at + LIMITS.check_steps]
        return LogParting(path_after(fit.marks[:first]), fit.marks[first:at], yours, right)

    def _blame_a_bug(self) -> bool:
        """Looser rules may excuse what is in truth a bug, so the bugs are asked first."""
        fit = self.fit
        if fit.prunes or not (fit.breach or fit.way == "any" or self._goes_on(fit)):
            return False
        breach = self._plain_breach(fit)
        suspects = self.suspects_at(breach.at) if breach else []
        if not suspects:
            return False
        if (convention := suspects[0].convention) != fit.convention:
            fit = Fit(convention, self.given, convention.marks(self.log.entries))
        if breach := self._plain_breach(fit):
            self.fit, self.breach, self.suspects = fit, breach, suspects
        return bool(breach)

    def _allow_for_pruning(self, breach: Breach) -> None:
        """Pruning clears a program if nothing else explains its skips. Otherwise we must ask."""
        is_beyond_chance = len(self.fit.marks) - breach.at > MARKS_BEYOND_CHANCE
        if self.suspects and (is_beyond_chance or breach.fault is MarkFault.OFF_BOARD):
            return
        fit = self._pruning_fit(breach)
        if not fit or fit.has_a_blind_spot:
            return
        # One bug is likelier than both pruning and an unusual start.
        is_far_fetched = self.fit.has_likely_start and not fit.has_likely_start
        if is_far_fetched and (self.suspects or fit.breach):
            return
        says_no_tour = self.printout.closing.no_tour_line
        is_proved = self.given.start and says_no_tour and not fit.walk.has_hope
        is_deliberate = fit.has_likely_start and fit.enters_what_it_skips
        is_plain_to_see = fit.prunes_often and (fit.breach or is_proved or is_deliberate)
        if self.suspects or not is_plain_to_see:
            has_given_up = says_no_tour and fit.walk.has_hope
            self.may_prune = not (fit.breach or self._goes_on(fit) or has_given_up)
        elif not fit.breach or (
            is_clearly_further(fit.breach.at, breach.at) and not fit.skips_one_move
        ):
            self.fit, self.breach = fit, earliest(self._goes_on(fit), fit.breach)

    def _pruning_fit(self, breach: Breach) -> Fit | None:
        """Late in a log, the way in which it counts is beyond doubt."""
        if breach.fault is MarkFault.GOES_ON:
            return None
        if breach.at <= MARKS_THAT_SHOW_A_BUG:
            best = best_fit(self.log, self._rivals(), self.given, prunes=True)
            return from_its_corner(best, self.log, self.possible)
        return None if breach == self.fit.walk.nonsense else replace(self.fit, prunes=True)

    def _plain_breach(self, fit: Fit) -> Breach | None:
        return earliest(self._goes_on(fit), fit.breaches["plain"])

    def _goes_on(self, fit: Fit) -> Breach | None:
        """The mark after the tour at which the search should have ended."""
        full, last = fit.walk.full_boards, len(fit.marks) - 1
        if not full or self.lists_all:
            return None
        wants_closed = self.given.run.closed or (
            "closed" not in self.given.names and full[-1] == (last, True)
        )
        end = next((each for each in full if each.is_closed or not wants_closed), None)
        return Breach(end.at + 1, MarkFault.GOES_ON) if end and end.at < last else None

    def _rivals(self) -> list[LogConvention]:
        """A bug may need another board than fits best: one whose last row it never enters."""
        best, pairs = self.fit.convention, self.log.pairs
        # Too loose an edge test goes one row or column beyond a given board.
        furthest = [each - bool(self.given.board) for each in furthest_of(pairs)]
        rivals = [each for each in self.usual if each.notation.reaches(*furthest)]
        in_turn = zip_longest(
            (each for each in rivals if each.has_start),
            (each for each in rivals if not each.has_start),
        )
        ranked = [
            *from_square_zero(self.fit, self.log, rivals),
            best,
            *self._one_line_less(furthest_of(pairs)),
        ]
        found = list(dict.fromkeys([*ranked, *filter(None, chain.from_iterable(in_turn))]))
        # A given board leaves so few that all are tried, and the row most likely comes first.
        return sorted(found, key=lambda each: bool(self.given.board) and each.notation.is_swapped)

    def _one_line_less(self, furthest: tuple[int, int]) -> list[LogConvention]:
        """In C, too loose an edge test makes a square board look a row or column larger."""
        best = self.fit.convention
        side = max(furthest) - best.notation.base
        square = best._replace(notation=best.notation._replace(board=Board(side, side)))
        return [square] if square in self.usual else []

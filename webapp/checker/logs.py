"""Judging a log: its first line that no right search would print, and the bugs that would."""

from dataclasses import replace
from functools import cached_property
from itertools import islice

from webapp.checker import words
from webapp.checker.conventions import conventions
from webapp.checker.fitting import Fit, best_fit
from webapp.checker.given import Given
from webapp.checker.pictures import path_after, picture_after
from webapp.checker.reading import Printout
from webapp.checker.reading.log import HIGHEST_FIRST_NUMBER, Log
from webapp.checker.slowness import guessed_order_sentence
from webapp.checker.suspects import Suspect, find_suspects, unlikeliness
from webapp.checker.tours import Attempt, attempt_on, judge_boards
from webapp.checker.verdict import Parting, Verdict
from webapp.checker.walk import Breach, Fault
from webapp.errors import InputError
from webapp.language import _, format_number, ngettext
from webapp.limits import LIMITS
from webapp.numbering import counting_from
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Square

# A bug shows within so many marks, or else not until the board is all but full.
MARKS_THAT_SHOW_A_BUG = 3000
MARKS_AFTER_THE_BREACH = 300  # that a bug must print too


def judge_log(log: Log, printout: Printout, given: Given) -> Verdict:
    if log.entries[0][0] > HIGHEST_FIRST_NUMBER:
        raise InputError(
            _(
                "The log’s beginning is missing: its first number is {number}. A console keeps"
                " only its last lines, so send the output to a file, and upload that.",
                number=log.entries[0][0],
            )
        )
    return Examination(log, printout, given).verdict()


class Examination:
    def __init__(self, log: Log, printout: Printout, given: Given) -> None:
        self.log, self.printout, self.given = log, printout, given
        self.candidates = conventions(log, given)
        if not self.candidates:
            raise words.too_large_a_board()
        self.fit = best_fit(log, self.candidates, given)
        self.is_pruned = False

    def verdict(self) -> Verdict:
        fit, suspects = self.fit, []
        breach = fit.breach
        if breach or fit.way == "any" or self._goes_on():
            # Looser rules may excuse what is in truth a bug, so the bugs are asked first.
            strict = fit.breaches["plain"] or self._goes_on()
            suspects = self._suspects(strict.at) if strict else []
        if suspects and (breach := self._blame(suspects[0])):
            fit = self.fit
        elif fit.may_prune and fit.are_hopeless(skip.path for skip in fit.walk.skips):
            self.is_pruned, breach, suspects = True, self._goes_on(), []
        else:
            breach = min(
                filter(None, [fit.breach, self._goes_on()]), default=None, key=lambda each: each.at
            )
        base = min(fit.convention.notation.base, 1)
        with counting_from(base):
            verdict = self._wrong(breach, suspects) if breach else self._right()
            return replace(
                verdict,
                inferred=self._inferred(verdict),
                base=base,
                first_number=fit.convention.first_number,
            )

    def _blame(self, suspect: Suspect) -> Breach | None:
        """Read the log as the bug has it, unless it is then a right log."""
        fit, before = self.fit, self.fit
        if suspect.convention != fit.convention:
            self.fit = fit = Fit(
                suspect.convention, self.given, suspect.convention.marks(self.log.entries)
            )
        breaches = filter(None, [fit.breaches["plain"], self._goes_on()])
        if not (breach := min(breaches, default=None, key=lambda each: each.at)):
            self.fit = before
        return breach

    def _suspects(self, at: int) -> list[Suspect]:
        """`at` is the mark at which the log leaves the right search, or stops."""
        fit, most = self.fit, MARKS_THAT_SHOW_A_BUG
        # A bug may need another board than fits best: one that never enters the last row, for one.
        holding = [each for each in self.candidates if each.has_start == fit.convention.has_start]
        holding.sort(key=lambda each: each.start != fit.convention.start and not each.has_start)
        candidates = list(dict.fromkeys([fit.convention, *holding[:10], *self.candidates]))
        is_nearly_full = fit.marks[at - 1][0] >= len(fit.walk.links.squares) - 1
        if at > most and not is_nearly_full:
            return []
        early = find_suspects(self.log, candidates, self.given, most + MARKS_AFTER_THE_BREACH)
        if at <= most:
            return early
        confirmed = (
            each.confirmed(self.log, self.given, at + MARKS_AFTER_THE_BREACH) for each in early
        )
        return sorted(filter(None, confirmed), key=unlikeliness)

    def _goes_on(self) -> Breach | None:
        """The mark after the tour at which the search should have ended."""
        walk, run, last = self.fit.walk, self.given.run, len(self.fit.marks) - 1
        if not walk.full_boards or run.finds_all or self._lists_all:
            return None
        wants_closed = run.closed or (
            "closed" not in self.given.names and walk.full_boards[-1] == (last, True)
        )
        end = next((each for each in walk.full_boards if each.is_closed or not wants_closed), None)
        return Breach(end.at + 1, Fault.GOES_ON) if end and end.at < last else None

    @cached_property
    def _lists_all(self) -> bool:
        """Does the program print one tour after another, or end with their number?"""
        printout, full = self.printout, self.fit.walk.full_boards
        if "find" in self.given.names or printout.no_tour_line:
            return False
        tours = (each for each in printout.boards if not attempt_on(each, self.given).defect)
        counts = {len(full), sum(each.is_closed for each in full)}
        is_counted = self.fit.walk.is_exhausted and bool(counts & printout.last_numbers - {0})
        return is_counted or len(list(islice(tours, 2))) > 1

    def _line(self, at: int) -> int:
        return self.log.lines[max(at - (not self.fit.convention.has_start), 0)]

    def _wrong(self, breach: Breach, suspects: list[Suspect]) -> Verdict:
        fit, line = self.fit, self._line(breach.at)
        run = suspects[0].run if suspects else fit.run
        parting, path = self._parting(breach.at, run, is_over=breach.fault is Fault.GOES_ON)
        verdict = Verdict(
            finding="wrong",
            headline=_("Line {line} is wrong.", line=format_number(line)),
            line=line,
            bugs=[(each.bug, each.run) for each in suspects],
            run=run,
            parting=parting,
        )
        if breach.fault is Fault.GOES_ON:
            return self._after_a_tour(verdict, self._line(breach.at - 1))
        details = [
            words.fault_sentence(breach.fault, fit.marks[breach.at], path, fit.convention),
            words.instead_sentence(next(iter(parting.right), None), fit.convention),
        ]
        if not suspects:
            details.append(self._otherwise() or _("None of the classic bugs prints this log."))
        return replace(verdict, details=details)

    def _after_a_tour(self, verdict: Verdict, line: int) -> Verdict:
        full = self.fit.walk.full_boards
        details = [
            _("Line {line} completes a tour, but the search goes on.", line=format_number(line))
        ]
        may_list_all = "find" not in self.given.names and not self.printout.no_tour_line
        may_want_closed = "closed" not in self.given.names and not any(
            each.is_closed for each in full
        )
        if not (may_list_all or (may_want_closed and "find" not in self.given.names)):
            return replace(verdict, details=details)
        details.append(
            _(
                "That is right only if the program is meant to find every tour, or a closed one. If so, say so and check again."
            )
        )
        return replace(
            verdict,
            finding="doubt",
            headline=_("Is it meant to go on after a tour?"),
            details=details,
        )

    def _otherwise(self) -> str | None:
        """A right search, though not the one that was asked for."""
        looser = self.given.without("start", "order", "strategy")
        if looser == self.given or (self.fit.breach and self.fit.breach.at > MARKS_THAT_SHOW_A_BUG):
            return None
        beginning = self.log._replace(entries=self.log.entries[:MARKS_THAT_SHOW_A_BUG])
        candidates = conventions(beginning, looser)
        fit = best_fit(beginning, candidates, looser) if candidates else None
        if not fit or fit.breach or fit.way != "plain":
            return None
        return _(
            "It begins as a right search does from {square} in the order {order}, so check the start and the table of moves.",
            square=fit.convention.notation.name(fit.run.start),
            order=fit.run.order,
        )

    def _parting(
        self, at: int, run: KnightRun, is_over: bool = False
    ) -> tuple[Parting, list[Square]]:
        fit, first = self.fit, max(at - LIMITS.check_steps, 1)
        walk = fit.walk_to(at)
        path, right = walk.path, list[Mark]()
        onward = () if is_over else walk.onward_marks(run.order, run.strategy == "warnsdorff")
        for mark in islice(onward, LIMITS.check_steps):
            right.append(mark)
            if mark[0] == len(walk.links.squares) and not (fit.run.closed or fit.run.finds_all):
                break
        yours = fit.marks[at : at + LIMITS.check_steps]
        return Parting(path_after(fit.marks[:first]), fit.marks[first:at], yours, right), path

    def _right(self) -> Verdict:
        fit, walk, run = self.fit, self.fit.walk, self.given.run
        final = [each for each in self.printout.boards if each.line > self.log.lines[-1]]
        printed = judge_boards(final, self.given) if final else None
        ends_full = bool(walk.full_boards) and walk.full_boards[-1].at == len(fit.marks) - 1
        lists_all = run.finds_all or (len(walk.full_boards) > 1 and self._lists_all)
        if ends_full and not lists_all and (walk.full_boards[-1].is_closed or not run.closed):
            return self._found_a_tour(printed)
        has_ended = walk.is_exhausted or (
            (self.is_pruned or (not self.given.allows("plain") and self.given.allows("pruned")))
            and fit.are_hopeless(walk.untried_paths())
        )
        if has_ended:
            tours = sum(each.is_closed or not run.closed for each in walk.full_boards)
            outcome = _("It tries every way, and there is no such tour from this square.")
            if tours:
                outcome = ngettext(
                    "It tries every way, and finds {count} tour.",
                    "It tries every way, and finds {count} tours.",
                    tours,
                )
            return replace(
                self._unblamed(),
                finding="right",
                headline=_("Your search is right."),
                details=[outcome],
            )
        if printed and printed.ok and not lists_all:
            return replace(
                printed,
                run=fit.run,
                details=[*printed.details, _("The log before it is right as far as it goes.")],
            )
        return self._stops_early(printed if not lists_all else None)

    def _found_a_tour(self, printed: Verdict | None) -> Verdict:
        fit = self.fit
        visits = list(enumerate(fit.walk.path, start=fit.convention.first_number))
        given = self.given.without("start")
        tour = Attempt(fit.convention.notation, visits, fit.convention.first_number, given).verdict(
            []
        )
        if printed and not printed.ok:
            headline = _("Your search finds a tour, but the board that it prints is wrong.")
            return replace(printed, headline=headline)
        if line := self.printout.no_tour_line:
            return replace(
                tour,
                finding="wrong",
                line=line,
                headline=_("Your search finds a tour, but then says that there is none."),
            )
        return replace(tour, headline=_("Your search is right, and finds a tour."), run=fit.run)

    def _unblamed(self) -> Verdict:
        """The log as far as it goes, with the bugs that would stop exactly there."""
        fit = self.fit
        suspects = (
            self._suspects(len(fit.marks)) if fit.way == "plain" and not self.is_pruned else []
        )
        if fit.walk.is_exhausted:  # Only on another board could that be a bug's doing.
            suspects = [each for each in suspects if each.run.board != fit.run.board]
        return Verdict(
            finding="so-far",
            headline=_("Your search is right as far as the log goes."),
            bugs=[(each.bug, each.run) for each in suspects if each.ends_there],
            run=fit.run,
            picture=picture_after(
                fit.run.board, fit.marks, fit.convention.first_number, fit.run.blocked
            ),
        )

    def _stops_early(self, printed: Verdict | None) -> Verdict:
        fit, verdict = self.fit, self._unblamed()
        last = format_number(self.log.lines[-1])
        has_given_up = self.printout.no_tour_line or (printed and verdict.bugs)
        if not (has_given_up or verdict.bugs):
            details = [_("The log stops at line {line}, before the search has ended.", line=last)]
            is_greedy = fit.walk.is_stuck and not fit.walk.retreats
            if is_greedy:
                details.append(
                    _(
                        "That is its first dead end. If the program ended by itself, it does not backtrack."
                    )
                )
            is_plain = fit.way == "plain" and not self.is_pruned and fit.run.strategy == "plain"
            lists_all = fit.run.finds_all or self._lists_all
            if is_plain and not (lists_all or self.given.order or fit.walk.precedence.is_complete):
                details.append(guessed_order_sentence())
            return replace(verdict, details=details, needs_forecast=is_plain and not lists_all)
        parting, _path = self._parting(len(fit.marks), fit.run)
        instead = words.instead_sentence(next(iter(parting.right), None), fit.convention)
        if not has_given_up:
            details = [
                _("The log stops at line {line}, before the search has ended.", line=last),
                instead,
            ]
            return replace(verdict, details=details, parting=parting, picture=None)
        details = [
            _(
                "The log is right up to line {line}, but there the program ends with moves still to try.",
                line=last,
            ),
            instead,
        ]
        if not verdict.bugs:
            details.append(_("None of the classic bugs prints this log."))
        return replace(
            verdict,
            finding="wrong",
            headline=_("Your program stops too soon."),
            details=details,
            line=self.printout.no_tour_line or self.printout.boards[-1].line,
            parting=parting,
            picture=None,
        )

    def _inferred(self, verdict: Verdict) -> list[str]:
        fit, given, log = self.fit, self.given, self.log
        sentences = [
            ngettext(
                "It was read as a log of {count} line.",
                "It was read as a log of {count} lines.",
                len(log.entries),
            ),
            *words.counting_sentences(fit.convention.notation, given),
            *words.start_sentences(fit.convention, given),
        ]
        way = "plain" if verdict.bugs else fit.way
        if self.is_pruned:
            sentences.append(_("The program skips moves after which no tour can follow."))
        elif verdict.run and (not given.order or way != "plain"):
            sentences.append(
                words.order_sentence(way, verdict.run.order, fit.walk.precedence.is_complete)
            )
        if verdict.finding == "so-far" and not given.board:
            sentences.append(
                _(
                    "If your board is larger, give its size and check again: the test for the edge may be too tight."
                )
            )
        return sentences

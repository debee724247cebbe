"""Judging the answer "no tour" where the log does not show that every way was tried."""

from dataclasses import replace

from webapp.checker.verdict import Verdict
from webapp.language import _
from webapp.problems.knight.forecast.proofs import proof_without_search
from webapp.problems.knight.run import KnightRun


def with_no_tour_judged(verdict: Verdict) -> Verdict:
    """`verdict` found no fault in as much of the search as it could check."""
    if not (verdict.ok and verdict.run):
        return verdict
    exists = has_a_tour(verdict.run)
    verdict = replace(verdict, needs_forecast=False, bugs=[], advice=[])
    if exists is False:
        details = [_("There is no such tour from this square, and we found no wrong line.")]
        if verdict.finding == "needs-details":
            return replace(verdict, details=details)
        headline = _("That is the right answer.")
        return replace(verdict, finding="right", headline=headline, details=details)
    advice = _(
        "Look at the test for a full board, at the loop over the moves, and at any test that skips"
        " a move. Then run the program on a 3x4 board from a corner, and check that whole log."
    )
    if exists:
        headline = _("Your search ends without a tour, but there is one.")
        return replace(verdict, finding="wrong", headline=headline, details=[advice])
    headline = _("Your search ends without a tour, but there may be one.")
    return replace(verdict, finding="doubt", headline=headline, details=[advice])


def has_a_tour(run: KnightRun) -> bool | None:
    if proof_without_search(run):
        return False
    # The compiled search is slow to load, and few checks need it.
    from webapp.problems.knight.forecast.scouting import WITNESS_WORK, scout
    from webapp.problems.knight.space import KnightSpace

    return scout(KnightSpace(run.plain), WITNESS_WORK, guided=True).exists

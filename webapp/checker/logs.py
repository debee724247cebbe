"""Judging a log: its first line that no right search would print, and the bugs that would."""

from dataclasses import replace

from webapp.checker import words
from webapp.checker.advice import with_advice
from webapp.checker.attempt import attempt_on
from webapp.checker.diagnosis import Diagnosis
from webapp.checker.endings import judge_ending
from webapp.checker.given import Given
from webapp.checker.guesses import with_questions
from webapp.checker.other_task import of_another_task
from webapp.checker.pictures import path_after
from webapp.checker.reading import Printout
from webapp.checker.reading.log import Log
from webapp.checker.suspects import MARKS_THAT_ANY_SUM_MIMICS
from webapp.checker.tails import refuse_a_last_branch
from webapp.checker.verdict import FormAnswer, Verdict
from webapp.checker.walk import Breach, MarkFault
from webapp.language import _, format_number, ngettext
from webapp.numbering import counting_from


def judge_log(log: Log, printout: Printout, given: Given) -> Verdict:
    given = _with_size_of_its_tour(log, printout, given)
    found = Diagnosis(log, printout, given)
    refuse_a_last_branch(found)
    convention = found.fit.convention
    base = min(convention.notation.base, 1)
    with counting_from(base):
        verdict = _wrong(found, found.breach) if found.breach else judge_ending(found)
        if verdict.ok and found.fit.prunes and "strategy" not in given.names:
            verdict = _owning_up_to_pruning(verdict)
        if convention.first_number < 0:
            verdict = _numbered_too_low(verdict)
        verdict = with_questions(found, verdict)
        inferred = _inferred(found, verdict)
    verdict = replace(verdict, inferred=inferred, base=base, first_number=convention.first_number)
    return of_another_task(found, verdict)


def _with_size_of_its_tour(log: Log, printout: Printout, given: Given) -> Given:
    """A board after the log shows the size, if it is a tour or the log counts up to its squares."""
    if given.board or not printout.boards or printout.boards[-1].line < log.lines[-1]:
        return given
    tour = attempt_on(printout.boards[-1], given)
    if tour.defect and not 0 <= tour.notation.board.area - log.entries[-1][0] <= 1:
        return given
    run = given.completed(tour.notation.board, given.run.start)
    return replace(given, run=run, names=given.names | {"board"})


def _owning_up_to_pruning(verdict: Verdict) -> Verdict:
    caveat = _(
        "We assumed that it skips hopeless moves on purpose. If it should try every move, it has a"
        " bug: look at the loop over the moves, and at the test that accepts one."
    )
    choice = FormAnswer(_("It should try every move"), "strategy", "plain")
    return replace(verdict, caveats=[caveat], choices=[choice])


def _numbered_too_low(verdict: Verdict) -> Verdict:
    """The search may still be right, if only the log's numbers are lower than the board's."""
    advice = _(
        "The log gives the first move the number 0. If the start has that number too, the count is"
        " one short, so the board never counts as full. Look at the number in the first call."
    )
    if verdict.finding != "so-far":
        return verdict if verdict.ok else verdict.adding([advice])
    headline = _("Your first move seems to get the start’s number.")
    details = [advice, _("Otherwise the search is right as far as the log goes.")]
    return Verdict(finding="doubt", headline=headline, details=details, run=verdict.run)


def _wrong(found: Diagnosis, breach: Breach) -> Verdict:
    fit, suspects, line = found.fit, found.suspects, found.line_of(breach.at)
    run = suspects[0].run if suspects else fit.run
    parting = found.parting(breach.at, run, is_over=breach.fault is MarkFault.GOES_ON)
    if parting.right[:1] == parting.yours[:1]:  # In the bug's order, they have parted already.
        run, parting = fit.run, found.parting(breach.at, fit.run)
    verdict = Verdict(
        finding="wrong",
        headline=words.wrong_line(line),
        line=line,
        bugs=[(each.bug, each.run) for each in suspects],
        run=run,
        parting=parting,
    )
    if breach.fault is MarkFault.GOES_ON:
        return _after_a_tour(found, verdict, found.line_of(breach.at - 1))
    path = path_after([*parting.path, *parting.shared])
    mark = fit.marks[breach.at]
    numbered_beside = [(mark[0] + off, *mark[1:]) for off in (-1, 1)]
    fault = words.fault_sentence(breach.fault, mark, path, fit.convention)
    if breach.fault is MarkFault.NO_JUMP and set(parting.right[:1]).intersection(numbered_beside):
        fault = words.misnumbered_sentence(mark, fit.convention)
    details = [
        fault,
        words.instead_sentence(parting.right, fit.convention),
    ]
    verdict = replace(verdict, details=details)
    is_short = len(fit.marks) <= MARKS_THAT_ANY_SUM_MIMICS
    if all(is_short and each.bug.mimics_short_logs for each in suspects):
        verdict = with_advice(found, verdict, breach.fault, breach.at)
    return verdict.unless_it_prunes() if found.may_prune else verdict


def _after_a_tour(found: Diagnosis, verdict: Verdict, line: int) -> Verdict:
    given, full = found.given, found.fit.walk.full_boards
    goes_on = _(
        "Line {line} of the log completes a tour, but the search goes on.", line=format_number(line)
    )
    if found.breach and found.fit.marks[found.breach.at][0] == 1:
        return replace(verdict, details=[goes_on, words.two_runs()])
    unnoticed = _(
        "Either its test for a full board never comes true, perhaps by being one too high, or the"
        " calls do not pass the success back."
    )
    may_list_all = not found.printout.closing.no_tour_line
    may_want_closed = "closed" not in given.names and not any(each.is_closed for each in full)
    if "find" in given.names or not (may_list_all or may_want_closed):
        return replace(verdict, details=[goes_on, unnoticed])
    unless = _(
        "That is right only if the program is meant to find every tour, or a closed one."
        " If so, say so and check again."
    )
    headline = _("Is it meant to go on after a tour?")
    details = [goes_on, unless, _("If not, it has a bug."), unnoticed]
    choices = [
        FormAnswer(_("It finds every tour"), "find", "all"),
        FormAnswer(_("It looks for a closed tour"), "closed", "on"),
    ]
    return replace(verdict, finding="doubt", headline=headline, details=details, choices=choices)


def _inferred(found: Diagnosis, verdict: Verdict) -> list[str]:
    fit, given, way = found.fit, found.given, found.way
    unknown = [each.answers[0].field for each in verdict.questions]
    sentences = [
        ngettext(
            "It was read as a log of {count} line.",
            "It was read as a log of {count} lines.",
            len(found.log.entries),
        ),
        *words.counting_sentences(fit.convention.notation, given, unknown),
        *(
            []
            if set(unknown) - {"board"}
            else words.start_sentences(fit.convention, given, verdict.ok)
        ),
    ]
    if not verdict.run or (given.order and way == "plain"):
        return sentences
    if verdict.ok or not found.breach:
        is_certain = fit.walk.precedence.is_complete
        return [*sentences, words.order_sentence(way, verdict.run.order, is_certain)]
    # A wrong log may hide its order, so we say only what it was compared with.
    if way in ("plain", "any"):
        moves = words.moves_in(verdict.run.order)
        guess = _(
            "Your order of moves was guessed. The right search here tries {order}.", order=moves
        )
        return [*sentences, guess]
    return [*sentences, words.order_sentence(way, verdict.run.order, is_certain=False)]

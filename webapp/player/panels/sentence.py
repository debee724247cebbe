"""The one sentence under the board. The problem tells a whole step, and this its first lines."""

from webapp.language import _
from webapp.problems.problem import Problem
from webapp.search.moment import Moment


def sentence_of(problem: Problem, moment: Moment) -> str:
    position = moment.position
    if position.is_solved and moment.is_done and moment.is_unwinding:
        return _(
            "Call {call} hears of the success, and passes it on without undoing anything.",
            call=moment.depth,
        )
    if moment.is_done or not position.last_try:
        return problem.sentence(position)
    if position.kind == "undo" and moment.level == position.level and problem.run.finds_all:
        return _(
            "Call {finished} has finished, so call {call} is about to undo its choice.",
            finished=moment.depth + 1,
            call=moment.depth,
        )
    if position.kind == "undo" and moment.level == position.level:
        return _(
            "Call {failed} has failed, so call {call} is about to undo its choice.",
            failed=moment.depth + 1,
            call=moment.depth,
        )
    if position.kind == "undo":
        return _("Nothing is left to try here, so the search must step back.")
    if not moment.has_chosen:
        return _("The search is about to take its next choice.")
    choice = problem.choice_name(position.calls.choice(*position.last_try) + 1)
    return _("The search is trying {choice}.", choice=choice)

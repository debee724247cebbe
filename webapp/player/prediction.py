"""Predict mode: the reader says what the search does next. The score lives in the link.

There are three questions. `next`: which square is taken now, or is there none? If there is none,
`call`: which call resumes? And once that undo is shown, `resume`: with which choice?
"""

from dataclasses import replace
from typing import NamedTuple

from webapp.language import _
from webapp.player.link import Answer, Score
from webapp.player.scene import Scene
from webapp.presenters import presenter_of
from webapp.search.position import Position


class Mistaken(NamedTuple):
    """Why an answer is wrong: a key to the problem's own sentences, and what fills that in."""

    reason: str
    rank: int | None = None  # of the choice that the sentence is about


def question_of(scene: Scene) -> str | None:
    position = scene.position
    if not scene.settings.predict or position.is_end or not scene.can_go_on:
        return None
    if scene.asks == "call" and _next_rank(position) is None and position.level:
        return "call"
    return "resume" if position.kind == "undo" and scene.asks != "next" else "next"


def judge(scene: Scene, answer: Answer) -> Scene:
    question, position = question_of(scene), scene.position
    if question is None:
        return scene
    mistaken = {"next": _judge_next, "call": _judge_call, "resume": _judge_resume}[question](
        position, answer
    )
    right, asked = scene.settings.score
    if not scene.has_missed:  # Only the first answer to a question counts.
        scene = scene.set(score=Score(right + (mistaken is None), asked + 1))
    if mistaken:
        note = presenter_of(scene.run).quiz_text(position, *mistaken)
        return replace(scene, note=note, has_missed=True, line_index=None)

    none_left = _next_rank(position) is None if question == "next" else answer == Answer()
    if question != "call" and none_left and position.level:
        after = replace(scene.moved(position), asks="call")
    elif question == "resume" and not none_left:
        after = replace(scene.moved(position), asks="next")
    else:
        after = scene.moved(next(position.walk_moves()))
    return replace(after, note=_("Right."))


def _next_rank(position: Position) -> int | None:
    """The choice that the top call follows next, if any."""
    ahead = [rank for rank in position.calls.open_ranks(position.level) if rank >= position.tried]
    return ahead[0] if ahead and not position.is_cut else None


def _rank_of(position: Position, answer: Answer) -> int | None:
    calls, level = position.calls, position.level
    for rank in range(position.problem.width):
        if answer.choice == calls.choice(level, rank) + 1 or answer.square == calls.target(
            level, rank
        ):
            return rank
    return None


def _judge_next(position: Position, answer: Answer) -> Mistaken | None:
    expected, given = _next_rank(position), _rank_of(position, answer)
    if answer == Answer():
        return None if expected is None else Mistaken("not-stuck", expected)
    if given is None:
        return Mistaken("out-of-reach")
    if given == expected:
        return None
    if given < position.tried and position.calls.is_open(position.level, given):
        return Mistaken("no-restart")
    if not position.calls.is_open(position.level, given):
        return Mistaken(position.calls.kind_of_try(position.level, given), given)
    return Mistaken("cut") if expected is None else Mistaken("not-first", expected)


def _judge_call(position: Position, answer: Answer) -> Mistaken | None:
    squares = position.calls.squares
    call = answer.call or (squares.index(answer.square) + 1 if answer.square in squares else None)
    if call is None:
        return Mistaken("no-call")
    if call == position.depth - 1:
        return None
    return Mistaken("same-call" if call >= position.depth else "too-far")


def _judge_resume(position: Position, answer: Answer) -> Mistaken | None:
    given, has_more = _rank_of(position, answer), position.tried < position.problem.width
    if answer == Answer():
        return Mistaken("not-done") if has_more else None
    if given is None:
        return Mistaken("out-of-reach")
    if given < position.tried:
        return Mistaken("no-restart")
    return None if given == position.tried else Mistaken("no-skipping", position.tried)

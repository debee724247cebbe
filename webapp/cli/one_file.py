"""The verdict on one file for `knights-tour check`, which takes the beginning of too long a one."""

import os
from typing import IO, TYPE_CHECKING

import click

from webapp.checker import judging
from webapp.checker.given import Given
from webapp.checker.no_tour import with_no_tour_judged
from webapp.checker.reading import (
    beginning_of,
    decode,
    ends_with_no_tour,
    is_too_much,
    too_much_text,
)
from webapp.checker.refusals import NotJudgedError
from webapp.checker.slowness import advice_on
from webapp.checker.verdict import Verdict
from webapp.cli.options import collector_paused
from webapp.errors import InputError
from webapp.limits import LIMITS
from webapp.numbering import counting_from
from webapp.problems import problem_of

if TYPE_CHECKING:
    from webapp.homework.marking import Marking

LAST_BYTES = 2000  # of a file that is too long, in which its answer is sought


@collector_paused()
def verdict_on(file: str, given: Given, marking: "Marking | None", is_brief: bool) -> Verdict | str:
    """Or why there is none. One bad file does not stop the class's check."""
    try:
        with click.open_file(file, "rb") as opened:
            data = opened.read(LIMITS.check_bytes + 1)
            end = _end_of(opened, data)
    except OSError as failure:
        return f"{failure.strerror}."
    text = decode(data)
    is_cut = len(data) > LIMITS.check_bytes or is_too_much(text)
    text = beginning_of(text) if is_cut else text
    try:
        verdict = marking.verdict(file, text) if marking else judging.check(text, given)
    except InputError as failure:
        reason = failure.gist if is_brief and isinstance(failure, NotJudgedError) else str(failure)
        return f"{too_much_text()} {reason}" if is_cut else reason
    verdict = verdict.of_a_beginning() if is_cut else verdict
    if is_cut and ends_with_no_tour(end):
        verdict = with_no_tour_judged(verdict)
    if verdict.run and verdict.needs_forecast:
        with counting_from(verdict.base):
            forecast = problem_of(verdict.run).forecast().data(None)
        return verdict.adding(advice_on(forecast).paragraphs)
    return verdict


def _end_of(opened: IO[bytes], beginning: bytes) -> bytes:
    """A pipe may never end, so it is read no further."""
    if len(beginning) <= LIMITS.check_bytes:
        return beginning[-LAST_BYTES:]
    if not opened.seekable():
        return b""
    opened.seek(-LAST_BYTES, os.SEEK_END)
    return opened.read(LAST_BYTES)

"""Run our own Python listing at full speed, with a bug in it or without, and report its marks."""

from collections.abc import Callable
from typing import Any, Literal

from webapp.limits import LIMITS
from webapp.listings.source import write_source
from webapp.problems.knight.bugs.catalogue import Bug
from webapp.problems.knight.bugs.editing import Edit, edited
from webapp.problems.knight.listings import TEMPLATES
from webapp.problems.knight.run import KnightRun

Ending = Literal["tour", "no-tour", "crash", "overflow", "limit", "stopped"]
Mark = tuple[int, int, int]  # a number, and the row and column that got it


class _HaltError(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def run_listing(
    run: KnightRun, bug: Bug | None, on_mark: Callable[[Mark], object], most: int
) -> Ending:
    """Call `on_mark` just after each square is marked, beginning with the start's (1, row, column).

    `bug` is one of `suspects(run)`, or None. All three numbers count from 1, and are what the
    program would print: with `wraps-round`, the index -1 comes as 0, and -2 as -1.

    The program ends by reporting a "tour" (rightly or not) or "no-tour", or with a "crash" on an
    index or a stack "overflow". It is "stopped" when `on_mark` returns something true, and has
    reached its "limit" when it makes a mark after `most` have been reported.
    """
    left, deepest = most, LIMITS.bug_depth

    def marked(mark: Mark) -> None:
        nonlocal left
        if not left:
            raise _HaltError("limit")
        left -= 1
        if on_mark(mark):
            raise _HaltError("stopped")
        if mark[0] > deepest:
            raise _HaltError("overflow")

    reports = (
        Edit("place", r".+", r"\g<0>\nmarked((number + 1, to_row, to_col))"),
        Edit(None, r"^board\[START_ROW.+", r"\g<0>\nmarked((1, START_ROW, START_COL))"),
        Edit(None, r"^(if )?(tour\(1, .+\)):?", r"end(\2)\n\g<0>"),
    )

    def end(found: bool | None) -> None:
        raise _HaltError("tour" if found or names.get("solutions") else "no-tour")

    source = edited(
        write_source(TEMPLATES["python"], run), (*(bug.python if bug else ()), *reports)
    )
    names: dict[str, Any] = {"marked": marked, "end": end, "print": lambda *_words, **_how: None}
    try:
        exec(compile(source.text, "<listing>", "exec"), names)
    except _HaltError as halt:
        return halt.ending
    except IndexError:
        return "crash"
    raise AssertionError("The listing never called tour().")


def marks_of(run: KnightRun, bug: Bug | None, most: int) -> tuple[list[Mark], Ending]:
    """The program's log, or its first `most` lines, and how it ended."""
    marks: list[Mark] = []
    return marks, run_listing(run, bug, marks.append, most)

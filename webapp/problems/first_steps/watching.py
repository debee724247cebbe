"""Run one of our own listings under `sys.settrace`, and keep what happens."""

import contextlib
import copy
import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NamedTuple

from webapp.limits import LIMITS
from webapp.listings.source import LabelledSource

FILENAME = "<listing>"
# The labels of the base case's first and last lines.
BASE_TEST, BASE_RETURN = "base-test", "base-return"


@dataclass(eq=False)
class Invocation:
    """One call, from its beginning to its end."""

    arguments: dict[str, Any]
    depth: int  # from 1
    began: int  # a step
    ended: int | None = None
    value: int | None = None
    is_base_case: bool = False
    made: list["Invocation"] = field(default_factory=list)

    def has_returned(self, step: int) -> bool:
        return self.ended is not None and self.ended <= step


class OpenCall(NamedTuple):
    call: Invocation
    variables: dict[str, Any]
    label: str  # of the line at which it waits; for the running call, of the lit line


class Instant(NamedTuple):
    """The program just after one step. A call that returns is still on the stack."""

    step: int
    kind: str  # call, return, overflow, or the label of the line that has run
    stack: tuple[OpenCall, ...]

    @property
    def call(self) -> Invocation:
        return self.stack[-1].call

    @property
    def variables(self) -> dict[str, Any]:
        return self.stack[-1].variables


class _StackFullError(Exception):
    pass


class _Watcher:
    def __init__(self, numbers: dict[str, int], step_labels: Collection[str]) -> None:
        self._step_labels = step_labels
        self.instants: list[Instant] = []
        self._stack: list[OpenCall] = []
        self._labels = {number: label for label, number in numbers.items()}

    def __call__(self, frame: FrameType, event: str, value: Any) -> "_Watcher | None":
        if frame.f_code.co_filename != FILENAME:
            return None
        variables = copy.deepcopy(dict(frame.f_locals))
        label = self._labels.get(frame.f_lineno, "")
        if event == "call":
            self._enter(variables, label)
            return self
        # Python reports a line before it runs, so this is when the one before has taken effect.
        call, _before, label_run = self._stack[-1]
        self._stack[-1] = OpenCall(call, variables, label_run)
        if label_run in self._step_labels:
            self._keep(label_run)
        self._stack[-1] = OpenCall(call, variables, label)
        if event == "return":
            call.ended, call.value = len(self.instants), value
            call.is_base_case = label == BASE_RETURN
            self._keep("return")
            self._stack.pop()
        return self

    def _enter(self, arguments: dict[str, Any], label: str) -> None:
        if len(self._stack) == LIMITS.recursion_depth:
            self._keep("overflow")
            raise _StackFullError
        call = Invocation(arguments, len(self._stack) + 1, len(self.instants))
        if self._stack:
            self._stack[-1].call.made.append(call)
        self._stack.append(OpenCall(call, arguments, label))
        self._keep("call")

    def _keep(self, kind: str) -> None:
        self.instants.append(Instant(len(self.instants), kind, tuple(self._stack)))


def watch(
    source: LabelledSource,
    function: str,
    arguments: tuple[object, ...],
    step_labels: Collection[str],
) -> list[Instant]:
    """Each call and each return is a step, and so is each line that has one of these labels."""
    # The picture shows what a listing prints, so nothing goes to the server's terminal.
    names: dict[str, Any] = {"__name__": function, "print": lambda *_words: None}
    exec(compile(source.text, FILENAME, "exec"), names)
    watcher, debugger = _Watcher(source.numbers, step_labels), sys.gettrace()
    sys.settrace(watcher)
    try:
        with contextlib.suppress(_StackFullError):
            names[function](*arguments)
    finally:
        sys.settrace(debugger)
    return watcher.instants

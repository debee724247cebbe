"""Every step of a search with a bug in it, from running the Python listing with reports added.

Steps are numbered as in a correct search, so the two agree until the bug first shows.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from webapp.limits import LIMITS
from webapp.problems.knight.bugs.catalogue import Bug
from webapp.problems.knight.bugs.editing import Edit, after, before
from webapp.problems.knight.bugs.running import Ending, HaltError, execute, python_source
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Square

Numbers = tuple[tuple[int, ...], ...]


class KnightCall(NamedTuple):
    """An open call. Steps share the calls below the top, so each costs little memory."""

    caller: "KnightCall | None"
    number: int
    square: Square  # the one that was marked for it
    variables: tuple[int, int]  # its row and col, which a bug can set apart from that square
    began: int  # a step
    fates: tuple[str, ...] = ()  # of the moves that it has taken up

    @property
    def stack(self) -> list["KnightCall"]:
        calls = [self]
        while caller := calls[-1].caller:
            calls.append(caller)
        return calls[::-1]


class SeenStep(NamedTuple):
    """The program just after a step."""

    kind: str  # start, off-board, visited, place, undo, crash, or resume: an undo that is missing
    top: KnightCall
    board: Numbers
    placements: int
    undos: int
    move: int = 0  # from 1
    aim: tuple[int, int] = (0, 0)  # to_row and to_col
    counter: int | None = None  # the loop's, if all calls share it

    @property
    def acting(self) -> KnightCall:
        return self.top.caller if self.kind == "place" and self.top.caller else self.top

    @property
    def deed(self) -> tuple[str, int, tuple[int, int]]:
        return self.kind, self.move, self.aim


def square_at(run: KnightRun, aim: tuple[int, int]) -> Square:
    """The square that Python takes for these indexes, even if they are too low."""
    return Square((aim[0] - 1) % run.board.rows + 1, (aim[1] - 1) % run.board.columns + 1)


class _StepKeeper:
    def __init__(self, run: KnightRun, is_last: Callable[[int, SeenStep], bool]) -> None:
        self.run, self.is_last = run, is_last
        self.names: dict[str, Any] = {"keeper": self}  # the program's globals
        self.board: Numbers = ((0,) * run.board.columns,) * run.board.rows
        self.top = KnightCall(None, 1, run.start, run.start, 0)
        self.placements = self.undos = 0
        self.aims: dict[int, tuple[int, int]] = {}  # the latest of each call
        self._write(run.start, 1)
        self.steps = [SeenStep("start", self.top, self.board, 0, 0)]

    def tries(self, row: int, col: int, to_row: int, to_col: int) -> None:
        self.aims[self.top.number] = to_row, to_col
        if (row, col) != self.top.variables:
            self.top = self.top._replace(variables=(row, col))

    def refuses(self, kind: str) -> None:
        self._set_fates(*self.top.fates, kind)
        self.keep(kind, self.top)

    def places(self) -> None:
        self._set_fates(*self.top.fates, "place")
        caller, aim = self.top, self.aims[self.top.number]
        square = square_at(self.run, aim)
        self.top = KnightCall(caller, caller.number + 1, square, aim, len(self.steps))
        self.placements += 1
        self._write(square, self.top.number)
        self.keep("place", caller)
        if self.top.number > LIMITS.bug_depth:
            raise HaltError("overflow")

    def goes_on(self, kind: str) -> None:
        if kind == "undo":
            self.undos += 1
            self._write(self.top.square, 0)
        self.top = self.top.caller or self.top
        self._set_fates(*self.top.fates[:-1], "failed")
        self.keep(kind, self.top)

    def crashes(self) -> None:
        self._set_fates(*self.top.fates, "trying")
        self.steps.append(self._step("crash", self.top))

    def keep(self, kind: str, acting: KnightCall) -> None:
        if len(self.steps) > LIMITS.bug_steps:
            raise HaltError("limit")
        self.steps.append(step := self._step(kind, acting))
        if self.is_last(len(self.steps) - 1, step):
            raise HaltError("stopped")

    def _step(self, kind: str, acting: KnightCall) -> SeenStep:
        tried = len(acting.fates), self.aims[acting.number], self.names.get("move")
        return SeenStep(kind, self.top, self.board, self.placements, self.undos, *tried)

    def _set_fates(self, *fates: str) -> None:
        self.top = KnightCall(*self.top[:-1], fates)

    def _write(self, square: Square, number: int) -> None:
        row, column = square
        numbers = self.board[row - 1]
        numbers = (*numbers[: column - 1], number, *numbers[column:])
        self.board = (*self.board[: row - 1], numbers, *self.board[row:])


def record(
    run: KnightRun,
    bug: Bug | None,
    is_last: Callable[[int, SeenStep], bool] = lambda _number, _step: False,
) -> tuple[list[SeenStep], Ending]:
    source = python_source(run, bug)
    labels = source.numbers
    reports: list[Edit] = [
        before("off-board", "keeper.tries(row, col, to_row, to_col)"),
        before("skip-off-board", "keeper.refuses('off-board')"),
        after("place", "keeper.places()"),
        after("undo", "keeper.goes_on('undo')")
        if "undo" in labels
        else after("recurse", "if not found: keeper.goes_on('resume')"),
    ]
    if "skip-visited" in labels:
        reports.append(before("skip-visited", "keeper.refuses('visited')"))
    keeper = _StepKeeper(run, is_last)
    ending = execute(source, reports, keeper.names)
    if ending == "crash":
        keeper.crashes()
    return keeper.steps, ending

"""One step of a search with a bug in it, and what a key or a click does there."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.player import notes
from webapp.player.bugs.link import BrokenRun, broken_run
from webapp.player.link import STEPS, Action, Settings, Target
from webapp.player.listed_scene import ListedScene
from webapp.problems.knight.bugs.recording import KnightCall, SeenStep
from webapp.problems.knight.bugs.search import MOVING, WrongSearch, wrong_search
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Square

PANELS = ("diagram", "stack", "listing")


def fitted(settings: Settings) -> Settings:
    """Only those that mean something for a search with a bug."""
    show = settings.show
    return Settings().but(
        bug=settings.bug,
        mark=settings.mark,
        program=settings.program,
        by=settings.by.replace("line", "try"),
        show=show and tuple(panel for panel in show if panel in PANELS),
    )


@dataclass(frozen=True, kw_only=True)
class BugScene(ListedScene):
    broken: BrokenRun
    search: WrongSearch
    settings: Settings

    @classmethod
    def open(cls, broken: BrokenRun, target: Target, linked: Settings) -> Self:
        search = wrong_search(broken.run, broken.bug)
        start = cls(broken=broken, search=search, settings=fitted(linked), last=search.last)
        scene = start.at_step(target.step)
        return replace(scene, note=scene.note or _not_offered(target, linked))

    @property
    def run(self) -> KnightRun:
        return self.broken.run

    @property
    def seen(self) -> SeenStep:
        return self.search.steps[self.step]

    @property
    def link(self) -> dict[str, str]:
        return self.settings.parameters | super().link

    @property
    def panels(self) -> tuple[str, ...]:
        return PANELS if self.settings.show is None else self.settings.show

    def open_call(self, number: int) -> KnightCall:
        if not 1 <= number <= self.seen.top.number:
            raise InputError(_("There is no call {call} on the stack.", call=format_number(number)))
        return self.seen.top.stack[number - 1]

    def walked(self, direction: int, times: int = 1) -> Self:
        if self.settings.by == "try":
            return super().walked(direction, times)
        scene = self.at_step(self.step)
        for _press in range(times):
            move = scene._nearest(direction, lambda number: self._kind(number) in MOVING)
            scene = scene.at_step(move if move is not None else None if direction > 0 else 0)
        return scene

    def act(self, action: Action) -> Self:
        if action.to_program:
            settings = self.settings.but(program=action.to_program)
            broken = broken_run(self.run, settings) or self.broken
            return replace(self, broken=broken, settings=settings)
        if action.toggle:
            show = tuple(each for each in PANELS if each in set(self.panels) ^ {action.toggle})
            return replace(self, settings=self.settings.but(show=show))
        if action.call is not None:
            return self._jumped(self.open_call(action.call).began, -1)
        if action.square:
            square = action.square.square(self.run.board)
            return self._to_square(square, -1 if action.go == "placed" else +1)
        if action.go and action.go not in STEPS:
            direction = -1 if action.go.endswith("-back") else +1
            return self._jumped(self._target(action.go.removesuffix("-back"), direction), direction)
        return super().act(action)

    def _target(self, jump: str, direction: int) -> int | None:
        seen = self.seen
        if jump == "out":
            return self._end_of(seen.acting, direction)
        if jump == "over" and seen.kind == "place" and direction > 0:
            return self._end_of(seen.top, direction)
        if jump == "over" and seen.kind in ("undo", "resume") and direction < 0:
            return self.search.steps[self.step - 1].top.began
        tests: dict[str, Callable[[int], bool]] = {
            "over": lambda number: self._kind(number) in MOVING,
            "undo": lambda number: self._kind(number) == "undo",
            "dead-end": self.search.is_dead_end,
        }
        return self._nearest(direction, tests[jump]) if jump in tests else None

    def _end_of(self, call: KnightCall, direction: int) -> int:
        """Where a call began, or where it returns. One that outlasts the steps gives the last."""
        if direction < 0:
            return call.began
        steps = self.search.steps
        return self._nearest(+1, lambda number: steps[number].top.number < call.number) or self.last

    def _to_square(self, square: Square, direction: int) -> Self:
        def held(number: int) -> int:
            return self.search.steps[number].board[square.row - 1][square.column - 1]

        if not (held(self.step)):
            return replace(self, note=notes.square_is_free(square))
        change = self._nearest(direction, lambda number: held(number) != held(self.step))
        if direction < 0:
            return self._jumped(0 if change is None else change + 1, direction)
        return self._jumped(change, direction)

    def _jumped(self, step: int | None, direction: int) -> Self:
        if step is None:
            return replace(self, note=notes.nothing_to_jump_to(direction))
        return self.jumped_to(self.at_step(step))

    def _kind(self, number: int) -> str:
        return self.search.steps[number].kind

    def _nearest(self, direction: int, is_wanted: Callable[[int], bool]) -> int | None:
        others = range(self.step + direction, self.last + 1 if direction > 0 else -1, direction)
        return next(filter(is_wanted, others), None)


def _not_offered(target: Target, settings: Settings) -> str:
    if settings.predict:
        return _("Predict is not offered with a bug.")
    if settings.by == "line" or target.line or target.at or target.solution:
        return _("A search with a bug is stepped only by move or by try.")
    if set(settings.show or ()) - {*PANELS, "auto"}:
        return _("With a bug, only the move order, the stack and the code are shown.")
    return ""

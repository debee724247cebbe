"""A scene of a small program, whose steps are simply kept in a list."""

from dataclasses import dataclass, replace
from typing import Self

from webapp.language import _, format_number
from webapp.player.scene import Scene


@dataclass(frozen=True, kw_only=True)
class ListedScene(Scene):
    last: int
    index: int = 0

    @property
    def step(self) -> int:
        return self.index

    @property
    def link(self) -> dict[str, str]:
        return {"step": str(self.index)}

    @property
    def ending(self) -> str | None:
        return "end" if self.index == self.last else None

    def walked(self, direction: int, times: int = 1) -> Self:
        return self.at_step(min(max(self.index + direction * times, 0), self.last))

    def at_step(self, step: int | None) -> Self:
        if step is not None and step > self.last:
            numbers = {"step": format_number(step), "last": format_number(self.last)}
            note = _("There is no step {step}: the last step is {last}.", **numbers)
            return replace(self, index=self.last, note=note)
        return replace(self, index=self.last if step is None else step, note="")

"""Answering a request for a step. Every page that plays something comes through here."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from flask import render_template

from webapp.pages.address import Address, this_page
from webapp.pages.context import background, read, wants_fragment
from webapp.pages.replies import allow_caching
from webapp.player.link import Action
from webapp.player.scene import Scene

Shown = TypeVar("Shown", bound=Scene)

# A link to a step that is nearly recorded is worth a short wait. Step 0 is always there.
SECONDS_FOR_A_PAGE = 0.25


class PlayingPage(ABC, Generic[Shown]):
    """What a page supplies in order to get keys, play, history, lessons and lecture mode."""

    page_template: str  # it extends player/shell.html, and includes the frame
    frame_template: str

    @abstractmethod
    def open(self) -> Shown:
        """The scene that the link names, before any action."""

    def act(self, scene: Shown, action: Action) -> Shown:
        return scene.act(action)

    @abstractmethod
    def address(self, scene: Shown) -> Address: ...

    @abstractmethod
    def frame_context(self, scene: Shown) -> dict[str, object]: ...

    def page_context(self, scene: Shown) -> dict[str, object]:
        """What only the whole page needs, such as its timeline."""
        return {}

    def play(self) -> str:
        # A frame never waits, because its page asks again.
        patience = 0 if wants_fragment() else SECONDS_FOR_A_PAGE
        scene = background().wait_for(self._acted, lambda each: not each.is_awaited, patience)
        here = self.address(scene)
        context = self.frame_context(scene) | {
            "scene": scene,
            "here": here,
            "awaited": this_page() if scene.is_awaited else here if scene.is_pending else None,
            "is_whole_page": not wants_fragment(),
        }
        if wants_fragment():
            if scene.is_final:
                allow_caching()
            return render_template(self.frame_template, **context)
        back, forward = (self.address(scene.walked(direction)) for direction in (-1, +1))
        context |= self.page_context(scene)
        return render_template(self.page_template, **context, back=back, forward=forward)

    def _acted(self) -> Shown:
        scene, action = self.open(), read(Action)
        return scene if scene.is_awaited else self.act(scene, action)

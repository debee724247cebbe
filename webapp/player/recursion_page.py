"""The player's page for a first recursion."""

from functools import lru_cache

from markupsafe import Markup

from webapp.language import _, current_language
from webapp.listings.source import highlighted_rows
from webapp.listings.walk import Event, Line
from webapp.pages.address import Address, run_address
from webapp.pages.context import read
from webapp.player.link import Settings, Target
from webapp.player.panels.code import CodeRow
from webapp.player.panels.stack import StackView
from webapp.player.panels.timeline import skyline
from webapp.player.playing import PlayingPage
from webapp.player.recursion_scene import RecursionScene
from webapp.problems.first_steps.call_tree import call_tree
from webapp.problems.first_steps.recursion import Recursion, as_text
from webapp.problems.first_steps.watching import BASE_RETURN, BASE_TEST, Instant

EVENTS: dict[str, Event] = {"call": "call", "return": "return"}


class RecursionPage(PlayingPage[RecursionScene]):
    page_template, frame_template = "first_steps/page.html", "first_steps/frame.html"

    def __init__(self, recursion: Recursion) -> None:
        self.recursion = recursion

    def open(self) -> RecursionScene:
        return RecursionScene.open(self.recursion, read(Target).step, read(Settings))

    def address(self, scene: RecursionScene) -> Address:
        return run_address(self.recursion.run, **scene.link)

    def frame_context(self, scene: RecursionScene) -> dict[str, object]:
        recursion, instant = self.recursion, scene.instant
        return {
            "recursion": recursion,
            "picture": recursion.picture(instant),
            "tree": call_tree(recursion, instant),
            "stack": self._stack(instant),
            "code": self._code(instant),
        }

    def page_context(self, scene: RecursionScene) -> dict[str, object]:
        return {"skyline": skyline([len(each.stack) for each in self.recursion.instants])}

    def _stack(self, instant: Instant) -> StackView:
        names = self.recursion.shown_variables
        rows = [
            (call.depth, (*(as_text(variables.get(name, "?")) for name in names), line), -1)
            for call, variables, line in instant.stack
        ]
        return StackView((_("Call"), *names, _("Line")), rows, has_variables=True)

    def _code(self, instant: Instant) -> list[tuple[bool, CodeRow]]:
        """Each row, and whether it belongs to the base case."""
        rows, base_case = _listing(self.recursion, current_language.get())
        number = instant.stack[-1].line
        lit = Line(number, EVENTS.get(instant.kind, "line"), None)
        return [
            (each in base_case, (each, row, lit if each == number else None))
            for each, row in enumerate(rows, start=1)
        ]


@lru_cache(maxsize=64)
def _listing(recursion: Recursion, _language: str) -> tuple[list[Markup], range]:
    text, numbers = recursion.source
    base_case = range(numbers.get(BASE_TEST, 0), numbers.get(BASE_RETURN, 0) + 1)
    return highlighted_rows(text, "listing.py"), base_case

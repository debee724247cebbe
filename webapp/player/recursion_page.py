"""The player's page for a first recursion."""

from webapp.language import _
from webapp.listings.catalogue import PROGRAMS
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
from webapp.problems.first_steps.listing import RECURSION_PROGRAMS
from webapp.problems.first_steps.recursion import Recursion, as_text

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
            "stack": self._stack(scene),
            "code": self._code(scene),
            "programs": [(each, PROGRAMS[each].title) for each in RECURSION_PROGRAMS],
        }

    def page_context(self, scene: RecursionScene) -> dict[str, object]:
        return {"skyline": skyline([len(each.stack) for each in self.recursion.instants])}

    def _stack(self, scene: RecursionScene) -> StackView:
        names, listing, rows = self.recursion.shown_variables, scene.listing, []
        for each in scene.instant.stack:
            variables = self.recursion.variables(each, listing.program)
            values = (as_text(variables.get(name, "?")) for name in names)
            rows.append((each.call.depth, (*values, listing.numbers[each.label]), -1))
        return StackView((_("Call"), *names, _("Line")), rows, has_variables=True)

    def _code(self, scene: RecursionScene) -> list[tuple[bool, CodeRow]]:
        """Each row of the function, and whether it belongs to the base case."""
        instant, listing = scene.instant, scene.listing
        number = listing.numbers[instant.stack[-1].label]
        lit = Line(number, EVENTS.get(instant.kind, "line"), None)
        return [
            (
                each in listing.base_case,
                (each, listing.rows[each - 1], lit if each == number else None),
            )
            for each in listing.routine
        ]

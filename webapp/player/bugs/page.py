"""The player's page for a search with a bug in it."""

from webapp.pages.address import Address, run_address
from webapp.pages.context import read
from webapp.player.bugs.link import BrokenRun
from webapp.player.bugs.scene import BugScene
from webapp.player.bugs.view import BugView
from webapp.player.link import Settings, Target
from webapp.player.panels.timeline import skyline
from webapp.player.playing import PlayingPage
from webapp.problems import problem_of
from webapp.problems.diagram import Diagram
from webapp.problems.knight.bugs.drawing import draw_diagram


class BugPage(PlayingPage[BugScene]):
    page_template, frame_template = "player/bugs/page.html", "player/bugs/frame.html"

    def __init__(self, broken: BrokenRun) -> None:
        self.broken = broken

    def open(self) -> BugScene:
        return BugScene.open(self.broken, read(Target), read(Settings))

    def diagram(self, call: int) -> Diagram:
        scene = self.open()
        return draw_diagram(scene.search, scene.open_call(min(call, scene.seen.top.number)))

    def address(self, scene: BugScene) -> Address:
        return run_address(scene.run, **scene.link)

    def frame_context(self, scene: BugScene) -> dict[str, object]:
        return {"view": BugView(scene)}

    def page_context(self, scene: BugScene) -> dict[str, object]:
        depths = [step.top.number for step in scene.search.steps]
        return {"skyline": skyline(depths), "run_title": problem_of(scene.run).title}

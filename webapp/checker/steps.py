"""A student's log beside the right search, in the player."""

from webapp.checker.parting_link import PartingLink
from webapp.checker.pictures import path_after
from webapp.pages.address import Address
from webapp.pages.context import read
from webapp.player.link import Target
from webapp.player.listed_scene import ListedScene
from webapp.player.panels.timeline import skyline
from webapp.player.playing import PlayingPage
from webapp.problems.knight.run import KnightRun


class PartingPage(PlayingPage[ListedScene]):
    page_template, frame_template = "checker/steps.html", "checker/frame.html"

    def __init__(self, run: KnightRun, link: PartingLink) -> None:
        self.run, self.link = run, link

    def open(self) -> ListedScene:
        return ListedScene(last=self.link.last_step).at_step(read(Target).step)

    def address(self, scene: ListedScene) -> Address:
        return self.link.address(self.run, scene.step)

    def frame_context(self, scene: ListedScene) -> dict[str, object]:
        return {"sides": self.link.sides(self.run, scene.step), "link": self.link}

    def page_context(self, scene: ListedScene) -> dict[str, object]:
        link = self.link
        marks = [*link.placed, *link.shared, *link.yours]
        ends = range(len(link.placed), len(link.placed) + link.last_step + 1)
        return {"skyline": skyline([len(path_after(marks[:end])) or 1 for end in ends])}

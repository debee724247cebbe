"""One step as a textbook's figure: the board, the diagram, a legend and a caption, in pixels."""

from functools import cached_property
from typing import NamedTuple

from webapp.handouts.drawing import BoardDrawing, DiagramDrawing
from webapp.handouts.lettering import Font
from webapp.language import N_, _, format_number
from webapp.player.panels.sentence import sentence_of
from webapp.player.search_scene import SearchScene
from webapp.player.view import PlayerView
from webapp.problems.board import UNIT, Point, margin_of
from webapp.problems.diagram import STATES
from webapp.search.position import Position
from webapp.wording import rough_number

PADDING = 20
LARGEST_SQUARE, LARGEST_BOARD = 64, 600
NARROWEST = 480
DIAGRAM_SIDE, DIAGRAM_COLUMN, DIAGRAM_HEADING = 180, 220, 60
LINE_HEIGHT = 22
SWATCH, LEGEND_GAP = 24, 8


class Label(NamedTuple):
    text: str
    start: Point


def step_name(position: Position) -> str:
    if position.exact:
        return _("Step {step}", step=format_number(position.step))
    return _("Near step {step}, by estimate", step=rough_number(position.step))


def legend_of(view: PlayerView) -> dict[str, str]:
    """Every shape that the run can show, so that the legend is the same at each step."""
    of_forecast = {"mistake": N_("no tour can follow this"), "flaw": N_("why no tour can follow")}
    names = view.problem.legend | (of_forecast if view.forecast else {})
    if view.problem.run.finds_all:
        names["failed"] = STATES["explored"]
    return {shape: _(name) for shape, name in names.items()}


class Figure:
    """Only the caption's length differs between the steps of a run, and it comes last."""

    caption_size, small_size = 16, 13

    def __init__(self, scene: SearchScene, font: Font) -> None:
        view, board = PlayerView(scene), scene.problem.board
        self.font, self.names = font, legend_of(view)
        self.title = f"{scene.problem.title} · {step_name(scene.position)}"
        self.sentence = sentence_of(scene.problem, scene.moment)
        self.board, self.call = BoardDrawing(view.board), view.diagram

        square = min(LARGEST_SQUARE, LARGEST_BOARD // max(board))
        margin = round(square * max(margin_of(board), 0.6))
        board_width = board.columns * square + 2 * margin
        drawn_width = board_width + (DIAGRAM_COLUMN if self.call else 0)
        self.width = max(drawn_width + PADDING, NARROWEST)
        left, top = (self.width - PADDING - drawn_width) // 2 + PADDING // 2, PADDING // 2
        board_height = board.rows * square + 2 * margin
        diagram_height = DIAGRAM_HEADING + DIAGRAM_SIDE + PADDING if self.call else 0
        height = max(board_height, diagram_height)

        self.board_scale, self.diagram_scale = square / UNIT, DIAGRAM_SIDE / (5 * UNIT)
        self.board_corner = Point(left + margin, top + margin + (height - board_height) // 2)
        self.diagram_corner = Point(
            left + board_width + (DIAGRAM_COLUMN - DIAGRAM_SIDE) // 2,
            top + DIAGRAM_HEADING + (height - diagram_height) // 2,
        )
        self.legend_top = top + height + LINE_HEIGHT // 2

    @property
    def diagram(self) -> DiagramDrawing | None:
        return DiagramDrawing.of(self.call.cells) if self.call else None

    @property
    def diagram_heading(self) -> list[Label]:
        if not self.call:
            return []
        middle, top = self.diagram_corner.x + DIAGRAM_SIDE / 2, self.diagram_corner.y
        whose = _("call {call}, on {square}", call=self.call.call, square=self.call.square)
        return [
            Label(_("Move order"), Point(middle, top - 39)),
            Label(whose, Point(middle, top - 22)),
        ]

    @cached_property
    def legend(self) -> dict[str, Label]:
        entries, left, top = {}, PADDING, self.legend_top
        for shape, name in self.names.items():
            width = SWATCH + round(self.font.width(name, self.small_size))
            if left + width > self.width - PADDING:
                left, top = PADDING, top + LINE_HEIGHT
            entries[shape] = Label(name, Point(left + SWATCH, top))
            left += width + LEGEND_GAP
        return entries

    @property
    def rule_top(self) -> float:
        return max(line.start.y for line in self.legend.values()) + 13.5

    @cached_property
    def caption(self) -> list[Label]:
        texts = [
            line
            for text in (self.title, self.sentence)
            for line in self.font.wrap(text, self.caption_size, self.width - 2 * PADDING)
        ]
        return [
            Label(text, Point(PADDING, round(self.rule_top) + LINE_HEIGHT * number))
            for number, text in enumerate(texts, start=1)
        ]

    @property
    def height(self) -> int:
        return round(self.caption[-1].start.y) + PADDING

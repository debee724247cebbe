"""Everything that one frame of the player shows. A panel's part is worked out only if drawn."""

from collections.abc import Sequence
from functools import cached_property

from webapp.forecast.wording import rough_number
from webapp.language import _, format_number
from webapp.listings import PROGRAMS, Line, listing_for
from webapp.player.prediction import question_of
from webapp.player.scene import Scene
from webapp.presenters import presenter_of
from webapp.presenters.board import BoardView
from webapp.views.code import CodeView
from webapp.views.diagram import Diagram, diagram_of, diagram_to_ask
from webapp.views.forecast import ForecastCard, forecast_card
from webapp.views.layout import columns_for
from webapp.views.stack import StackView, call_stack, program_stack
from webapp.views.tree import TreeView, tree_of

# Rows that a small panel cannot show would still cost the browser time at every step.
FEW_CALLS, MANY_CALLS = 12, 64


class PlayerView:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.position = scene, scene.position
        self.presenter = presenter_of(scene.run)

    @cached_property
    def columns(self) -> list[tuple[str, list[str]]]:
        return columns_for(self.scene.panels)

    @cached_property
    def board(self) -> BoardView:
        view = self.presenter.board(self.position, self.scene.is_done)
        if "forecast" in self.scene.panels and self.forecast:
            self.forecast.mark_mistake(view)
        if self.question == "next":
            view.unmark("dead-end", "flaw", "covered")
        return view

    @property
    def diagram(self) -> Diagram:
        if self.question:
            return diagram_to_ask(self.position, shows_tries=self.question != "resume")
        return diagram_of(self.position, is_done=self.scene.is_done)

    @cached_property
    def question(self) -> str | None:
        return question_of(self.scene)

    @property
    def sentence(self) -> str:
        if self.outcome == "paused":
            return _("The search is not finished: recording is paused at this step.")
        if self.question:
            return self.presenter.quiz_text(self.position, self.question)
        scene, made = self.scene, self.position.last_try
        if scene.is_done or not made:
            return self._good_news or self.presenter.sentence(self.position)
        # The lines so far have not decided anything yet.
        if self.position.kind == "undo":
            return _("Nothing is left to try here, so the search must step back.")
        choice = self.presenter.choice_name(self.position.calls.choice(*made) + 1)
        return _("The search is trying {choice}.", choice=choice)

    @property
    def _good_news(self) -> str | None:
        """What the lines after the last placement do, when they are stepped through."""
        if self.scene.line_index is None or not self.position.is_solved:
            return None
        if self.depth == self.position.depth or not any(
            line.event == "return" for line in self._lines_so_far
        ):
            return None
        return _(
            "Call {call} hears of the success, and passes it on without undoing anything.",
            call=self.depth,
        )

    @property
    def _lines_so_far(self) -> Sequence[Line]:
        return self.scene.listing.lines(self.position)[: self.scene.lit_index]

    @property
    def stack(self) -> StackView:
        if "listing" not in self.scene.panels:
            return call_stack(self.position)
        return self._program_stack(self.code)

    @property
    def depth(self) -> int:
        """Beside a program, as it stands at the lit line."""
        scene = self.scene
        if "listing" not in scene.panels:
            return self.position.depth
        # An explicit stack has no entry for the current square.
        frames = scene.listing.frames(self.position, scene.lit_index)
        return len(frames) + scene.listing.explicit_stack

    @property
    def code(self) -> CodeView:
        return CodeView(self.scene.listing, self.scene.lit_index, self.scene.line)

    @cached_property
    def explicit_code(self) -> CodeView:
        """In lockstep: both programs reach the line where the step takes effect together."""
        scene, listing = self.scene, listing_for(self.scene.run, "cpp")
        lines = listing.lines(self.position)
        from_key = scene.lit_index - scene.listing.key_line(self.position)
        index = min(max(listing.key_line(self.position) + from_key, 0), len(lines) - 1)
        return CodeView(listing, index, lines[index])

    @property
    def array(self) -> StackView:
        return self._program_stack(self.explicit_code)

    def _program_stack(self, code: CodeView) -> StackView:
        is_crowded = "explicit" in self.scene.panels
        folded = self.scene.folded_calls(self.depth, FEW_CALLS) if is_crowded else 0
        return program_stack(code.listing, self.position, code.line_index, folded)

    @property
    def tree(self) -> TreeView:
        return tree_of(
            self.scene,
            FEW_CALLS if "listing" in self.scene.panels else MANY_CALLS,
            hides_answer=self.question is not None,
        )

    @cached_property
    def forecast(self) -> ForecastCard | None:
        """None until the forecast has been worked out."""
        return forecast_card(self.scene)

    @property
    def is_pending(self) -> bool:
        """Will the same link show more in a moment?"""
        return bool(self.scene.awaited) or ("forecast" in self.scene.panels and not self.forecast)

    @cached_property
    def outcome(self) -> str | None:
        """`solved`, `exhausted`, or `paused` at the last step of an unfinished recording."""
        position, known = self.position, self.scene.known
        if position.is_end and self.scene.is_done:
            return "solved" if position.is_solved else "exhausted"
        is_last = position.exact and position.step == known.last.step and not position.is_end
        return "paused" if is_last and not known.status.is_recording else None

    @property
    def is_last_line(self) -> bool:
        scene = self.scene
        if scene.settings.by != "line":
            return True
        return scene.lit_index == len(scene.listing.lines(self.position)) - 1

    @property
    def shows_hint(self) -> bool:
        return self.click_on_square == "start" and not (self.scene.note or self.position.is_end)

    @property
    def note(self) -> str:
        if self.scene.awaited:
            return _("Recording has not reached that step yet. This is the latest so far.")
        if not self.position.exact and not self.scene.note:
            return _(
                "This is beyond the recording: the position is exact, the counts are estimates."
            )
        if self.shows_hint:
            return _("Press Play or →. To start from another square, click it.")
        if self.question and not self.scene.note:
            return _("Click your answer, or press → to see it.")
        return self.scene.note

    @property
    def click_on_square(self) -> str:
        """Before the knight has moved, a click on a free square starts it from there."""
        if self.question:
            return "answer"
        is_start = self.position.kind == "start" and self.scene.run.problem == "knight"
        return "start" if is_start else "jump"

    @property
    def programs(self) -> list[tuple[str, str]]:
        return [(program, _(PROGRAMS[program].title)) for program in self.scene.programs]

    def count(self, number: int) -> str:
        return format_number(number) if self.position.exact else f"≈ {rough_number(number)}"

"""The forecast card: how the plain search ends, what that costs, and the first mistake."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from webapp.forecast import (
    Cost,
    Forecast,
    Mistake,
    can_be_finished,
    first_mistake,
    mistakes,
    wording,
)
from webapp.language import _, current_language
from webapp.player.notes import count_steps
from webapp.player.place import Place
from webapp.player.scene import Scene
from webapp.presenters.board import BoardView, route_through
from webapp.runs.run import Run
from webapp.search.position import Position


class Undoing(NamedTuple):
    """A mistake, and the place at which the search finally undoes it."""

    number: int
    square: str
    steps: str
    place: str


@dataclass
class ForecastCard:
    forecast: Forecast
    cost: Cost
    mistake: Mistake | None
    scene: Scene

    @property
    def outcome(self) -> str:
        return wording.outcome_sentence(self.forecast)

    @property
    def cost_sentences(self) -> tuple[str, str]:
        return wording.cost_sentence(self.cost), wording.interval_sentence(self.cost)

    @property
    def tour_route(self) -> str:
        """The points of the tour that the search will find, or nothing."""
        return _route(self.forecast)

    @property
    def end(self) -> str | None:
        """The place of the last step, if this run can be taken there."""
        if self.scene.run.strategy == "warnsdorff" or not self.forecast.knows_end:
            return None
        if self.scene.run.strategy != "plain" and not self.scene.atlas.last.is_end:
            return None
        path = self.forecast.path
        return str(Place(b"", 8) if path is None else Place(path))

    @property
    def mistake_sentences(self) -> list[str]:
        if mistake := self.mistake:
            reason = wording.reason_sentence(mistake.flaw, mistake.flaw_squares)
            sentences = [
                wording.mistake_sentence(mistake),
                reason,
                wording.undoing_sentence(mistake),
            ]
            return sentences if mistake.path else sentences[:1]
        if can_be_finished(self.scene.position):
            return [_("No mistake so far: a tour begins with these moves.")]
        if self.scene.run.strategy == "warnsdorff":
            return [_("This run follows Warnsdorff’s rule instead, so it goes its own way.")]
        return [_("Whether a tour begins with these moves is not known.")]

    @property
    def mistake_undone(self) -> str | None:
        return str(Place(*self.mistake.undone_at)) if self.mistake and self.mistake.path else None

    @property
    def undoings(self) -> tuple[Undoing, ...]:
        is_plain = self.scene.run.strategy == "plain"
        return _undoings(self.scene.run, current_language.get()) if is_plain else ()

    def mark_mistake(self, board: BoardView) -> None:
        if self.mistake:
            board.mark(self.mistake.square, "mistake")
            for square in self.mistake.flaw_squares:
                board.mark(square, "flaw")


def known_cost(forecast: Forecast, last_recorded: Position | None) -> Cost:
    """What has been recorded of the plain search outranks an estimate."""
    cost = forecast.cost
    if last_recorded is None or last_recorded.run != forecast.run:
        return cost
    placements = last_recorded.placements
    if last_recorded.is_end:
        return Cost.exactly(placements)
    if cost.placements is None or cost.high is None or cost.high <= placements:
        return Cost.at_least(max(cost.low, placements))
    return cost._replace(placements=max(cost.placements, placements), low=max(cost.low, placements))


def forecast_card(scene: Scene) -> ForecastCard | None:
    if not (forecast := scene.atlas.workshop.forecast(scene.run)):
        return None
    cost = known_cost(forecast, scene.atlas.last)
    return ForecastCard(forecast, cost, first_mistake(scene.position), scene)


@lru_cache(maxsize=64)
def _route(forecast: Forecast) -> str:
    if forecast.path is None:
        return ""
    squares = Position(forecast.problem, forecast.path).calls.squares
    return route_through(forecast.run.board, squares)


@lru_cache(maxsize=64)
def _undoings(run: Run, _language: str) -> tuple[Undoing, ...]:
    return tuple(
        Undoing(
            mistake.number,
            str(mistake.square),
            count_steps(mistake.steps, mistake.cost.exact),
            str(Place(*mistake.undone_at)),
        )
        for mistake in mistakes(run)
        if mistake.path
    )

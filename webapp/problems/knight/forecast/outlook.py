"""The knight's forecast, as the player, the API and the command line ask for it."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any, cast

from webapp.language import current_language
from webapp.problems.board import route_through
from webapp.problems.knight.forecast import wording
from webapp.problems.knight.forecast.card import report_on
from webapp.problems.knight.forecast.cost import Cost
from webapp.problems.knight.forecast.estimated_trace import EstimatedTrace
from webapp.problems.knight.forecast.forecast import forecast_of
from webapp.problems.knight.forecast.mistake import has_mistakes, mistakes
from webapp.problems.knight.forecast.speeds import DEFAULT_PROGRAM, PLACEMENTS_A_SECOND
from webapp.problems.knight.run import KnightRun
from webapp.problems.knight.space import KnightSpace
from webapp.problems.outlook import ForecastCard, Undoing
from webapp.search.position import Position
from webapp.trace.place import Place


class KnightOutlook(EstimatedTrace):
    def __init__(self, problem: KnightSpace, about: dict[str, object]) -> None:
        """All the slow work is done here, so that none is left for the first frame to show it."""
        super().__init__(forecast_of(problem.run))
        self._about = about
        self._mistakes = [
            mistake for mistake in mistakes(problem.run) if mistake.path and mistake.cost
        ]
        self._undoings: dict[tuple[str, bool], tuple[Undoing, ...]] = {}

    @property
    def exists(self) -> bool | None:
        return self.forecast.exists

    @property
    def least_placements(self) -> int:
        return self.forecast.cost.low

    def card(
        self,
        standing: Position,
        last_recorded: Position,
        can_reach: Callable[[Place], bool],
        counted: Mapping[bytes, int],
        program: str,
    ) -> ForecastCard:
        program = program if program in PLACEMENTS_A_SECOND else DEFAULT_PROGRAM
        run, cost = cast(KnightRun, standing.run), self.forecast.known_cost(last_recorded)
        sentences, shortcut, mistake = report_on(self.forecast, run, standing, counted)
        end = Place.of(self.last) if self.last and has_mistakes(run) else None
        marks = [(square, "flaw") for square in mistake.flaw_squares] if mistake else []
        return ForecastCard(
            outcome=wording.outcome_sentence(self.forecast),
            **_costs_in_words(cost, program, current_language.get()),
            route=self._route,
            end=end if end and can_reach(end) and not standing.is_end else None,
            report=" ".join(sentences),
            is_doomed=mistake is not None,
            shortcut=shortcut if shortcut and can_reach(shortcut.place) else None,
            undoings=self._listed_undoings(counted) if run == self.forecast.run else (),
            marks=[(mistake.square, "mistake"), *marks] if mistake else [],
        )

    def data(self, last_recorded: Position | None) -> dict[str, Any]:
        forecast, cost = self.forecast, self.forecast.known_cost(last_recorded)
        return self._about | {
            "exists": forecast.exists,
            "board": forecast.board,
            "placements": cost.placements,
            "low": cost.low,
            "high": cost.high,
            "exact": cost.exact,
            "outcome": wording.outcome_sentence(forecast),
            "cost": f"{wording.cost_sentence(cost)} {wording.interval_sentence(cost)}".strip(),
        }

    @cached_property
    def _route(self) -> str:
        tour = self.last.calls.squares if self.last and self.last.is_solved else []
        return route_through(self.problem.board, tour)

    def _listed_undoings(self, counted: Mapping[bytes, int]) -> tuple[Undoing, ...]:
        if (key := (current_language.get(), bool(counted))) not in self._undoings:
            self._undoings[key] = tuple(
                Undoing(
                    each.number,
                    each.square,
                    wording.count_placements(each.cost),
                    Place(*each.undone_at),
                )
                for each in (mistake.knowing(counted) for mistake in self._mistakes)
            )
        return self._undoings[key]


@lru_cache(maxsize=1024)
def _costs_in_words(cost: Cost, program: str, _language: str) -> dict[str, str]:
    """Every frame of a run repeats them."""
    return {
        "cost": wording.cost_sentence(cost, program),
        "other_times": wording.other_times_sentence(cost, program),
        "interval": wording.interval_sentence(cost),
    }

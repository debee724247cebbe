"""Runs, steps and forecasts as plain data, for the API and the command line."""

from webapp.forecast import Cost, Forecast, wording
from webapp.presenters import presenter_of
from webapp.runs.run import Run
from webapp.search.position import Position


def run_data(status: str, last: Position) -> dict[str, object]:
    return _about(last.run) | {"status": status} | _counts_and_board(last)


def step_data(position: Position) -> dict[str, object]:
    made = position.last_try
    return {
        "step": position.step,
        "kind": position.kind,
        "depth": position.depth,
        "move": position.calls.choice(*made) + 1 if made else None,
        "square": position.target,
        "sentence": presenter_of(position.run).sentence(position),
        "exact": position.exact,
    } | _counts_and_board(position)


def forecast_data(forecast: Forecast, cost: Cost) -> dict[str, object]:
    sentences = [wording.cost_sentence(cost), wording.interval_sentence(cost)]
    return _about(forecast.run) | {
        "exists": forecast.exists,
        "board": forecast.board,
        "placements": cost.placements,
        "low": cost.low,
        "high": cost.high,
        "exact": cost.exact,
        "outcome": wording.outcome_sentence(forecast),
        "cost": " ".join(sentences).strip(),
    }


def _about(run: Run) -> dict[str, object]:
    if run.problem != "knight":
        return {"problem": run.problem, "order": None}
    return {
        "problem": run.problem,
        "start": run.start,
        "order": run.order,
        "strategy": run.strategy,
    }


def _counts_and_board(position: Position) -> dict[str, object]:
    return {
        "steps": position.step,
        "tries": position.tries,
        "placements": position.placements,
        "undos": position.undos,
        "board": position.numbered_board(),
    }

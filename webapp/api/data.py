"""Runs and steps as plain data."""

from webapp.problems import problem_of
from webapp.search.position import Position


def run_data(status: str, last: Position) -> dict[str, object]:
    return problem_of(last.run).data | {"status": status} | _counts_and_board(last)


def step_data(position: Position) -> dict[str, object]:
    made = position.last_try
    return {
        "step": position.step,
        "kind": position.kind,
        "depth": position.depth,
        "move": position.calls.choice(*made) + 1 if made else None,
        "square": position.target,
        "sentence": problem_of(position.run).sentence(position),
        "exact": position.exact,
    } | _counts_and_board(position)


def _counts_and_board(position: Position) -> dict[str, object]:
    return {
        "steps": position.step,
        "tries": position.tries,
        "placements": position.placements,
        "undos": position.undos,
        "board": position.numbered_board(),
    }

"""A range of steps as CSV or JSON Lines, in pieces, so that any length can be streamed."""

import sys
from collections.abc import Iterator
from itertools import islice

from webapp.search.calls import Calls
from webapp.search.position import Position

FIELDS = ("step", "kind", "depth", "move", "row", "column", "tries", "placements", "undos")
MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl"}
ROWS_IN_A_PIECE = 2000

# Every value is a number or one of a few fixed words, so nothing needs quoting.
_JSON_ROW = "{" + ",".join(f'"{name}":' + ('"%s"' if name == "kind" else "%s") for name in FIELDS)
_ROWS = {"csv": ",".join(["%s"] * len(FIELDS)) + "\n", "jsonl": _JSON_ROW + "}\n"}
_NO_MOVE = {"csv": "", "jsonl": "null"}


def export(first: Position, last_step: int | None, format_name: str) -> Iterator[str]:
    """From a position to a step, or to the end of the search if that comes first."""
    if format_name == "csv":
        yield ",".join(FIELDS) + "\n"
    count = None if last_step is None else min(last_step - first.step + 1, sys.maxsize)
    rows = islice(_rows(first, _ROWS[format_name], _NO_MOVE[format_name]), count)
    while piece := "".join(islice(rows, ROWS_IN_A_PIECE)):
        yield piece


def _rows(first: Position, row: str, no_move: str) -> Iterator[str]:
    """Only refused tries lie between two moves, and they need no Position each."""
    yield row % _values(first, no_move)
    # The part of a refusal's row that is the same each time that a call makes that choice.
    refusals: dict[tuple[int, int, int], str] = {}
    before = first
    for move in first.walk_moves():
        calls, level, step, tries = before.calls, before.level, before.step, before.tries
        spot, placements, undos = calls.spots[level], before.placements, before.undos
        for rank in range(before.tried, before.tried + move.step - step - 1):
            if (key := (level, spot, calls.choice(level, rank))) not in refusals:
                refusals[key] = _refusal(row, calls, level, rank)
            step, tries = step + 1, tries + 1
            yield refusals[key] % (step, tries, placements, undos)
        yield row % _values(move, no_move)
        before = move


def _refusal(row: str, calls: Calls, level: int, rank: int) -> str:
    what = calls.kind_of_try(level, rank), level + 1, calls.choice(level, rank) + 1
    return row % ("%d", *what, *calls.target(level, rank), "%d", "%d", "%d")


def _values(position: Position, no_move: str) -> tuple[object, ...]:
    move: object = no_move
    square: tuple[object, ...] = (no_move, no_move)
    if made := position.last_try:
        move, square = position.calls.choice(*made) + 1, position.calls.target(*made)
    elif position.calls.squares:
        square = position.calls.squares[0]
    counts = (position.tries, position.placements, position.undos)
    return (position.step, position.kind, position.depth, move, *square, *counts)

"""A range of steps as CSV or JSON Lines, in pieces, so that any length can be streamed."""

import sys
from collections.abc import Iterator
from itertools import chain, islice

from webapp.search.position import Position

FIELDS = ("step", "kind", "depth", "move", "row", "column", "tries", "placements", "undos")
MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl"}
ROWS_IN_A_PIECE = 200

# Every value is a number or one of a few fixed words, so nothing needs quoting.
_JSON_ROW = "{" + ",".join(f'"{name}":' + ('"%s"' if name == "kind" else "%s") for name in FIELDS)
_ROWS = {"csv": ",".join(["%s"] * len(FIELDS)) + "\n", "jsonl": _JSON_ROW + "}\n"}
_NO_MOVE = {"csv": "", "jsonl": "null"}


def export(first: Position, last_step: int | None, format_name: str) -> Iterator[str]:
    """From a position to a step, or to the end of the search if that comes first."""
    if format_name == "csv":
        yield ",".join(FIELDS) + "\n"
    later = None if last_step is None else min(last_step - first.step, sys.maxsize)
    positions = chain([first], islice(first.walk(), later))
    rows = (_ROWS[format_name] % _values(each, _NO_MOVE[format_name]) for each in positions)
    while piece := "".join(islice(rows, ROWS_IN_A_PIECE)):
        yield piece


def _values(position: Position, no_move: str) -> tuple[object, ...]:
    move: object = no_move
    square: tuple[object, ...] = (no_move, no_move)
    if made := position.last_try:
        move, square = position.calls.choice(*made) + 1, position.calls.target(*made)
    elif position.calls.squares:
        square = position.calls.squares[0]
    counts = (position.tries, position.placements, position.undos)
    return (position.step, position.kind, position.depth, move, *square, *counts)

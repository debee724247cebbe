"""The jumps in a log, whether or not a knight can make them."""

from collections.abc import Iterator, Sequence

from webapp.problems.knight.bugs.running import Mark
from webapp.runs.squares import Move


def jumps_in(marks: Sequence[Mark]) -> Iterator[Move]:
    """Each is from the latest square whose number is one lower."""
    latest: dict[int, tuple[int, int]] = {}
    for number, row, column in marks:
        if origin := latest.get(number - 1):
            yield Move(row - origin[0], column - origin[1])
        latest[number] = row, column

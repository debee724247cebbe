"""Every limit of the product, in one table. docs/limits.md lists the same."""

from dataclasses import dataclass, field
from typing import Any


def limit(value: float, meaning: str) -> Any:
    return field(default=value, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Limits:
    board_side: int = limit(20, "Squares along one side of a board")
    field_characters: int = limit(100, "Characters in a board, square or number")
    order_characters: int = limit(4000, "Characters of text from which an order is read")
    placements: int = limit(10**9, "Placements after which recording pauses")
    most_placements: int = limit(10**10, "Placements to which recording can be continued")
    store_megabytes: int = limit(256, "Megabytes of traces kept on disk")
    memory_megabytes: int = limit(64, "Megabytes of traces kept in memory")
    recordings: int = limit(48, "Runs being recorded at once")
    unwatched_seconds: int = limit(15, "Seconds for which a run that nobody asks about is recorded")


LIMITS = Limits()

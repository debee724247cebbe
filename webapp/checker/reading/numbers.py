"""The numbers and the chess squares in one line of text."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

Line = tuple[int, str]  # its number in the text, from 1, and what it says
Entry = tuple[int, int, int]  # of a log: a number and a square, as they were printed

# A dash between two numbers is no minus, and a spreadsheet may write 7 as 7.0.
NUMBER = r"((?:(?<![\w)\]-])-)?[0-9]{1,18})(?:\.0+(?![0-9]))?"
CHESS_SQUARE = re.compile(r"\bN?([a-tA-T])([1-9][0-9]?)\b")
_NUMBER = re.compile(NUMBER)


class PrintedSquare(NamedTuple):
    """A square as it was printed. For a chess square, the rank and the file."""

    line: int
    first: int
    second: int
    is_chess: bool = False


def numbers_of(text: str) -> list[int]:
    return list(map(int, _NUMBER.findall(text)))


def numbers_and_words(text: str) -> tuple[list[int], frozenset[str]]:
    """Lines that one statement printed have the same other characters, however they are padded."""
    parts = _NUMBER.split(text)
    return list(map(int, parts[1::2])), frozenset("".join(parts[::2])) - {" ", "\t"}


def rank_and_file(square: re.Match[str]) -> tuple[int, int]:
    return int(square[2]), ord(square[1].lower()) - ord("a") + 1


def is_jump(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """Are these two squares a knight's move apart?"""
    return abs((one[0] - other[0]) * (one[1] - other[1])) == 2


def likeness(entries: Sequence[Entry]) -> int:
    """How much these look like a search's placements, and not like its tries or its undos."""
    return sum(
        1 + is_jump(one[1:], other[1:])
        for one, other in pairwise(entries)
        if other[0] == one[0] + 1 and other[1:] != one[1:]
    )

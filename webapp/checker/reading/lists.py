"""Finding a list of squares: (0, 0) (1, 2), or a1 b3, or two numbers on each line."""

import re
from collections import Counter

from webapp.checker.reading.numbers import (
    CHESS_SQUARE,
    Line,
    PrintedSquare,
    numbers_and_words,
    numbers_of,
    rank_and_file,
)

IN_BRACKETS = re.compile(r"[(\[{] *(-?[0-9]{1,3}) *(?:[,; ]|\]\[) *(-?[0-9]{1,3}) *[)\]}]")
WITH_COMMA = re.compile(r"(?<![0-9])(?<![0-9],)([0-9]{1,2}) ?, ?([0-9]{1,2})(?!,?[0-9])")
FEWEST = 3


def read_list(lines: list[Line], in_brackets: bool) -> list[PrintedSquare]:
    """Squares in brackets, and chess squares, cannot be mistaken for the rows of a board."""
    read = _marked if in_brackets else _bare
    rows = [(text, pairs) for line, text in lines if (pairs := read(line, text))]
    if any(len(pairs) > 2 for _text, pairs in rows):
        rows = [row for row in rows if len(row[1]) > 1 or not re.search(r"[^\W\d]{2}", row[0])]
    elif rows:  # A heading, such as "Start: (0, 0)", has other words than the list.
        commonest = Counter(_words(text) for text, _pairs in rows).most_common(1)[0][0]
        rows = [row for row in rows if _words(row[0]) == commonest]
    squares = [pair for _text, pairs in rows for pair in pairs]
    arrivals, departures = squares[1:-1:2], squares[2::2]
    if len(squares) % 2 == 0 and [each[1:] for each in arrivals] == [e[1:] for e in departures]:
        squares = squares[:1] + squares[1::2]  # Each jump was printed with both its ends.
    return squares if len(squares) >= FEWEST else []


def _words(text: str) -> frozenset[str]:
    words = numbers_and_words(CHESS_SQUARE.sub("", text))[1]
    return frozenset(filter(str.isalpha, words))


def _marked(line: int, text: str) -> list[PrintedSquare]:
    return [
        PrintedSquare(line, int(row), int(column)) for row, column in IN_BRACKETS.findall(text)
    ] or [
        PrintedSquare(line, *rank_and_file(square), is_chess=True)
        for square in CHESS_SQUARE.finditer(text)
    ]


def _bare(line: int, text: str) -> list[PrintedSquare]:
    numbers = numbers_of(text)
    if len(numbers) == 2 or len(WITH_COMMA.findall(text)) * 2 == len(numbers):
        return [
            PrintedSquare(line, *pair) for pair in zip(numbers[::2], numbers[1::2], strict=True)
        ]
    return []

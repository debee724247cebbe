"""Boards and lists of squares, with whatever a program prints around them."""

from itertools import pairwise

import pytest
from hypothesis import given, strategies

from tests.checker.printouts import board_text, checked, rows_of, tour_of
from webapp.errors import InputError

TOUR = tour_of(board=5, strategy="warnsdorff")
RULE = "+----" * 5 + "+\n"


def labelled(rows, labels):
    return [f"{label} | {board_text([row])}" for label, row in zip(labels, rows, strict=True)]


BOARDS = {
    "plain": board_text,
    "heading": lambda rows: (
        f"Tour on 5 x 5 from 1, 1:\n\n{board_text(rows)}\nTook 0.25 s, 74 calls"
    ),
    "grid": lambda rows: RULE + "".join(f"| {board_text([r], ' | ')[:-1]} |\n{RULE}" for r in rows),
    "spaced": lambda rows: board_text(rows).replace("\n", "\n\n"),
    "zeros": lambda rows: "\n".join(" ".join(f"{each:02}" for each in row) for row in rows),
    "labels": lambda rows: "     0  1  2  3  4\n" + "".join(labelled(rows, range(5))),
    "chess": lambda rows: "".join(labelled(rows, range(5, 0, -1))) + "     a  b  c  d  e\n",
    "lists": lambda rows: "\n".join(map(str, rows)),
    "nested": str,
    "tabs": lambda rows: board_text(rows, "\t").replace("\n", "\r\n"),
    "semicolons": lambda rows: "\ufeffA;B;C;D;E\r\n" + board_text(rows, ";") + ";;;;\r\n",
    "quoted": lambda rows: "\n".join(",".join(f'"{each}.0"' for each in row) for row in rows),
    "numpy": lambda rows: "\n".join(" ".join(f"{each:.18e}" for each in row) for row in rows),
    "coloured": lambda rows: board_text(rows, "\x1b[0m \x1b[1;32m"),
    "console": lambda rows: (
        f"C:\\lab3> tour.exe\n{board_text(rows)}Press any key to continue . . ."
    ),
}
LISTS = {
    "tuples": str,
    "from 0": lambda path: " -> ".join(f"({row - 1},{column - 1})" for row, column in path),
    "lines": lambda path: "Path:\n" + "".join(f"{row} {column}\n" for row, column in path),
    "chess": lambda path: ", ".join(f"{'abcde'[column - 1]}{6 - row}" for row, column in path),
    "heading": lambda path: "Start: (1, 1)\n" + "\n".join(f"[{r}, {c}]" for r, c in path),
}


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("style", BOARDS)
def test_a_board_in_any_style(style, first):
    rows = rows_of(TOUR, (5, 5), first)
    verdict = checked(BOARDS[style](rows))
    assert (verdict.finding, verdict.is_closed) == ("right", False)
    assert verdict.picture.numbers == [list(map(str, row)) for row in rows]
    rows[1][1], rows[3][2] = rows[3][2], rows[1][1]
    assert checked(BOARDS[style](rows)).finding == "wrong"


@pytest.mark.parametrize("style", LISTS)
def test_a_list_in_any_style(style):
    assert checked(LISTS[style](TOUR)).headline == "This is a tour."
    assert "not a knight’s move" in checked(LISTS[style](TOUR[:9] + TOUR[10:])).sentence


@given(strategies.integers(2, 22), strategies.integers(1, 2))
def test_the_first_wrong_jump_is_named(at, gap):
    path = list(TOUR)
    path[at], path[at + gap] = path[at + gap], path[at]
    jumps = [(a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for a, b in pairwise(path)]
    wrong = next((number for number, jump in enumerate(jumps, start=1) if jump != 5), None)
    verdict = checked(board_text(rows_of(path, (5, 5))))
    assert verdict.ok == (wrong is None)
    assert verdict.ok or f"The jump from {wrong} on {path[wrong - 1]}" in verdict.sentence


def test_a_square_left_out_is_named():
    verdict = checked(board_text(rows_of(TOUR[:-1], (5, 5))), start="1,1")
    assert not verdict.ok
    assert f"never visits {TOUR[-1]}" in verdict.sentence


def test_closed_tours():
    closed = tour_of(board=6, start="2,2", closed="on", strategy="warnsdorff")
    assert checked(board_text(rows_of(closed, (6, 6)))).is_closed
    assert checked(str([*closed, closed[0]]), closed="on").finding == "right"
    assert "It is not closed" in checked(str(TOUR), closed="on").sentence


def test_a_tour_of_another_task_is_wrong():
    text = board_text(rows_of(TOUR, (5, 5)))
    assert "should start on (3, 3)" in checked(text, board=5, start="3,3").sentence
    assert not checked(text, board=6).ok


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (" \n", "makes a log"),
        ("Hello", "No board"),
        ("Solution does not exist", "makes a log"),
        ("dx = [2, 1, -1, -2, -2, -1, 1, 2]\ndef solve(x, y):\n    return True", "source code"),
    ],
)
def test_what_cannot_be_judged_says_what_to_do(text, advice):
    with pytest.raises(InputError, match=advice):
        checked(text)

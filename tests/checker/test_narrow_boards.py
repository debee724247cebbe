"""A board of three columns has three numbers in a line, as a log has."""

import pytest

from tests.checker.printouts import board_text, checked, log_of, marks_in, rows_of, tour_of
from webapp.checker.reading import read_printout

RUN = {"board": "4x3", "start": "1,1"}
MARKS, TOUR = marks_in(**RUN), tour_of(**RUN)
LINES = ["{} {} {}", "{:2} {:2} {:2}", "{1} {2} {0}", "{0} {2} {1}"]


def lines_of_log(text):
    return read_printout(text).log.lines


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("first", [0, 1])
def test_a_board_of_any_fullness_is_no_part_of_the_log(line, base, first):
    log = log_of([(number - 1 + first, *square) for number, *square in MARKS], line, base)
    count = len(MARKS)
    for length in range(len(TOUR) + 1):
        board = board_text(rows_of(TOUR[:length], (4, 3), first))
        assert lines_of_log(log + board) == list(range(1, count + 1)), board
        assert lines_of_log(board + log) == list(range(5, count + 5)), board
        assert lines_of_log(board + log + board) == list(range(5, count + 5)), board


def test_a_tall_board_one_square_short():
    marks, tour = marks_in(board="7x3"), tour_of(board="7x3")
    short = next(at for at, mark in enumerate(marks) if mark[0] == len(tour) - 1) + 1
    latest = {number: (row, column) for number, row, column in marks[:short]}
    text = log_of(marks[:short]) + board_text(rows_of(list(latest.values()), (7, 3)))
    assert checked(text, board="7x3").bug == "stops-early"


def test_a_board_on_which_numbers_were_overwritten():
    log = "1 0 0\n2 1 2\n" + "".join(f"{n} 0 0\n{n + 1} 1 2\n" for n in range(3, 12, 2))
    text = log + board_text([[11, 0, 0], [0, 0, 12], [0, 0, 0], [0, 0, 0]])
    assert lines_of_log(text) == list(range(1, 13))


@pytest.mark.parametrize("board", ["3", "4x3", "3x4", "4", "5"])
@pytest.mark.parametrize("base", [0, 1])
def test_no_end_of_a_log_is_taken_for_a_board(board, base):
    marks = marks_in(2000, board=board)[:150]
    for length in range(2, len(marks) + 1):
        assert len(lines_of_log(log_of(marks[:length], base=base))) == length

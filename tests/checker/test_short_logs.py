"""Logs that say little by themselves."""

from webapp.checker.judging import check
from webapp.checker.slowness import advice_on
from webapp.problems import problem_of, read_run

TOUR = [[10, 7, 4, 1], [5, 2, 11, 8], [12, 9, 6, 3]]


def test_the_tour_after_a_log_gives_the_size_of_the_board():
    marks = sorted((TOUR[row][column], row, column) for row in range(3) for column in range(4))
    verdict = check("".join(" ".join(map(str, line)) + "\n" for line in [*marks, *TOUR]))
    assert (verdict.finding, verdict.run.board) == ("right", (3, 4))
    assert "4x4" not in " ".join(verdict.inferred)


def test_the_start_alone_is_no_search():
    verdict = check("1 0 0\n")
    assert (verdict.finding, verdict.bugs) == ("wrong", [])
    assert "test for a full board" in verdict.sentence


def test_a_program_that_hangs_is_sent_to_its_test_for_a_full_board_however_long_its_search():
    for board in "568":
        forecast = problem_of(read_run({"board": board})).forecast().data(None)
        assert "test for a full board" in " ".join(advice_on(forecast).paragraphs), board

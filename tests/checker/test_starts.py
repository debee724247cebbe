"""A log that is numbered from 0 and lacks the start looks like one from 1 that has it."""

import pytest

from tests.checker.printouts import checked, log_of, marks_in

ORDER = "43218765"  # of the commonest textbook program


def without_start(marks):
    return log_of([(number - 1, *square) for number, *square in marks[1:]], base=0)


def said(verdict):
    return " ".join([verdict.sentence, *verdict.inferred]).replace("\N{NO-BREAK SPACE}", " ")


EITHER_WAY = without_start(marks_in(3000, board=8, order=ORDER))


def test_a_start_in_doubt_is_assumed_and_asked_for():
    verdict = checked(EITHER_WAY, board=8)
    assert (verdict.finding, verdict.run.start) == ("so-far", (1, 1))
    assert [each.value for each in verdict.questions[0].answers] == [(1, 1), (3, 2)]
    assert "We assumed that the log leaves out the start, and that it is (0, 0)." in said(verdict)
    assert "The knight starts on" not in said(verdict)


@pytest.mark.parametrize("start", [(1, 1), (3, 2)])
def test_the_answer_settles_it(start):
    verdict = checked(EITHER_WAY, board=8, start="{},{}".format(*start))
    assert (verdict.finding, verdict.run.start, verdict.questions) == ("so-far", start, [])
    assert "and that it is" not in said(verdict)


def test_a_square_that_is_passed_over_is_the_start():
    verdict = checked(without_start(marks_in(9000, board=5, start="3,3")), board=5)
    assert (verdict.ok, verdict.run.start, verdict.questions) == (True, (3, 3), [])


def test_a_first_line_is_the_start_if_every_square_beside_it_is_entered():
    verdict = checked(log_of(marks_in(9000, board=5, start="2,3"), base=0), board=5)
    assert "The knight starts on (1, 2)." in said(verdict)


@pytest.mark.parametrize("order", [ORDER, "12345678"])
def test_no_wrong_start_is_stated_as_a_fact(order):
    for start in [(row, column) for row in range(1, 9) for column in range(1, 9, 3)]:
        marks = marks_in(1500, board=8, start="{},{}".format(*start), order=order)
        verdict = checked(without_start(marks), board=8)
        assert verdict.ok, start
        assert verdict.run.start == start or "We assumed" in said(verdict), start


# From (0, 0) on 5x5 with `> 0`, all that is left is a right search of 4x4.
PAST_ROW_0 = log_of(marks_in(board=4, start="2,1", order=ORDER))


@pytest.mark.parametrize("told", [{}, {"start": "1,1"}, {"start": "1,1", "order": ORDER}], ids=str)
@pytest.mark.parametrize("first_line", ["", "0 0 0\n"])
def test_too_tight_an_edge_at_row_0(first_line, told):
    verdict = checked(first_line + PAST_ROW_0, board=5, **told)
    assert (verdict.bug, verdict.base, verdict.run.start) == ("edge-too-tight", 0, (1, 1))
    assert (verdict.bugs[0][0].link_name, verdict.bugs[0][1].start) == (
        "edge-too-tight-low",
        (1, 1),
    )


def test_a_guessed_board_may_hide_the_start():
    assert "The knight starts on" not in said(checked(PAST_ROW_0 + "No solution\n"))


def test_the_right_search_differs_from_the_log_where_they_are_said_to_part():
    log = log_of(marks_in(board=4, start="1,2", order="81726354"))  # `> 0` on 5x5, from (0, 0)
    verdict = checked(log, board=5, start="1,1")
    assert verdict.parting.yours[0] != verdict.parting.right[0]


def one_too_low(marks):
    return without_start([(number - 1, *square) for number, *square in marks])


@pytest.mark.parametrize("told", [{}, {"start": "1,1"}], ids=str)
@pytest.mark.parametrize("side", [5, 8])
def test_a_first_move_that_gets_the_number_0(side, told):
    verdict = checked(one_too_low(marks_in(2000, board=side, order=ORDER)), board=side, **told)
    assert (verdict.finding, verdict.run.start) == ("doubt", (1, 1))
    assert "number in the first call" in verdict.sentence
    assert "The knight starts on" not in said(verdict)


def test_but_such_a_log_is_right_if_it_ends_with_its_tour_or_starts_there():
    assert checked(one_too_low(marks_in(board=5)), board=5).finding == "right"
    text = one_too_low(marks_in(2000, board=8, order=ORDER))
    assert checked(text, board=8).data["unknown"] == ["start"]
    assert checked(text, board=8, start="3,2").finding == "so-far"

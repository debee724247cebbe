"""Logs of right searches, whole, cut short, or with one line spoilt."""

import pytest
from hypothesis import given, settings, strategies

from tests.checker.printouts import checked, log_of, marks_in
from tests.checker.students import STUDENTS
from webapp.errors import InputError

LONG = marks_in(board=8, order="78126543", most_steps=9000)
orders = strategies.permutations("12345678").map("".join)


@settings(max_examples=20)
@given(
    strategies.sampled_from(["3x4", "4", "5", "5x6", "8", "12"]),
    strategies.sampled_from(["1,1", "2,3", "3,1"]),
    orders,
    strategies.sampled_from(["plain", "plain", "warnsdorff", "pruned"]),
    strategies.integers(30, 1000),
    strategies.integers(0, 1),
    strategies.sets(strategies.sampled_from(["board", "start", "order", "strategy"])),
)
def test_a_right_search_passes_wherever_it_stops(board, start, order, strategy, steps, base, told):
    fields = {"board": board, "start": start, "order": order, "strategy": strategy}
    text = log_of(marks_in(steps, **fields), base=base)
    verdict = checked(text, **{name: fields[name] for name in told})
    if strategy == "pruned" and verdict.finding == "doubt":  # A bug may print a short log too.
        verdict = checked(text, **{name: fields[name] for name in told | {"strategy"}})
    assert (verdict.ok, verdict.line) == (True, None), verdict.sentence


@pytest.mark.parametrize(
    "line",
    [
        "{},{},{}",
        "{}\t{}\t{}\r",
        '"{}";"{}";"{}"',
        "step {}: ({}, {})",
        "{1} {2} <- {0}",
        "{:4}{:4}{:4}",
    ],
)
def test_a_log_in_any_style(line):
    spoilt = [*LONG[:99], (LONG[99][0], *LONG[98][1:]), *LONG[100:]]
    assert checked("Searching 8 x 8\n" + log_of(LONG, line)).data["order"] == "78126543"
    assert checked("Searching 8 x 8\n" + log_of(spoilt, line)).line == 101


@settings(max_examples=8)
@given(strategies.integers(1, len(LONG) - 2))
def test_a_missing_line_is_found(at):
    text = log_of(LONG[:at] + LONG[at + 1 :])
    verdict = checked(text, board=8, start="1,1", order="78126543")
    assert (verdict.ok, verdict.line, verdict.bug) == (False, at + 1, None)
    assert "no classic bug" in verdict.sentence
    assert verdict.parting.right[:2] == LONG[at : at + 2]


def test_a_log_that_stops_at_the_first_dead_end_names_the_bugs_that_would():
    dead_end = next(at for at, mark in enumerate(LONG) if mark[0] <= at)
    verdict = checked(log_of(LONG[:dead_end]), board=8)
    assert (verdict.ok, verdict.line) == (True, None)
    assert {"first-move-only", "shared-counter"} <= set(verdict.data["bugs"])
    assert not checked(log_of(LONG[:dead_end]) + "No solution", board=8).ok
    assert not checked(log_of(LONG[: dead_end + 20]), board=8).bugs


def test_a_right_but_slow_search_gets_its_forecast():
    verdict = checked(log_of(LONG, base=0) + "4", board=8)  # Ctrl+C cuts the last line.
    assert (verdict.finding, verdict.needs_forecast) == ("so-far", True)
    assert (verdict.run.board, verdict.run.start) == ((8, 8), (1, 1))


def test_a_complete_search_of_a_guessed_board_is_right_if_that_is_the_board():
    text = log_of(marks_in(board=4)) + "No tour\n"
    verdict = checked(text)
    assert (verdict.ok, verdict.bug, verdict.finding) == (True, None, "needs-details")
    assert checked(text, board=4).finding == "right"
    assert checked(text, board=4).data["bugs"] == []
    assert checked(text, board=5).bug == "edge-too-tight"


@pytest.mark.parametrize(
    ("side", "fields"), [(5, {"start": "1,2"}), (7, {}), (5, {"start": "3,3", "find": "all"})]
)
def test_a_guessed_board_may_be_the_work_of_too_tight_an_edge(side, fields):
    text = log_of(marks_in(200_000 if "find" in fields else 3000, board=side, **fields))
    verdict = checked(text)
    assert verdict.headline == "How large is your board?"
    assert [each.value for each in verdict.questions[0].answers] == [(side, side), (side + 1,) * 2]
    assert "too tight" not in checked(text, board=side).sentence


def test_going_on_after_a_tour_is_right_only_when_meant():
    text = log_of(marks_in(board="3x4", find="all"))
    assert checked(text).finding == "doubt"
    assert "finds 2 tours" in checked(text, find="all").sentence
    assert checked(text, find="first").bug == "ignores-success"


def test_blocked_squares():
    text = log_of(marks_in(2000, board=5, blocked="2,3"))
    assert checked(text, board=5, blocked="2,3").ok
    assert not checked(text, board=5, blocked="3,2", start="1,1", order="12345678").ok


def test_the_end_of_a_log_shows_a_wrong_jump_but_proves_nothing():
    for cut in (0, 1):
        with pytest.raises(InputError, match="only the end of a log"):
            checked(log_of(LONG[500:])[cut:])
    at = next(at for at in range(600, 700) if LONG[at][0] > LONG[at - 1][0])
    spoilt = [*LONG[500:at], (LONG[at][0], *LONG[at - 1][1:]), *LONG[at + 1 :]]
    assert checked(log_of(spoilt)).line == at - 499


@pytest.mark.parametrize("language", STUDENTS)
def test_source_code_is_sent_back(language):
    with pytest.raises(InputError, match="source code"):
        checked(STUDENTS[language].source())

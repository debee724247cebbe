"""A wrong program is not reassured, and is told where to look."""

import random

import pytest
from click.testing import CliRunner

from tests.checker.mutants import FROM_ONE, FROM_ZERO, false_verdicts, is_right, mutants, output_of
from tests.checker.printouts import checked, log_of, marks_in
from tests.checker.pruners import pruned_log
from webapp.cli.main import main
from webapp.limits import LIMITS


def changed(old, new, board, program=FROM_ZERO):
    assert old in program
    return output_of(program.replace(old, new, 1), board)[0]


@pytest.mark.parametrize("program", [FROM_ZERO, FROM_ONE], ids=["from 0", "from 1"])
def test_no_verdict_on_a_mutant_is_false(program):
    assert is_right(output_of(program, (4, 3))[0], (4, 3))
    sample = random.Random(1).sample(list(mutants(program)), 50)
    verdicts = false_verdicts(sample, (4, 3))
    assert len(verdicts) > 10
    assert [each for each in verdicts if each[1]] == []


@pytest.mark.parametrize(
    ("old", "new", "side"),
    [
        ("nx >= 0", "nx >= 1", 6),
        ("nx < H", "nx < ny", 5),
        ("board[0][0]", "board[0][1]", 5),
        ("board[0][0]", "board[-1][0]", 5),
        ("go(0, 0", "go(0, 1", 6),
    ],
)
def test_neither_pruning_nor_a_free_order_excuses_a_bug(old, new, side):
    assert not checked(changed(old, new, (side, side)), board=side).ok


@pytest.mark.parametrize(
    ("loop", "side", "given"),
    [
        ("H", 6, {}),
        ("H", 6, {"start": "1,1"}),
        ("H", 5, {}),
        ("3", 6, {}),
        ("0, 8, 2", 6, {"order": "43218765"}),
    ],
)
def test_a_short_loop_is_named(loop, side, given):
    verdict = checked(changed("range(8)", f"range({loop})", (side, side)), board=side, **given)
    assert (verdict.finding, verdict.bug, verdict.run.start) == ("wrong", "missing-moves", (1, 1))


def test_pruning_that_was_not_declared_is_owned_up_to():
    text = pruned_log("three ends", True, (5, 5), (1, 1), "12345678", 600)
    assert "on purpose" in checked(text, board=5).gist
    assert "on purpose" not in checked(text, board=5, strategy="pruned").sentence


@pytest.mark.parametrize(("start", "finding", "status"), [("1,1", "wrong", 1), ("1,2", "right", 0)])
def test_no_tour_at_the_end_of_too_long_a_file_is_judged(start, finding, status):
    log = log_of(marks_in(300, board=5, start=start))
    text = log + "\n" * LIMITS.check_lines + "Solution does not exist\n"
    result = CliRunner().invoke(main, ["check", "-", "--board", "5"], input=text)
    assert (result.output.startswith(f"-  {finding}  "), result.exit_code) == (True, status)
    assert "so far" not in result.output


@pytest.mark.parametrize("board", [(4, 3), (3, 4), (7, 3)])
@pytest.mark.parametrize("cell", ["max(each - 1, 1)", "1", "0", "each % 5", "each * (each < 9)"])
def test_any_wrong_board_after_a_tour(board, cell):
    text = changed("*row[1:]", f"*[{cell} for each in row[1:]]", board, FROM_ONE)
    counted = "".join(
        f"{at} {line}" if at < text.count("\n") - board[0] else line
        for at, line in enumerate(text.splitlines(keepends=True))
    )
    size = "{}x{}".format(*board)
    for verdict in (checked(text, board=size), checked(counted, board=size)):
        assert "the board that it prints is wrong" in verdict.headline


def test_a_board_that_cannot_be_read_is_not_passed_over():
    verdict = checked(changed("*row[1:]", "*row[2:]", (4, 3), FROM_ONE), board="4x3")
    assert (verdict.ok, "cannot read the board" in verdict.headline) == (False, True)


def test_a_log_of_old_squares_points_at_the_print():
    verdict = checked(changed("print(k, nx, ny)", "print(k, x, y)", (5, 5)), board=5)
    assert "the variables in the line that prints" in verdict.sentence


def test_both_causes_of_going_on_after_a_tour_are_named():
    text = changed("k >= H", "k > H", (4, 3), FROM_ONE)
    assert "[ignores-success, misses-full-board]" in checked(text, board="4x3").gist

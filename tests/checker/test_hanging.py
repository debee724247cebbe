"""A program that hangs or crashes, and leaves only a few lines or none."""

import io
import subprocess

import pytest

from tests.checker.beginners import NEXT, OWN, output
from tests.checker.printouts import checked, log_of, marks_in
from tests.web.pages import text_of
from webapp.checker.routes import BEGINNING, LOG_LINES

# The watchdog stands for the student who presses Ctrl+C.
WHILE = (
    "    for dx, dy in moves:\n",
    "    i = turns = 0\n    while i < 8:\n        dx, dy = moves[i]\n        turns += 1\n"
    "        if turns > 99: raise KeyboardInterrupt\n",
)
ON_BOARD = "0 <= nx < N and 0 <= ny < N"


@pytest.mark.parametrize("order", ["43218765", "12345678", "45362718"])
@pytest.mark.parametrize(
    "moves_on",
    ["False", f"not ({ON_BOARD})", f"{ON_BOARD}"],
    ids=["never", "only off the board", "only on the board"],
)
def test_a_counter_that_stands_still_is_named(moves_on, order):
    step = "return True\n    board", f"return True\n        i += {moves_on}\n    board"
    log = output(OWN, *WHILE, *step, start=(2, 2), order=order)
    stopped = checked(log + "^C\n", board=5)
    assert (stopped.finding, stopped.data["bugs"]) == ("wrong", ["stuck-loop"])
    assert "stuck-loop" in checked(log, board=5).data["bugs"]
    assert "stuck-loop" not in checked(log + "No solution\n", board=5).data["bugs"]


def test_a_program_that_had_to_be_stopped_has_no_bug_that_would_have_ended_it():
    marks = marks_in(4000, board=6)
    dead_end = next(at for at, mark in enumerate(marks) if mark[0] <= at)
    log = log_of(marks[:dead_end])
    assert "first-move-only" in checked(log, board=6).data["bugs"]
    verdict = checked(log + "KeyboardInterrupt\n", board=6)
    assert (verdict.bugs, "stuck in a loop" in verdict.sentence) == ([], True)
    assert "stuck" not in checked(log_of(marks) + "^C\n", board=6).sentence


@pytest.mark.parametrize(("language", "compiler"), [("C", "gcc"), ("C++", "g++")])
def test_our_log_line_outlasts_a_crash(language, compiler, tmp_path):
    headers = "#include <stdio.h>\n#include <stdlib.h>\n" + "#include <iostream>\n" * (
        language != "C"
    )
    body = f"int number = 1, row = 0, col = 0; {LOG_LINES[language]} _Exit(1);"
    (tmp_path / "a.c").write_text(f"{headers}int main() {{ {body} }}")
    subprocess.run([compiler, "a.c"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "a.out"], capture_output=True).stdout == b"1 0 0\n"


@pytest.mark.parametrize(("name", "words"), [("log.txt", "without the file"), (BEGINNING, "again")])
def test_an_empty_file_is_explained(client, name, words):
    page = client.post("/check", data={"file": (io.BytesIO(), name)}).text
    assert words in text_of(page, "verdict")


def test_a_log_that_just_stops_at_a_dead_end_may_have_crashed():
    verdict = checked(output(NEXT, "range(8)", "range(9)").partition("Traceback")[0], board=5)
    assert "may have crashed" in verdict.sentence
    assert "nine-moves" in verdict.data["bugs"]


@pytest.mark.parametrize("runs", [1, 2])
def test_a_last_run_may_be_only_its_start(runs):
    verdict = checked(output(OWN, most=10**5) + "1 0 0\nNo solution\n" * runs, board=5)
    assert verdict.headline == "Your program makes no search."
    assert f"holds {runs + 1} runs" in verdict.sentence


def test_a_loop_from_0_over_a_table_from_1():
    text = output(NEXT, "board = [[", "moves = [None, *moves]\nboard = [[")
    for part in (text, text.partition("Traceback")[0]):
        assert "numbered 1 to 8" in checked(part, board=5).sentence

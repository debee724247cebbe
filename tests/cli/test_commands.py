import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.oracle import REFERENCE
from tests.servers import COMMAND
from webapp.cli.main import main


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def test_the_real_command_prints_the_tour():
    printed = subprocess.run([COMMAND, "solve", "--board", "8"], capture_output=True, text=True)
    tour = REFERENCE["runs"][2]["tour"]
    assert printed.stdout == "".join("".join(f"{n:4}" for n in row) + "\n" for row in tour)
    assert (printed.returncode, printed.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("solve --board 1", 0, "   1\n"),
        ("solve --problem queens --board 4", 0, "   0   1   0   0\n"),
        ("solve --board 4 --start 2,2", 1, "No tour from this square."),
        ("solve --problem queens --board 3", 1, "No solution."),
        ("solve --start 0,1", 2, "rows count from 1"),
        ("solve --limit many", 2, "not a whole number"),
        ("solve --limit 39", 3, "not finished at the limit of 39"),
        ("solve --limit 40", 0, "  25"),
        ("forecast --board 8 --order 78126543", 0, "Exactly 7,880,386,786,793 placements"),
        ("forecast --board 10", 0, "About "),
        ("solve --board 8 --order 78126543", 0, "   1  12   3  10   7  20  17  28\n"),
        (
            "trace --board 8 --start 8,8 --order 34567812 --first 2266428331",
            0,
            "\n2266428331,place,64,",
        ),
        ("forecast --board 7 --start 1,2", 1, "changes colour"),
        ("forecast --problem queens", 2, "Only the knight"),
        ("trace --first 253", 2, "ends at step 252"),
        ("trace --first 252 --last 1e19", 0, "252,place,25,"),
        ("trace --first 1e19", 2, "ends at step 252"),
        ("solve --limit 1e30", 0, "  25"),
        ("trace --first 5 --last 4", 2, "must come before"),
    ],
)
def test_exit_codes(arguments, code, words):
    result = run(*arguments.split())
    assert result.exit_code == code
    assert words in result.output


def test_an_order_from_standard_input():
    pasted = "\ufeffxs = [1, 2, 2, 1, -1, -2, -2, -1]\r\nys = [2, 1, -1, -2, -2, -1, 1, 2]\r\n"
    result = run("forecast", "--json", "--order", "-", input=pasted.encode())
    assert json.loads(result.stdout)["placements"] == 8839
    assert "first offset as the row" in result.stderr
    assert "from lines 1–2" in result.stderr


def test_output_is_utf_8_whatever_the_code_page():
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([COMMAND, "forecast", "--lang", "ru"], env=windows)
    assert "обход" in printed.decode()


@pytest.mark.parametrize(
    ("arguments", "words"), [("solve --lang ru --board 99", "клет"), ("--lessons уроки", "уроки")]
)
def test_so_are_refusals(arguments, words):
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.run([COMMAND, *arguments.split()], env=windows, capture_output=True)
    assert words in printed.stderr.decode()


def test_a_crash_does_not_say_that_there_is_no_solution(monkeypatch):
    monkeypatch.setattr("webapp.cli.searching.search", lambda *_arguments: 1 / 0)
    result = run("solve")
    assert (result.exit_code, "ZeroDivisionError" in result.stderr) == (4, True)


def test_a_range_deep_in_a_trace(client):
    printed = run("trace", "--board", "8", "--first", "29,178,000", "--format", "jsonl").stdout
    with client.get("/trace?board=8&first=29178000&format=jsonl") as reply:
        assert printed == reply.text
    assert [json.loads(line)["step"] for line in printed.split()] == [*range(29178000, 29178255)]


def test_help_loads_no_heavy_library():
    script = "import sys, webapp.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "numpy", "flask", "pydantic", "babel"} & set(loaded)

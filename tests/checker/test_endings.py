"""What a program prints after its log."""

import pytest

from tests.checker.beginners import NEXT, OWN, output
from tests.checker.printouts import checked, log_of, marks_in

BEGINNING = log_of(marks_in(60, board=5))
PYTHON = 'Traceback (most recent call last):\n  File "tour.py", line 9, in <module>\n'
JAVA = 'Exception in thread "main" java.lang.'


@pytest.mark.parametrize(
    ("ending", "error"),
    [
        (f"{PYTHON}IndexError: list index out of range\n", "IndexError"),
        (f"{JAVA}ArrayIndexOutOfBoundsException: 8\n", "ArrayIndexOutOfBoundsException"),
        ("Segmentation fault (core dumped)\n", "Segmentation fault"),
        ("Runtime error 201 at $0000000000401148\n", "Runtime error 201"),
    ],
)
def test_a_crash_is_named(ending, error):
    verdict = checked(BEGINNING + ending, board=5)
    assert (verdict.ok, verdict.headline) == (False, f"Your program crashes with “{error}”.")


@pytest.mark.parametrize("error", ["KeyboardInterrupt", "BrokenPipeError: [Errno 32] Broken pipe"])
def test_a_program_that_was_stopped_has_not_crashed(error):
    assert checked(f"{BEGINNING}{PYTHON}{error}\n", board=5).finding == "so-far"


def test_a_search_that_passes_its_tours_by_and_denies_them_is_wrong():
    log = log_of(marks_in(board="3x4", find="all"))
    assert checked(log, board="3x4", find="all").finding == "right"
    assert checked(log + "No tour\n", board="3x4", find="all").finding == "wrong"
    assert "test for a full board" in checked(log + "No tour\n", board="3x4").sentence


EARLY = "k == N * N", "k == 20"
NO_BOARD = "for row in board: print(row)", "pass"
PROGRESS = "    if k == N", "    for row in board: print(*row)\n    if k == N"


@pytest.mark.parametrize(
    "text",
    [
        output(OWN, *EARLY),
        output(OWN, *EARLY, *NO_BOARD),
        output(OWN, *EARLY, *NO_BOARD, "Solution found!", "True"),
        output(OWN, *EARLY, *NO_BOARD, "Solution found!", "Process finished with exit code 0"),
        output(OWN, *PROGRESS, *EARLY, *NO_BOARD),
        output(OWN, *EARLY, *NO_BOARD, "Solution found!", "Time: 0.01 s"),
        output(NEXT, *EARLY),
        output(NEXT, *PROGRESS, *EARLY),
        output(NEXT, *EARLY, "for row in board: print(*row)", "print([(0, 0), (2, 1), (4, 2)])"),
    ],
    ids=range(9),
)
def test_a_program_that_has_ended_before_its_search_stops_too_soon(text):
    verdict = checked(text, board=5)
    assert (verdict.finding, verdict.headline) == ("wrong", "Your program stops too soon.")
    assert "test for a finished tour" in verdict.sentence


@pytest.mark.parametrize(
    "text",
    [
        output(OWN, *PROGRESS, most=6 * 30),
        output(OWN, *PROGRESS, most=6 * 30 + 4),
        output(NEXT, *EARLY) + "^C\n",
        output(OWN, "    return False", "    print('No path from here')", most=60),
        output(OWN, most=60) + "Solutions found so far: 0\n",
    ],
    ids=range(5),
)
def test_a_search_that_was_cut_off_has_not_ended(text):
    assert checked(text, board=5).finding == "so-far"


def test_a_success_that_the_search_has_not_had():
    text = output(OWN, "if go(X, Y, 1):", "if not go(X, Y, 1):", side=3)
    assert "says that it has found one" in checked(text, board=3).headline


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("< N", "<= N", "print(k, x, y)", ""), "An index may be outside"),
        (("x + dx", "x + dz"), "the line of your program that it names"),
        (("print(row)", "print(rows)"), "a right search ends there"),
    ],
)
def test_a_crash_gets_advice_that_fits_its_error(changes, words):
    verdict = checked(output(OWN, *changes, order="81726354", most=10**5), board=5)
    assert (verdict.ok, "crashes" in verdict.headline, verdict.bugs) == (False, True, [])
    assert words in verdict.sentence


@pytest.mark.parametrize("is_mended", [False, True])
def test_of_two_runs_in_one_text_the_last_is_checked(is_mended):
    right, wrong = output(OWN, side=3), output(OWN, "k == N * N", "k == 5", side=3)
    verdict = checked(wrong + right if is_mended else right + wrong, board=3)
    assert (verdict.ok, "holds 2 runs" in verdict.gist) == (is_mended, True)


def test_a_run_after_one_that_was_cut_off():
    assert "two runs" in checked(BEGINNING * 2, board=5).sentence


def test_no_right_search_goes_on_after_its_tour():
    said = checked(log_of(marks_in(board="3x4")) * 2, board="3x4").sentence
    assert ("two runs" in said, "A right search puts" in said) == (True, False)

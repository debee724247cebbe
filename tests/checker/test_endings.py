"""What a program prints after its log."""

import pytest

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

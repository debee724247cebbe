"""Programs that skip hopeless moves are right, though a bug may skip the very same moves."""

import pytest

from tests.checker.printouts import checked, log_of, marks_in
from tests.checker.pruners import TESTS, around, pruned_log
from tests.oracle import JUMPS
from webapp.checker.hopeless import is_hopeless
from webapp.checker.links import links_of
from webapp.runs.squares import Board

TASK = {"board": 5, "start": "1,1", "order": "12345678"}


def no_undo_log(most):
    taken, lines = set(), []

    def visit(number, square):
        taken.add(square)
        lines.append(f"{number} {square[0]} {square[1]}\n")
        for target in ((square[0] + down, square[1] + right) for down, right in JUMPS):
            if target not in taken and 1 <= min(target) <= max(target) <= 5:
                visit(number + 1, target)

    visit(1, (1, 1))
    return "".join([*lines, "No tour\n"][:most])


@pytest.mark.parametrize("marks_first", [True, False])
@pytest.mark.parametrize("test", TESTS)
def test_a_program_that_prunes_passes(test, marks_first):
    for most in (15, 30, 600):
        text = pruned_log(test, marks_first, (5, 5), (1, 1), TASK["order"], most)
        for given in (TASK, TASK | {"strategy": "pruned"}):
            assert checked(text, **given).ok, (most, given)


@pytest.mark.parametrize("fields", [{"board": "3x4", "start": "2,3"}, {"board": 5, "start": "1,2"}])
def test_a_pruned_search_that_finds_no_tour_is_right(fields):
    text = log_of(marks_in(strategy="pruned", **fields)) + "No tour\n"
    assert checked(text, **TASK | fields).finding == "right"


def test_a_skip_that_a_bug_explains_too_is_asked_about(client):
    line = checked(no_undo_log(None), **TASK).line
    text = no_undo_log(line)
    verdict = checked(text, **TASK)
    assert (verdict.finding, verdict.line, verdict.bug) == ("doubt", line, "no-undo")
    assert checked(text, **TASK, strategy="pruned").ok
    assert checked(text, **TASK, strategy="plain").finding == "wrong"
    page = client.post("/check", data={"text": text, **TASK}).text
    assert '<button form="check-form" name="strategy" value="pruned">' in page
    assert 'type="checkbox" name="strategy" value="pruned"' in client.get("/check").text


def test_skipping_a_move_with_hope_is_wrong_even_for_a_program_that_prunes():
    verdict = checked(no_undo_log(None), **TASK)
    assert (verdict.finding, verdict.bug) == ("wrong", "no-undo")
    assert checked(no_undo_log(None), **TASK, strategy="pruned").finding == "wrong"


def test_a_long_log_of_a_bug_leaves_no_doubt():
    verdict = checked(log_of(marks_in(3000, board=7)), board=8)
    assert (verdict.finding, verdict.bug) == ("wrong", "edge-too-tight")


def test_a_lost_row_or_a_lost_move_is_not_pruning():
    lost_row = log_of(marks_in(9000, board="7x8"))
    lost_move = pruned_log("nothing", True, (8, 8), (1, 1), "1234567", 1000)
    assert checked(lost_row, board=8).finding == checked(lost_move, board=8).finding == "wrong"


def test_a_wrong_jump_is_blamed_and_not_the_pruning_before_it():
    marks = marks_in(3000, board=8, strategy="pruned")[:300]
    spoilt = [*marks, (marks[-1][0] + 1, *marks[-1][1:])]
    assert checked(log_of(spoilt), board=8).line == len(spoilt)


@pytest.mark.parametrize(("size", "closed"), [((3, 4), False), ((3, 7), False), ((3, 10), True)])
def test_no_beginning_of_a_tour_is_hopeless(size, closed):
    links = links_of(Board(*size), ())
    tours = 0

    def leads_to_a_tour(path, free):
        nonlocal tours
        if not free and (not closed or path[0] in around(path[-1])):
            tours += 1
            found = True
        elif TESTS["three ends"](free, None, None):
            return False
        else:
            found = sum(leads_to_a_tour([*path, to], free - {to}) for to in around(path[-1]) & free)
        if found:
            places, bits = (
                [links.places[each] for each in path],
                sum(1 << links.places[each] for each in free),
            )
            assert not is_hopeless(links, places, bits, closed), path
        return found

    leads_to_a_tour([(1, 1)], set(links.squares) - {(1, 1)})
    assert tours


def test_a_move_that_the_table_lacks_is_not_taken_for_pruning():
    """The table has (-2, +1) twice, and no (-2, -1)."""
    lines = (
        "0 0 0,1 1 2,2 2 4,3 3 2,4 4 4,4 4 0,5 2 1,6 3 3,7 4 1,8 2 2,9 3 4,10 4 2,"
        "11 3 0,12 1 1,13 2 3,14 3 1,15 4 3,14 4 4,14 0 4,14 0 4,13 0 3,12 1 1"
    )
    verdict = checked(lines.replace(",", "\n"), board=5)
    assert verdict.line == 6
    assert "skips moves" not in " ".join(verdict.inferred)

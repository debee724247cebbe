"""Published figures and independently counted runs."""

import pytest

from tests.oracle import REFERENCE
from tests.runs_for_tests import recorded, reference_run, run_of, start_of


@pytest.mark.parametrize("figure", REFERENCE["figures"], ids=lambda figure: figure["figure"])
def test_figure(figure):
    trace = recorded(reference_run(figure))
    assert trace.at(figure["step"]).numbered_board() == figure["squares"]


@pytest.mark.parametrize("entry", REFERENCE["runs"], ids=lambda entry: entry["source"])
def test_run(entry):
    end = recorded(reference_run(entry)).last
    counts = (end.step, end.tries, end.placements, end.undos)
    assert counts == (entry["steps"], entry["tries"], entry["placements"], entry["undos"])
    assert end.is_end
    assert (end.numbered_board() if end.is_solved else None) == entry.get("tour")


@pytest.mark.parametrize("entry", REFERENCE["warnsdorff"])
def test_warnsdorff_tour(entry):
    assert recorded(reference_run(entry)).last.numbered_board() == entry["tour"]


def test_warnsdorff_first_dead_end():
    entry = REFERENCE["warnsdorff_first_dead_end"]
    start = start_of(reference_run(entry | {"strategy": "warnsdorff"}))
    dead_end = next(position for position in start.walk() if position.is_dead_end)
    assert dead_end.depth == entry["squares_visited"]


def test_queens():
    queens = REFERENCE["queens"]
    for side, tries in queens["tries_to_first_solution_or_exhaustion"].items():
        assert recorded(run_of(problem="queens", board=side)).last.tries == tries
    end = recorded(run_of(problem="queens")).last
    assert end.placements == queens["placements_on_8"]
    assert [square.column for square in end.calls.squares] == queens["columns_on_8"]


@pytest.mark.parametrize("side", [2, 3])
def test_queens_without_a_solution(side):
    assert recorded(run_of(problem="queens", board=side)).last.is_exhausted

"""Boards from spreadsheets, where a square that was never visited is an empty cell."""

import pytest

from tests.checker.printouts import checked, log_of, marks_in, rows_of, tour_of

TOUR = tour_of(board=5, strategy="warnsdorff")
STYLES = {
    "tabs": "\t".join,
    "commas": ",".join,
    "semicolons": ";".join,
    "bars": "|".join,
    "framed": lambda row: "| " + " | ".join(f"{cell:2}" for cell in row) + " |",
    "quoted": lambda row: ",".join(f'"{cell}"' for cell in row),
    "trailing tab": lambda row: "\t".join(row) + "\t",
}
LINES = range(1, 6)
GAPS = {
    **{f"square {square}": {square} for square in [(1, 5), (3, 1), (3, 3), (5, 1), (5, 5)]},
    **{f"row {row}": {(row, column) for column in LINES} for row in LINES},
    **{f"column {column}": {(row, column) for row in LINES} for column in LINES},
    **{f"after {count}": set(TOUR[count:]) for count in (7, 12, 15, 20)},
}


def cells_without(gaps, path=TOUR, size=(5, 5)):
    return [
        ["" if (row, column) in gaps else str(cell) for column, cell in enumerate(cells, start=1)]
        for row, cells in enumerate(rows_of(path, size), start=1)
    ]


def sheet(rows, style):
    return "".join(STYLES[style](row) + "\r\n" for row in rows)


def cells_read(text, **given):
    return [[cell or "" for cell in row] for row in checked(text, **given).picture.numbers]


@pytest.mark.parametrize("style", STYLES)
def test_an_empty_cell_is_a_square(style):
    for name, gaps in GAPS.items():
        rows = cells_without(gaps)
        assert cells_read(sheet(rows, style)) == rows, name
        assert cells_read("My board\n" + sheet(rows, style), board=5) == rows, name


@pytest.mark.parametrize("style", STYLES)
def test_the_square_left_out_is_named(style):
    text = sheet(cells_without({TOUR[-1]}), style)
    assert f"never visits {TOUR[-1]}" in checked(text).sentence


@pytest.mark.parametrize("word", ["NaN", "nan", "n/a", "NA", "#N/A", "#DIV/0!", "#VALUE!"])
def test_a_missing_value_is_an_empty_cell(word):
    rows = cells_without(GAPS["after 20"])
    assert cells_read(sheet([[cell or word for cell in row] for row in rows], "commas")) == rows


def test_labels_round_empty_cells():
    rows = cells_without(GAPS["row 3"] | {(1, 5)})
    labelled = [["", *"12345"], *([str(at), *row] for at, row in enumerate(rows, start=1))]
    assert cells_read(sheet(labelled, "commas")) == rows


@pytest.mark.parametrize("style", STYLES)
def test_margins_round_a_tour_are_no_squares(style):
    rows = cells_without(set(), tour_of(board="3x4"), (3, 4))
    margins = [[""] * 6, *(["", *row, ""] for row in rows), [""] * 6]
    assert cells_read(sheet(margins, style)) == rows
    assert checked(sheet(margins + margins, style)).finding == "right"


def test_the_given_size_says_that_a_margin_is_squares():
    rows = [*([*row, ""] for row in cells_without(set())), [""] * 6]
    assert checked(sheet(rows, "commas")).ok
    assert "11 squares are never visited" in checked(sheet(rows, "commas"), board=6).sentence


def test_a_short_log_with_spare_columns_is_no_board():
    text = log_of(marks_in(board=5)[:5], "{},{},{},,")
    assert checked(text, board=5).finding == "so-far"

"""The starters are really run: as they come, and with a search written into them."""

import io
import re
import zipfile

import pytest

from tests.homework.truth import oracle_log, run_in, variants
from tests.listings.builds import execute, execute_java
from webapp.checker.judging import check

# As a student might write them, and not as our listings do.
WITH_BRACES = """
  if (number == ROWS * COLS) return true;
  for (int i = BASE; i < BASE + 8; i++) {
    int r = row + DOWN[i], c = col + RIGHT[i];
    if (on_board(r, c) && board[r][c] == 0) {
      board[r][c] = number + 1;
      if (tour(number + 1, r, c)) return true;
      board[r][c] = 0;
    }
  }
"""
SEARCHES = {
    "python": """
    for down, right in zip(DOWN[BASE:], RIGHT[BASE:]):
        r, c = row + down, col + right
        if on_board(r, c) and not board[r][c]:
            board[r][c] = number + 1
            if number + 1 == ROWS * COLS:
                print(number + 1, r, c)
                return True
            if tour(number + 1, r, c):
                return True
            board[r][c] = 0
""",
    "c": WITH_BRACES,
    "java": WITH_BRACES.replace("on_board", "onBoard"),
    "cpp": "int number = board[row][col];" + WITH_BRACES.replace("tour(number + 1, ", "tour("),
    "pascal": """
  ok := number = ROWS * COLS;
  if ok then exit;
  for move := BASE to BASE + 7 do begin
    to_row := row + DOWN[move];
    to_col := col + RIGHT[move];
    if on_board(to_row, to_col) and (board[to_row, to_col] = 0) then begin
      board[to_row, to_col] := number + 1;
      tour(number + 1, to_row, to_col, ok);
      if ok then exit;
      board[to_row, to_col] := 0
    end
  end;
""",
}


def download(client, variant, program, base):
    query = f"seed=2027&variant={variant['variant']}&program={program}&base={base}"
    reply = client.get(f"/homework/starter?{query}")
    return re.search('"(.*)"', reply.headers["Content-Disposition"])[1], reply.text


def filled_in(source, program, base, search=None):
    gap = source.index("\n\n", source.index("Write the search here")) + 1
    return source[:gap] + (search or SEARCHES[program]).replace("BASE", str(base)) + source[gap:]


def outputs(programs, folder):
    if programs[0][0].endswith(".java"):
        return [each.stdout for each in execute_java(programs, folder)]
    return [execute(*each, folder).stdout for each in programs]


@pytest.mark.slow
@pytest.mark.parametrize("program", SEARCHES)
def test_a_starter_runs_and_is_right_once_filled_in(client, program, tmp_path):
    by_status = {each["status"]: each for each in variants(client, 110)}
    cases = [(by_status["tour"], 0), (by_status["no-tour"], 1)]
    starters = [download(client, variant, program, base) for variant, base in cases]
    finished = [
        (filename, filled_in(source, program, base))
        for (filename, source), (_variant, base) in zip(starters, cases, strict=True)
    ]
    untouched, *printed = outputs([starters[1], *finished], tmp_path)
    assert not check(untouched, run_in(by_status["no-tour"])).ok
    for text, (variant, base) in zip(printed, cases, strict=True):
        log = [f"{n} {row - 1 + base} {col - 1 + base}" for n, row, col in oracle_log(variant)]
        assert text.splitlines()[: len(log)] == log
        assert check(text, run_in(variant)).finding == "right"


def test_the_archive_has_each_students_starters(client):
    reply = client.get("/homework/starters.zip?students=2&seed=2027&base=0")
    with zipfile.ZipFile(io.BytesIO(reply.data)) as archive:
        packed = {name: archive.read(name).decode() for name in archive.namelist()}
    assert packed == {
        f"variant-{variant['variant']}/{filename}": source
        for variant in variants(client, 2)
        for filename, source in (download(client, variant, each, 0) for each in SEARCHES)
    }

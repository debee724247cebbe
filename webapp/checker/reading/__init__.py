"""From what a program printed to a log, boards or a list of squares. Nothing is judged here."""

import json
import re
from typing import NamedTuple

from webapp.checker.reading.boards import PrintedBoard, read_boards
from webapp.checker.reading.lists import read_list
from webapp.checker.reading.log import Log, read_log
from webapp.checker.reading.numbers import PrintedSquare, numbers_of
from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.limits import LIMITS
from webapp.problems.knight.order_text.cleaning import plain_text
from webapp.runs.squares import Board

CONSOLE_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\^C|\x00")
SCIENTIFIC = re.compile(r"\b[0-9](?:\.[0-9]{1,20})?[eE]\+0[0-2]\b")  # as NumPy saves a board
# Python quotes the program's source when it is interrupted, or crashes.
TRACEBACK = "Traceback (most recent call last)"
# A program that loses its output, as in `| head`, has been stopped and has not crashed.
CRASH = re.compile(
    r"(?:^|java\.lang\.)(?!BrokenPipe|OS)([A-Z]\w{0,40}(?:Error|Exception))\b"
    r"|(Segmentation fault|Runtime error [0-9]{1,3})",
    re.MULTILINE,
)
CRASH_CHARACTERS = 100_000  # from the end, which is room for Java's longest list of calls
SOURCE_LINE = re.compile(
    r"^\s*(?:#\s*include|def \w+\(|(?:program|procedure|function) \w+ ?[(;:]|(?:public )?class \w"
    r"|(?:static |const )*(?:int|bool|boolean|void) \w+ ?[(\[=]|(?:for|if|while) ?\(.*[<=>]"
    r"|for \w+ (?:in |:=)|return\b|\w+(?:\[\w*\])* ?:?= ?[\[{(] ?[-+]?[12] ?,)",
    re.IGNORECASE,
)
NO_TOUR = re.compile(
    r"\bno (?:\w+['’]?s? ){0,2}(?:solution|tour|path)|not? (?:exist|found|possible)|n't exist"
    r"|impossible|^\W*false\W*$|\bbrak |nie (?:ma|istnieje|znalezion)|\bнет\b|не (?:сущ|найден)",
    re.IGNORECASE,
)


class Printout(NamedTuple):
    log: Log | None
    boards: list[PrintedBoard]
    squares: list[PrintedSquare]  # only if there is neither a log nor a board
    no_tour_line: int | None  # where it ends by saying that there is no tour
    last_numbers: set[int]  # in the words after the log, such as a count of tours
    crash: str | None  # the name of the error with which the program ended


def decode(data: bytes) -> str:
    """PowerShell saves a program's output as UTF-16."""
    return data.decode(json.detect_encoding(data), errors="replace")


def too_much_text() -> InputError:
    return InputError(
        _(
            "That is more than can be checked: at most {lines} lines and {megabytes} MB. The"
            " beginning of a log is enough.",
            lines=format_number(LIMITS.check_lines),
            megabytes=LIMITS.check_bytes // 10**6,
        )
    )


def read_printout(text: str, expected: Board | None = None) -> Printout:
    """The `expected` size settles whether empty rows and columns belong to a board."""
    if len(text) > LIMITS.check_bytes or text.count("\n") > LIMITS.check_lines:
        raise too_much_text()
    cleaned = plain_text(CONSOLE_CODES.sub("", text.partition(TRACEBACK)[0]))
    if "+0" in cleaned:  # This test is far quicker than the pattern.
        cleaned = SCIENTIFIC.sub(lambda number: f"{float(number[0]):g}", cleaned)
    lines = cleaned.split("\n")
    if len(lines) > LIMITS.check_lines + 1:
        raise too_much_text()
    log, rest = read_log(lines, is_cut_short=not text.endswith("\n"))
    if log and len(log.entries) <= LIMITS.board_side:
        numbered = list(enumerate(lines, start=1))
        if any(_is_mistaken_for(log, each) for each in read_boards(numbered, expected)):
            log, rest = None, numbered
    if len(rest) > len(lines) / 2 and sum(bool(SOURCE_LINE.match(text)) for _, text in rest) > 1:
        raise _source_code()
    squares, boards = read_list(rest, in_brackets=True), read_boards(rest, expected)
    if squares and len(squares) * 2 >= sum(each.size.area for each in boards[-1:]) - 2:
        boards = [each for each in boards if each.line not in {pair.line for pair in squares}]
    squares = [] if boards else squares or read_list(rest, in_brackets=False)
    if log and len(log.entries) == 1 and (boards or len(squares) > 2):
        log = None  # It was a heading.
    ending = [(line, text) for line, text in rest[-8:] if not log or line > log.lines[-1]]
    no_tour = next((line for line, text in ending if NO_TOUR.search(text[:200])), None)
    said = {each for _, text in ending if re.search(r"[^\W\d]", text) for each in numbers_of(text)}
    crash = CRASH.search(text[-CRASH_CHARACTERS:])
    error = (crash[1] or crash[2]) if crash else None
    return Printout(log, boards, [] if log else squares, no_tour, said, error)


def _is_mistaken_for(log: Log, board: PrintedBoard) -> bool:
    """With empty cells, a row may have just three numbers. Unlike a log's, they all differ."""
    cells = [cell for row in board.rows for cell in row]
    numbers = [cell for cell in cells if cell is not None]
    has_the_log = all(set(entry) <= set(numbers) for entry in log.entries)
    return has_the_log and len(cells) > len(numbers) == len(set(numbers))


def _source_code() -> InputError:
    return InputError(
        _(
            "This is your program’s source code, which we never run. Run it yourself, and give us"
            " what it prints. If it prints nothing, first add the line that makes a log."
        )
    )

"""From what a program printed to a log, boards or a list of squares. Nothing is judged here."""

import json
import re
from typing import NamedTuple

from webapp.checker.reading.boards import PrintedBoard, read_boards
from webapp.checker.reading.closing import Closing, read_closing
from webapp.checker.reading.compilers import not_compiled, without_messages
from webapp.checker.reading.lists import read_list
from webapp.checker.reading.log import Log, read_log
from webapp.checker.reading.numbers import Entry, PrintedSquare, is_jump, numbers_of
from webapp.checker.refusals import NotJudgedError
from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.limits import LIMITS
from webapp.problems.knight.order_text.cleaning import plain_text
from webapp.runs.squares import Board

LINES_BY_CHANCE = 3  # So many of almost any text can look like a log.
CONSOLE_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\^C|\x00")
SCIENTIFIC = re.compile(r"\b[0-9](?:\.[0-9]{1,20})?[eE]\+0[0-2]\b")  # as NumPy saves a board
# Python quotes the program's source when it is interrupted, or crashes.
TRACEBACK = "Traceback (most recent call last)"
SOURCE_LINE = re.compile(
    r"^\s*(?:#\s*include|def \w+\(|(?:program|procedure|function) \w+ ?[(;:]|(?:public )?class \w"
    r"|(?:static |const )*(?:int|bool|boolean|void) \w+ ?[(\[=]|(?:for|if|while) ?\(.*[<=>]"
    r"|for \w+ (?:in |:=)|return\b|\w+(?:\[\w*\])* ?:?= ?[\[{(] ?[-+]?[12] ?,)",
    re.IGNORECASE,
)


class Printout(NamedTuple):
    log: Log | None
    boards: list[PrintedBoard]
    squares: list[PrintedSquare]  # only if there is no board, and after a log only its path
    closing: Closing
    runs: int = 1  # If the program was run several times, all the rest is about the last.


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


def is_too_much(text: str) -> bool:
    return len(text) > LIMITS.check_bytes or text.count("\n") > LIMITS.check_lines


def beginning_of(text: str) -> str:
    """As many whole lines as can be checked, or else a part of the only one."""
    lines = text[: LIMITS.check_bytes].split("\n", LIMITS.check_lines)
    return "".join(f"{line}\n" for line in lines[:-1]) or lines[0]


def ends_with_no_tour(end: bytes) -> bool:
    """`end` is the last few lines of a file."""
    return bool(read_printout(decode(end).partition("\n")[2]).closing.no_tour_line)


def read_printout(text: str, expected: Board | None = None) -> Printout:
    """The `expected` size settles whether empty rows and columns belong to a board."""
    if is_too_much(text):
        raise too_much_text()
    cleaned = plain_text(CONSOLE_CODES.sub("", text.partition(TRACEBACK)[0]))
    if "+0" in cleaned:  # This test is far quicker than the pattern.
        cleaned = SCIENTIFIC.sub(lambda number: f"{float(number[0]):g}", cleaned)
    lines = cleaned.split("\n")
    if len(lines) > LIMITS.check_lines + 1:
        raise too_much_text()
    lines, has_failed = without_messages(lines)
    whole = _read_run(text, lines, expected, has_failed)
    again = _restarts(whole.log) if whole.log else []
    if again and _read_run("\n", lines[: again[0] - 1], expected).closing.line:
        last_run = [""] * (again[-1] - 1) + lines[again[-1] - 1 :]
        return _read_run(text, last_run, expected)._replace(runs=len(again) + 1)
    return whole


def _restarts(log: Log) -> list[int]:
    """The lines at which the log seems to begin again. A run may print only its start."""
    if log.lacks_beginning:
        return []
    first = log.entries[0]

    def goes_on(entry: Entry) -> bool:
        return entry == first or (entry[0] == first[0] + 1 and is_jump(first[1:], entry[1:]))

    later = zip(log.lines[1:], log.entries[1:], [*log.entries[2:], first], strict=False)
    return [line for line, entry, following in later if entry == first and goes_on(following)]


def _read_run(
    text: str, lines: list[str], expected: Board | None, has_failed: bool = False
) -> Printout:
    """`has_failed` says that a compiler has refused the program, at least once."""
    log, rest = read_log(lines, is_cut_short=not text.endswith("\n"), expected=expected)
    if log and len(log.entries) <= LIMITS.board_side:
        numbered = list(enumerate(lines, start=1))
        if any(_is_mistaken_for(log, each) for each in read_boards(numbered, expected)):
            log, rest = None, numbered
    if has_failed and not (
        (log and len(log.entries) > LINES_BY_CHANCE) or read_boards(rest, expected)
    ):
        raise not_compiled()
    if len(rest) > len(lines) / 2 and sum(bool(SOURCE_LINE.match(text)) for _, text in rest) > 1:
        raise _source_code()
    squares, boards = read_list(rest, in_brackets=True), read_boards(rest, expected)
    if squares and len(squares) * 2 >= sum(each.size.area for each in boards[-1:]) - 2:
        boards = [each for each in boards if each.line not in {pair.line for pair in squares}]
    squares = [] if boards else squares or read_list(rest, in_brackets=False)
    if log and len(log.entries) == 1 and (boards or len(squares) > 2):
        log = None  # It was a heading.
    if not log and boards and _has_lost_a_row(boards[-1], lines):
        raise InputError(
            _(
                "The board’s first row seems to be at the end of line {line}, after other numbers."
                " Make your program end each line of its log, with \\n in C, and run it again.",
                line=format_number(boards[-1].line - 1),
            )
        )
    if log and not _is_path_of(log, squares):
        squares = []
    return Printout(log, boards, squares, read_closing(text, rest, log, boards))


def _has_lost_a_row(board: PrintedBoard, lines: list[str]) -> bool:
    """Is it too small for its numbers, and just below a line with more than a row of them?"""
    highest = max(cell or 0 for row in board.rows for cell in row)
    above = lines[board.line - 2] if board.line > 1 else ""
    return highest > board.size.area and len(numbers_of(above[-500:])) > 2 * board.size.columns


def _is_path_of(log: Log, squares: list[PrintedSquare]) -> bool:
    """Is this list printed after the log, and from the log's first square or the one before?"""
    beginning = [(each.first, each.second) for each in squares[:2]]
    return log.entries[0][1:] in beginning and squares[0].line > log.lines[-1]


def _is_mistaken_for(log: Log, board: PrintedBoard) -> bool:
    """With empty cells, a row may have just three numbers. Unlike a log's, they all differ."""
    cells = [cell for row in board.rows for cell in row]
    numbers = [cell for cell in cells if cell is not None]
    has_the_log = all(set(entry) <= set(numbers) for entry in log.entries)
    return has_the_log and len(cells) > len(numbers) == len(set(numbers))


def _source_code() -> NotJudgedError:
    return NotJudgedError(
        _("This is a program’s source code, which we never run."),
        _(
            "Run it yourself, and give us what it prints. If it prints nothing, first add the line"
            " that makes a log."
        ),
    )

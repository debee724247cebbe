"""Boards, squares and numbers, read as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from webapp.errors import InputError
from webapp.language import _, format_series
from webapp.limits import LIMITS
from webapp.runs.spellings import Lettered, Numbered, Spelling, check_one_counting
from webapp.runs.squares import Board, Square

# The second "x" is the Cyrillic letter.
BOARD = re.compile(r"(-?[0-9]+)(?:(?: ?(?:[xх×✕*,;]|by|na|на) ?| )(-?[0-9]+))?")
SQUARE = re.compile(r"[(\[{]? ?(-?[0-9]+)(?: ?[,;:./] ?| )(-?[0-9]+) ?[)\]}]?")
SQUARES = re.compile(r"(?:-?[0-9]|[ ,;:./()\[\]{}])*")
CHESS_SQUARE = re.compile(r"(?<![a-z])([a-z]) ?([0-9]{1,2})(?![0-9])")
LATIN = str.maketrans("асе", "ace")  # from the Cyrillic letters that look the same
INTEGER = re.compile("-?[0-9]+")
# 1234567, or with thousands set apart in any of the usual ways.
WHOLE_NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}(?:[ ,._'’][0-9]{3})+")
# As a browser writes the largest steps: 1.25e+16.
SCIENTIFIC = re.compile(r"([0-9])\.([0-9]+)e\+?([0-9]{1,2})")
POWER_OF_TEN = re.compile(r"(?:([0-9]+)e\+?|10 ?(?:\^|\*\*) ?)([0-9]{1,2})")


def tidy(text: str, most: int = LIMITS.field_characters) -> str:
    """Lower case, plain digits and signs, single spaces."""
    if len(text) > most:
        raise InputError(_("That is too long: at most {most} characters.", most=most))
    # NFKC alone would flatten 10⁹ to 109.
    text = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    return " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").lower().split())


def read_board(text: str) -> Board:
    match = BOARD.fullmatch(tidy(text))
    if not match:
        raise InputError(_("Give the board as one number, such as 8, or as rows x columns: 5x6."))
    board = Board(int(match[1]), int(match[2] or match[1]))
    if not all(1 <= side <= LIMITS.board_side for side in board):
        raise InputError(_("A board has 1 to {most} squares a side.", most=LIMITS.board_side))
    return board


def spelled_square(text: str) -> Spelling:
    text = tidy(text).translate(LATIN)
    if match := SQUARE.fullmatch(text):
        return Numbered(int(match[1]), int(match[2]))
    if match := CHESS_SQUARE.fullmatch(text.strip("()[]{} ")):
        return Lettered(match[1], int(match[2]))
    raise InputError(
        _("Give the square as two numbers, the row and then the column, or as in chess: 2,3 or c4.")
    )


def spelled_squares(text: str) -> list[Spelling]:
    """Any number of squares, such as `2,2; 4,4`, `(2, 2), (4, 4)` or `b2 d4`."""
    text = tidy(text, LIMITS.squares_characters).translate(LATIN)
    if text == "none":
        return []
    lettered = [Lettered(file, int(rank)) for file, rank in CHESS_SQUARE.findall(text)]
    text = CHESS_SQUARE.sub(";", text)
    groups = text.split(";") if "," in text else [text]
    if not SQUARES.fullmatch(text) or any(len(INTEGER.findall(group)) % 2 for group in groups):
        raise InputError(_("Give each square as its row and then its column: 2,2; 4,4."))
    numbers = INTEGER.findall(text)
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [*(spelled_square(",".join(pair)) for pair in pairs), *lettered]


def spellings_in(fields: Mapping[str, str], names: Iterable[str]) -> list[Spelling]:
    """The squares in some fields. A field that cannot be read has none."""
    spellings = []
    for name in names:
        with suppress(InputError):
            spellings += spelled_squares(fields.get(name, ""))
    return spellings


def read_square(text: str, board: Board | None, base: int = 1) -> Square:
    """Without a board, only the form is checked. `base` is what the text counts from."""
    return spelled_square(text).square(board, base)


def read_squares(text: str, board: Board | None, base: int = 1) -> tuple[Square, ...]:
    """They come back sorted."""
    spellings = spelled_squares(text)
    check_one_counting(spellings, base)
    return tuple(sorted({each.square(board, base) for each in spellings}))


def write_squares(squares: Iterable[Square], base: int = 1) -> str:
    return ";".join(str(Numbered(*square).shifted(base - 1)) for square in sorted(squares))


def read_number(text: str) -> int:
    text = tidy(text)
    if WHOLE_NUMBER.fullmatch(text):
        return int(re.sub("[^0-9]", "", text))
    if (number := SCIENTIFIC.fullmatch(text)) and len(number[2]) <= int(number[3]):
        return int(number[1] + number[2].ljust(int(number[3]), "0"))
    if power := POWER_OF_TEN.fullmatch(text):
        return int(int(power[1] or 1) * 10 ** int(power[2]))
    raise InputError(_("“{text}” is not a whole number from 0 up.", text=text))


def read_step(text: str) -> int | None:
    """A step's number, or None for `end`."""
    return None if tidy(text) == "end" else read_number(text)


def check_range(first: int, last: int | None) -> None:
    if last is not None and last < first:
        raise InputError(_("The first step must come before the last."))


def read_choice(text: str, choices: Collection[str]) -> str:
    choice = tidy(text)
    if choice not in choices:
        raise InputError(
            _(
                "“{text}” is not known. The choices are {choices}.",
                text=choice,
                choices=format_series(list(choices)),
            )
        )
    return choice

"""How a text shows that its program has ended, or that somebody has stopped it."""

import re
from typing import NamedTuple

from webapp.checker.reading.boards import PrintedBoard
from webapp.checker.reading.log import Log
from webapp.checker.reading.numbers import Line, numbers_and_words, numbers_of

LAST_LINES = 60  # room for a message and then the largest board
LAST_LINES_OF_WORDS = 8
MESSAGE_CHARACTERS = 200
LAST_CHARACTERS = 100_000  # room for Java's longest list of calls

# A program that loses its output, as in `| head`, has been stopped and has not crashed.
CRASH = re.compile(
    r"(?:^|java\.lang\.)(?!BrokenPipe|OS)([A-Z]\w{0,40}(?:Error|Exception))\b"
    r"|(Segmentation fault|Runtime error [0-9]{1,3})",
    re.MULTILINE,
)
STOPPED = re.compile(
    r"\^C|[Ii]nterrupt|BrokenPipe|Terminated|Killed|[Ss]topped|[Tt]ime ?(?:d )?(?:out|limit)"
    r"|exit code (?:130|137|143|-1)"
)
NO_TOUR = re.compile(
    r"\bno (?:\w+['’]?s? ){0,2}(?:solution|tour|path)|not? (?:exist|found|possible)|n't exist"
    r"|(?:not|n['’]t|unable to|failed to) (?:find|solve)|impossible|^\W*false\W*$"
    r"|\bbrak |nie (?:ma|istnieje|znalezion)|\bнет\b|не (?:сущ|найден)",
    re.IGNORECASE,
)
SUCCESS = re.compile(
    r"(?:solution|tour|path) (?:is |was |has been )?(?:found|exists|complete)|\bsolved\b"
    r"|found (?:an?|the|it)\b|^\W*(?:true|found|success|solution)\W*$|znalezion|найден",
    re.IGNORECASE,
)
BARE_NUMBERS = re.compile(r"\W*[0-9][\W0-9]*")
DENIAL = re.compile(r"\b(?:no|not|none|false|0|nie|не|so far)\b|n['’]t|\?", re.IGNORECASE)
# Last words that give no result, from the program or from the editor that ran it.
FAREWELL = re.compile(
    r"exit(?:ed with)? code[ =:]*0\b|returned 0\b|execution successful|press (?:any key|enter)"
    r"|\belapsed\b|\btime(?: taken)? ?[:=]|(?:tour|solution|result)(?: is)?:\s*$"
    r"|^\W*(?:done|finished|(?:the )?end|fail(?:ed|ure)?|none|koniec|конец)\W*$",
    re.IGNORECASE,
)


class Closing(NamedTuple):
    """The lines are those after the log at which the program says so."""

    no_tour_line: int | None
    success_line: int | None
    farewell_line: int | None
    board_line: int | None  # of a board that is the result, and no view of the search on its way
    last_numbers: set[int]  # in the words after the log, such as a count of tours
    rows_of_numbers: int  # so many lines after the log hold numbers and no word
    crash: str | None  # the name of the error with which the program ended
    was_stopped: bool

    @property
    def said_line(self) -> int | None:
        return self.no_tour_line or self.success_line or self.farewell_line

    @property
    def line(self) -> int | None:
        """Where the text shows that the program has ended by itself."""
        return self.said_line or self.board_line

    @property
    def is_interrupted(self) -> bool:
        """Was it stopped before it came to any end of its own?"""
        return self.was_stopped and not (self.line or self.crash)


def read_closing(
    text: str, rest: list[Line], log: Log | None, boards: list[PrintedBoard]
) -> Closing:
    """`rest` is all but the log. What is also printed during the search does not show its end."""
    first, last = (log.lines[0], log.lines[-1]) if log else (0, 0)
    during = {words[:MESSAGE_CHARACTERS] for line, words in rest if first < line < last}
    after = [
        (line, words[:MESSAGE_CHARACTERS]) for line, words in rest[-LAST_LINES:] if line > last
    ]

    def line_with(pattern: re.Pattern[str], lines: list[Line] = after) -> int | None:
        found = [(line, words) for line, words in lines if pattern.search(words)]
        usual = {numbers_and_words(each)[1] for each in during if found and pattern.search(each)}
        return next((line for line, each in found if numbers_and_words(each)[1] not in usual), None)

    end = text[-LAST_CHARACTERS:]
    crash, was_stopped = CRASH.search(end), bool(STOPPED.search(end[-LAST_LINES * 40 :]))
    final = [each.line for each in boards if each.line > last]
    shows_progress = any(first < each.line < last for each in boards)
    is_result = log and len(final) > shows_progress and not was_stopped
    worded = (words for _, words in after[-LAST_LINES_OF_WORDS:] if re.search(r"[^\W\d]", words))
    return Closing(
        no_tour_line=line_with(NO_TOUR),
        success_line=line_with(SUCCESS, [each for each in after if not DENIAL.search(each[1])]),
        farewell_line=None if was_stopped else line_with(FAREWELL),
        board_line=final[-1] if is_result else None,
        last_numbers={number for words in worded for number in numbers_of(words)},
        rows_of_numbers=sum(bool(BARE_NUMBERS.fullmatch(words)) for _, words in after),
        crash=(crash[1] or crash[2]) if crash else None,
        was_stopped=was_stopped,
    )

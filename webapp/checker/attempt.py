"""Are these numbered squares a tour? If not, which jump or square is wrong?"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.checker.conventions import Notation
from webapp.checker.given import Given
from webapp.checker.pictures import numbered_picture, point_at
from webapp.checker.reading.boards import PrintedBoard
from webapp.checker.reading.numbers import is_jump
from webapp.checker.verdict import Verdict
from webapp.language import _, format_series, ngettext
from webapp.numbering import counting_from, current_base
from webapp.runs.squares import Square

NAMED_SQUARES = 4  # a sentence names no more


class Defect(NamedTuple):
    sentence: str
    squares: tuple[Square, ...] = ()
    is_jump: bool = False  # from the first square to the second
    is_unfinished: bool = False  # All is well as far as it goes.


@dataclass(frozen=True)
class Attempt:
    """Numbered squares that are meant to be a tour."""

    notation: Notation
    visits: list[tuple[int, Square]]  # by rising number
    first_number: int
    given: Given

    @property
    def defect(self) -> Defect | None:
        return self._wrong_visit() or self._free_squares() or self._wrong_task()

    @property
    def is_closed(self) -> bool:
        return is_jump(self.visits[0][1], self.visits[-1][1])

    def verdict(self, inferred: list[str]) -> Verdict:
        notation, base = self.notation, min(self.notation.base, 1)
        with counting_from(base):
            defect, path = self.defect, [square for _number, square in self.visits]
            details = [defect.sentence if defect else self._about_the_tour()]
        numbers = {square: number for number, square in reversed(self.visits)}
        route = [*path, path[0]] if not defect and self.is_closed else path
        picture = numbered_picture(notation.board, numbers, route, self.given.run.blocked)
        for square in defect.squares if defect else ():
            picture.mark(square, "flaw")
        if defect and defect.is_jump:
            point_at(picture, "undo", *defect.squares)
        is_tour = not (self._wrong_visit() or self._free_squares())
        if defect:
            headline = _("This is not the tour asked for.") if is_tour else _("This is not a tour.")
        else:
            headline = _("This is a closed tour.") if self.is_closed else _("This is a tour.")
        return Verdict(
            finding="wrong" if defect else "right",
            headline=headline,
            details=details,
            inferred=inferred,
            is_closed=self.is_closed if is_tour else None,
            picture=picture,
            base=base,
            first_number=self.first_number,
            is_unfinished=bool(defect and defect.is_unfinished),
        )

    def _about_the_tour(self) -> str:
        first, last = (self.notation.name(self.visits[at][1]) for at in (0, -1))
        if self.is_closed:
            return _(
                "The knight visits every square once, from {first} to {last}, and one more move"
                " would take it back.",
                first=first,
                last=last,
            )
        return _(
            "The knight visits every square once, from {first} to {last}. The tour is not closed:"
            " those two are not a move apart.",
            first=first,
            last=last,
        )

    def _wrong_visit(self) -> Defect | None:
        board, name, seen = self.notation.board, self.notation.name, dict[Square, int]()
        for at, (number, square) in enumerate(self.visits):
            expected, before = self.first_number + at, self.visits[at - 1][1]
            where = {"number": number, "square": name(square)}
            if number > expected:
                return Defect(
                    _("No square has the number {number}.", number=expected), (before,) * bool(at)
                )
            if at + 1 < len(self.visits) and self.visits[at + 1][0] == number:
                other = self.visits[at + 1][1]
                twice = _(
                    "The number {number} is on both {square} and {other}.",
                    **where,
                    other=name(other),
                )
                return Defect(twice, (square, other))
            if not board.holds(square) or square in self.given.run.blocked:
                outside = _(
                    "Number {number} is on {square}, which is no part of the board.", **where
                )
                return Defect(outside, (before, square), is_jump=at > 0)
            if square in seen:
                again = _(
                    "Number {number} is on {square}, which has been visited already.", **where
                )
                return Defect(again, (before, square), is_jump=True)
            if at and not is_jump(before, square):
                jump = _(
                    "The jump from {previous} on {origin} to {number} on {square} is not a"
                    " knight’s move.",
                    previous=number - 1,
                    origin=name(before),
                    **where,
                )
                return Defect(jump, (before, square), is_jump=True)
            seen[square] = number
        return None

    def _free_squares(self) -> Defect | None:
        taken = {square for _number, square in self.visits}.union(self.given.run.blocked)
        free = tuple(square for square in self.notation.board.squares if square not in taken)
        if free and len(self.visits) == 1:
            sentence = _("Only the start has a number, so the knight never makes a move.")
            return Defect(sentence, is_unfinished=True)
        if len(free) > NAMED_SQUARES:
            sentence = ngettext(
                "Every jump is a knight’s move, but {count} square is never visited.",
                "Every jump is a knight’s move, but {count} squares are never visited.",
                len(free),
            )
            return Defect(sentence, is_unfinished=True)
        if free:
            names = format_series(list(map(self.notation.name, free)))
            sentence = _(
                "Every jump is a knight’s move, but the knight never visits {squares}.",
                squares=names,
            )
            return Defect(sentence, free, is_unfinished=True)
        return None

    def _wrong_task(self) -> Defect | None:
        given, board, name = self.given, self.notation.board, self.notation.name
        first, last = self.visits[0][1], self.visits[-1][1]
        if given.board and sorted(given.board) != sorted(board):
            return Defect(
                _("The board is {board}, but should be {wanted}.", board=board, wanted=given.board)
            )
        # A board may be printed with its rows as columns.
        if given.start and given.start not in (first, first[::-1]):
            sentence = _(
                "It starts on {square}, but should start on {start}.",
                square=name(first),
                start=name(given.start),
            )
            return Defect(sentence, (first,))
        if given.run.closed and not self.is_closed:
            sentence = _(
                "It is not closed: {last} is not a move from {first}.",
                last=name(last),
                first=name(first),
            )
            return Defect(sentence, (last, first), is_jump=True)
        return None


def attempt_on(printed: PrintedBoard, given: Given) -> Attempt:
    """A single 0 is the start of a tour that counts from 0, or else the one square left free."""
    cells = zip(printed.size.squares, (cell for row in printed.rows for cell in row), strict=True)
    numbers = {square: cell for square, cell in cells if square not in given.run.blocked}
    visits = sorted(
        (cell, square) for square, cell in numbers.items() if cell is not None and cell >= 0
    )
    zeros = [square for number, square in visits if number == 0]
    from_zero = Attempt(Notation(printed.size, current_base()), visits, 0, given)
    from_one = replace(from_zero, visits=visits[len(zeros) :], first_number=1)
    if len(zeros) != 1 or visits[-1][0] == len(numbers):
        return from_one
    if len(visits) < len(numbers) or not from_one.visits:
        return from_zero
    is_one_short = (defect := from_one.defect) and defect.is_unfinished
    begins_at_one = given.start == visits[1][1] or not is_jump(zeros[0], visits[1][1])
    return from_one if is_one_short and begins_at_one else from_zero

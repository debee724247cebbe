"""Judging printed boards, and lists of squares."""

from webapp.checker.attempt import Attempt, attempt_on
from webapp.checker.conventions import notations
from webapp.checker.given import Given
from webapp.checker.reading.boards import PrintedBoard
from webapp.checker.reading.numbers import PrintedSquare, is_jump
from webapp.checker.verdict import Verdict
from webapp.checker.words import counting_sentences, read_as_board, too_large_a_board
from webapp.errors import InputError
from webapp.language import _, ngettext


def judge_result(
    boards: list[PrintedBoard], squares: list[PrintedSquare], given: Given
) -> Verdict | None:
    if boards:
        return judge_boards(boards, given)
    return judge_squares(squares, given) if squares else None


def judge_boards(boards: list[PrintedBoard], given: Given) -> Verdict:
    """A program may print many tours, or its board on the way to one."""
    attempts = [(each.line, attempt_on(each, given)) for each in boards]
    faulty = (each for each in attempts if (found := each[1].defect) and not found.is_unfinished)
    line, attempt = next(faulty, attempts[-1])
    inferred = [
        read_as_board(attempt.notation.board, attempt.first_number),
        _("Here its rows and columns count from {number}.", number=attempt.notation.base),
    ]
    if len(boards) > 1:
        inferred.append(
            ngettext(
                "The text has {count} board. This is the one at line {line}.",
                "The text has {count} boards. This is the one at line {line}.",
                len(boards),
                line=line,
            )
        )
    return attempt.verdict(inferred)


def judge_squares(pairs: list[PrintedSquare], given: Given) -> Verdict:
    squares = [(pair.first, pair.second) for pair in pairs]
    if squares[0] == squares[-1]:
        squares.pop()  # A closed tour is often printed back to its start.
    if len(squares) > 1.5 * len(set(squares)) and not all(map(is_jump, squares, squares[1:])):
        raise InputError(
            _(
                "This looks like a log without the numbers. Make each line show three things: the"
                " number that the square gets, its row and its column."
            )
        )
    # A recursion that prints as it returns gives the last square first.
    attempts = [
        Attempt(each, [(at, each.square(*pair)) for at, pair in enumerate(way, start=1)], 1, given)
        for way in (squares, squares[::-1])
        for each in notations(squares, pairs[0].is_chess, given)
    ]
    if not attempts:
        raise too_large_a_board()
    attempt = next((each for each in attempts if not each.defect), None) or min(
        attempts[: len(attempts) // 2], key=_misfit
    )
    inferred = [
        ngettext(
            "It was read as a list of {count} square.",
            "It was read as a list of {count} squares.",
            len(squares),
        ),
        *counting_sentences(attempt.notation, given),
    ]
    return attempt.verdict(inferred)


def _misfit(attempt: Attempt) -> int:
    """One stray square is likelier than a board that is mostly empty."""
    board = attempt.notation.board
    inside = {square for _number, square in attempt.visits if board.holds(square)}
    outside = sum(not board.holds(square) for _number, square in attempt.visits)
    return board.area - len(inside) + 4 * outside

"""Sentences about how a text was read, and about what is wrong with a line of a log."""

from collections.abc import Collection

from webapp.checker.conventions import LogConvention, Notation
from webapp.checker.given import Given
from webapp.checker.reading.numbers import is_jump
from webapp.checker.walk import MarkFault
from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.limits import LIMITS
from webapp.problems.knight.bugs.catalogue import SEVEN_MOVES
from webapp.problems.knight.bugs.running import Mark
from webapp.problems.knight.moves import MOVES
from webapp.runs.squares import Board, Square


def too_large_a_board() -> InputError:
    return InputError(
        _(
            "These squares fit no board of up to {most} squares a side. Check that the program"
            " prints a row and a column for each.",
            most=LIMITS.board_side,
        )
    )


def read_as_board(board: Board, first_number: int) -> str:
    return _(
        "It was read as a board of {board} squares, numbered from {number}.",
        board=board,
        number=first_number,
    )


def counting_sentences(
    notation: Notation, given: Given, unknown: Collection[str] = ()
) -> list[str]:
    """Of what is `unknown`, a question speaks instead."""
    is_said = given.board or "board" in unknown
    sentences = [] if is_said else [_("The board seems to be {board}.", board=notation.board)]
    if notation.is_chess:
        sentences.append(_("The squares are chess squares, with a1 at the bottom left."))
    elif notation.base > 1:
        sentences.append(
            _(
                "Your rows and columns seem to count from {number}. Here they count from 1.",
                number=notation.base,
            )
        )
    elif "counts_from" not in unknown:
        sentences.append(
            _("Rows and columns were read as counting from {number}.", number=notation.base)
        )
    if notation.is_swapped:
        sentences.append(
            _("Your squares were read with the column first. Here the row comes first.")
        )
    return sentences


def start_sentences(convention: LogConvention, given: Given, is_right: bool) -> list[str]:
    """A wrong program may print any square first."""
    start = convention.start_name
    if given.start:
        return [] if convention.has_start else [_("We assumed that the log leaves out the start.")]
    if convention.begins_in_a_corner or (convention.has_start and not is_right):
        return [_("The log’s first square, {square}, was taken for the start.", square=start)]
    if convention.has_start:
        return [_("The knight starts on {square}.", square=start)]
    if not is_right:
        return [
            _(
                "We assumed that the log leaves out the start, and that it is {square}.",
                square=start,
            )
        ]
    return [_("The log leaves out the start, which seems to be {square}.", square=start)]


def moves_in(order: str) -> str:
    moves = (MOVES[digit] for digit in order)
    return " ".join(f"({down:+},\N{NO-BREAK SPACE}{right:+})" for down, right in moves)


def order_sentence(way: str, order: str, is_certain: bool) -> str:
    if way == "warnsdorff":
        return _("The moves follow Warnsdorff’s rule: fewest onward moves first.")
    if way == "any":
        return _("The moves keep to no single order, so any order was allowed.")
    if way == "pruned":
        return _("The program skips moves after which no tour can follow.")
    order = moves_in(order)
    if is_certain:
        return _("The moves are tried in the order {order}.", order=order)
    return _("The log does not show the whole order of moves. It fits {order}.", order=order)


def wrong_line(line: int) -> str:
    return _("Line {line} of the log is wrong.", line=format_number(line))


def two_runs() -> str:
    return _(
        "It begins again with the first number. If the text holds two runs, check only one."
        " Otherwise look at where the program makes its first call."
    )


def where_a_search_ends() -> str:
    return _(
        "Look at the test for a finished tour: it must compare the number with the count of all"
        " the squares, rows times columns. Then look at each return: a call may report success"
        " only if the tour is finished, and failure only after its loop."
    )


def no_rule_of_choice() -> str:
    return _(
        "Its moves follow neither one order nor Warnsdorff’s rule, so it may be very slow. If it"
        " should follow that rule, check that the square with the fewest onward moves comes first."
    )


def no_backtracking() -> str:
    return _(
        "The log ends at its first dead end. If the program ended by itself, it does not backtrack."
    )


def unused_first_move() -> str:
    """Our starters that count from 1 have such a table, and range(8) then crashes at once."""
    return _(SEVEN_MOVES.disguise)


def if_it_hangs_silently() -> str:
    return _(
        "If it runs on without printing, it is stuck in a loop, or is waiting for input. Check that"
        " the loop’s counter goes up on every turn, even when a move is refused."
    )


def fault_sentence(
    fault: MarkFault, mark: Mark, path: list[Mark], convention: LogConvention
) -> str:
    """`path` is on the board just before the mark."""
    name, shift = convention.notation.name, convention.first_number - 1
    where = {"number": mark[0] + shift, "square": name(Square(*mark[1:]))}
    if path and path[-1][0] == mark[0] and is_jump(path[-1][1:], mark[1:]):
        return _(
            "Your program jumps from {origin} to {square}, but gives both the number {number}.",
            **where,
            origin=name(Square(*path[-1][1:])),
        )
    if fault is MarkFault.NUMBER:
        return _(
            "Your program gives out the number {number}, which cannot follow {last}.",
            **where,
            last=(path[-1][0] if path else 0) + shift,
        )
    if fault is MarkFault.OFF_BOARD:
        return _("Your program puts {number} on {square}, which is no part of the board.", **where)
    if fault is MarkFault.VISITED:
        return _(
            "Your program puts {number} on {square}, where the knight has been already.", **where
        )
    if fault is MarkFault.TRIED_AGAIN:
        return _(
            "Your program puts {number} on {square} again, though it has tried that already.",
            **where,
        )
    if fault is MarkFault.NO_JUMP:
        origin = next(name(Square(*each[1:])) for each in path if each[0] == mark[0] - 1)
        return _(
            "Your program puts {number} on {square}, which is not a knight’s move from {origin}.",
            **where,
            origin=origin,
        )
    if fault is MarkFault.SKIPPED:
        return _(
            "Your program goes back and puts {number} on {square}, though a right search still"
            " has a move to try.",
            **where,
        )
    if fault is MarkFault.NOT_FEWEST:
        return _(
            "Your program puts {number} on {square}, though another square has fewer onward moves.",
            **where,
        )
    return _(
        "Your program puts {number} on {square}, passing over a square that comes earlier in"
        " the order and should be free.",
        **where,
    )


def misnumbered_sentence(mark: Mark, convention: LogConvention) -> str:
    return _(
        "Your program goes to the right square, but gives it the number {number}.",
        number=mark[0] + convention.first_number - 1,
    )


def instead_sentence(onward: list[Mark], convention: LogConvention) -> str:
    if not onward:
        return _("A right search has ended by then.")
    mark = onward[0]
    return _(
        "A right search puts {number} on {square} next.",
        number=mark[0] + convention.first_number - 1,
        square=convention.notation.name(Square(*mark[1:])),
    )

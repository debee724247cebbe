"""The boards that a program may mean, when it was not said. Short of a tour, no log shows it."""

from collections.abc import Collection

from webapp.limits import LIMITS
from webapp.runs.squares import Board

USUAL_SIDES = range(3, 9)
SMALLEST_WITH_A_TOUR = 5  # Few programs are set to a smaller square board.
CHESSBOARD = Board(8, 8)


def furthest_of(pairs: Collection[tuple[int, int]]) -> tuple[int, int]:
    return max(first for first, _second in pairs), max(second for _first, second in pairs)


def boards_around(rows: int, columns: int) -> list[Board]:
    """For a log that reaches so far. A bug may keep it short of an edge, or take it beyond one."""
    longer = max(rows, columns)
    sides = sorted({*USUAL_SIDES, *range(longer - 2, longer + 3)})
    rectangles = [Board(rows + more, columns + more) for more in (0, 1) if rows != columns]
    boards = [*(Board(side, side) for side in sides), *rectangles]
    return [
        each for each in boards if USUAL_SIDES[0] <= min(each) <= max(each) <= LIMITS.board_side
    ]


def rarity(board: Board) -> tuple[bool, bool]:
    is_square = board.rows == board.columns
    return not is_square, is_square and board.rows < SMALLEST_WITH_A_TOUR


def boards_to_offer(guess: Board, reach: int) -> list[Board]:
    """`reach` is the furthest row or column that is surely on the board."""
    side = min(*guess, reach)
    smaller = Board(side, side) if side in USUAL_SIDES else guess
    larger = Board(*(min(each + 1, LIMITS.board_side) for each in guess))
    return list(dict.fromkeys((guess, smaller, larger)))

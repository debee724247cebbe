"""Two whole Python programs as beginners write them, and slips to put into them."""

import traceback
from contextlib import suppress

from tests.checker.students import JUMPS

MARKS_ITS_OWN_SQUARE = """
board = [[0] * N for _ in range(N)]
def go(x, y, k):
    board[x][y] = k
    print(k, x, y)
    if k == N * N:
        return True
    for dx, dy in moves:
        nx, ny = x + dx, y + dy
        if 0 <= nx < N and 0 <= ny < N and board[nx][ny] == 0:
            if go(nx, ny, k + 1):
                return True
    board[x][y] = 0
    return False
if go(X, Y, 1):
    print("Solution found!")
    for row in board: print(row)
else:
    print("No solution")
"""
MARKS_THE_NEXT_SQUARE = """
board = [[0] * N for _ in range(N)]
def go(x, y, k):
    print(f"step {k}: ({x}, {y})")
    if k == N * N:
        return True
    for i in range(8):
        nx, ny = x + moves[i][0], y + moves[i][1]
        if 0 <= nx < N and 0 <= ny < N:
            if board[nx][ny] == 0:
                board[nx][ny] = k + 1
                if go(nx, ny, k + 1):
                    return True
                board[nx][ny] = 0
    return False
board[X][Y] = 1
if go(X, Y, 1):
    for row in board: print(*row)
else:
    print("There is no tour")
"""
OWN, NEXT = MARKS_ITS_OWN_SQUARE, MARKS_THE_NEXT_SQUARE


def output(program, *changes, side=5, start=(0, 0), order="43218765", most=300):
    """`changes` are old and new texts in turn. The program is stopped after `most` lines."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in program, old
        program = program.replace(old, new)
    lines = []

    def note(*words):
        if len(lines) == most:
            raise KeyboardInterrupt
        lines.append(" ".join(map(str, words)) + "\n")

    moves = [JUMPS[digit] for digit in order]
    with suppress(KeyboardInterrupt):
        try:
            exec(program, {"N": side, "X": start[0], "Y": start[1], "moves": moves, "print": note})
        except Exception:
            lines.append(traceback.format_exc(limit=-3))
    return "".join(lines)

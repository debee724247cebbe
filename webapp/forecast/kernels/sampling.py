"""Knuth's estimate of a tree's size, made with a crowd of probes that descend together.

A lone probe follows random moves and multiplies the numbers of choices that it meets. A crowd
does the same, but draws its next positions evenly from the choices of all its members, so a dead
end costs it nothing. This is called stochastic enumeration. On average it is exactly right.
"""

import numpy as np

from webapp.search.compiler import Numbers, compiled, inlined, rank_of_first, unsigned
from webapp.search.knight import SIDE, Knight
from webapp.search.warnsdorff import SET_SIZE

# A probe is a row of numbers: a bit for each free spot, then the knight's spot and its open moves.
WORDS = -(-SIDE * SIDE // 64)
SPOT, MOVES = WORDS, WORDS + 1


def estimate_below(knight: Knight, spot: int, probes: int, draws: Numbers) -> int:
    """Placements below a position. `draws` has a random fraction for each level that is left."""
    crowds = np.empty((2, probes + 1, WORDS + 2), np.int64)
    first = crowds[0, 0]
    first[:WORDS] = np.packbits(knight.squares != 0, bitorder="little").view("<i8")
    first[SPOT] = spot
    return round(_descend(knight, crowds[0], crowds[1], probes, draws))


@compiled
def _descend(knight: Knight, crowd: Numbers, after: Numbers, probes: int, draws: Numbers) -> float:
    # No board has more than about 10^220 positions, so a float holds the total.
    members, each_stands_for, total = 1, 1.0, 0.0
    for draw in draws:
        choices = 0
        for member in range(members):
            moves = crowd[member, MOVES] = _open_moves(knight, crowd[member])
            choices += SET_SIZE[moves]
        total += each_stands_for * choices

        # Follow one choice in every `stride`, beginning at random.
        stride = max(1.0, choices / probes)
        each_stands_for *= stride
        due, followed = draw * stride, 0
        for member in range(members):
            moves = crowd[member, MOVES]
            while moves:
                due -= 1
                if due < 0:
                    _follow(knight, crowd[member], rank_of_first(moves), after[followed])
                    due += stride
                    followed += 1
                moves &= moves - 1
        crowd, after, members = after, crowd, followed
    return total


@inlined
def _open_moves(knight: Knight, probe: Numbers) -> int:
    moves = 0
    for rank in range(8):
        target = knight.neighbour(probe[SPOT], rank)
        moves |= (probe[unsigned(target >> 6)] >> (target & 63) & 1) << rank
    return moves


@inlined
def _follow(knight: Knight, probe: Numbers, rank: int, successor: Numbers) -> None:
    for word in range(WORDS):
        successor[word] = probe[word]
    target = successor[SPOT] = knight.neighbour(probe[SPOT], rank)
    successor[unsigned(target >> 6)] ^= 1 << (target & 63)

"""Knuth's estimate of a tree's size, made with a crowd of probes that descend together.

A lone probe follows random moves. Each position that it meets stands for as many as it would take
to make up for the chance of meeting it. A crowd draws its next positions from the choices of all
its members, so a dead end costs it nothing. On average the estimate is exactly right.
"""

from typing import NamedTuple

import numpy as np

from webapp.problems.knight.rules.plain import SIDE, Knight
from webapp.problems.knight.rules.warnsdorff import SET_SIZE
from webapp.search.compiler import Array, compiled, inlined, rank_of_first, unsigned

# A probe is a row of numbers: a bit for each free spot, then the knight's spot and its open moves.
WORDS = -(-SIDE * SIDE // 64)
SPOT, MOVES = WORDS, WORDS + 1

# A probe that takes squares with few onward moves leaves a board with more ways through it.
# Following such probes more often makes estimates several times steadier. 0.7 was best in trials.
FAVOUR = 0.7 ** np.arange(9)


class Crowd(NamedTuple):
    probes: Array
    stands_for: Array  # by member: how many positions of its level
    promise: Array  # by member: its claim to be followed, beside the others'


def estimate_below(knight: Knight, spot: int, size: int, draws: Array) -> int:
    """Placements below a position. `draws` has a random fraction for each level that is left."""
    room = size + 1  # rounding can let one more member in
    crowd, spare = (
        Crowd(np.empty((room, WORDS + 2), np.int64), np.ones(room), np.ones(room))
        for _crowd in range(2)
    )
    crowd.probes[0, :WORDS] = np.packbits(knight.squares != 0, bitorder="little").view("<i8")
    crowd.probes[0, SPOT] = spot
    return round(_descend(knight, crowd, spare, size, draws))


@compiled
def _descend(knight: Knight, crowd: Crowd, after: Crowd, size: int, draws: Array) -> float:
    # The largest board has fewer than 10^230 positions, so a float holds the total.
    members, total = 1, 0.0
    for draw in draws:
        all_promise = 0.0
        for member in range(members):
            moves = crowd.probes[member, MOVES] = _open_moves(knight, crowd.probes[member])
            choices = SET_SIZE[moves]
            total += crowd.stands_for[member] * choices
            crowd.promise[member] *= FAVOUR[choices]
            all_promise += crowd.promise[member] * choices
        if all_promise == 0:
            break

        # Add up the choices' chances, from a random beginning, and follow one at each whole number.
        due, followed = draw, 0
        for member in range(members):
            probe, claim = crowd.probes[member], crowd.promise[member] * size / all_promise
            moves, chance = probe[MOVES], min(1.0, claim)
            while moves:
                due -= chance
                if due < 0:
                    _follow(knight, probe, rank_of_first(moves), after.probes[followed])
                    after.stands_for[followed] = crowd.stands_for[member] / chance
                    after.promise[followed] = max(1.0, claim)
                    due += 1
                    followed += 1
                moves &= moves - 1
        crowd, after, members = after, crowd, followed
    return total


@inlined
def _open_moves(knight: Knight, probe: Array) -> int:
    moves = 0
    for rank in range(8):
        target = knight.neighbour(probe[SPOT], rank)
        moves |= (probe[unsigned(target >> 6)] >> (target & 63) & 1) << rank
    return moves


@inlined
def _follow(knight: Knight, probe: Array, rank: int, successor: Array) -> None:
    for word in range(WORDS):
        successor[word] = probe[word]
    target = successor[SPOT] = knight.neighbour(probe[SPOT], rank)
    successor[unsigned(target >> 6)] ^= np.int64(1) << (target & 63)

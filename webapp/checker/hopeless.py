"""The simple proofs that no tour follows a move, any of which a program may use to skip it.

They include those of our pruned strategy. A set of squares is an integer with a bit for each.
"""

from collections.abc import Sequence

from webapp.checker.links import BoardLinks

# The colours are wrong from the start or never, so a program that counts them gets no further.
DEEPEST_COLOUR_COUNT = 2


def is_hopeless(links: BoardLinks, path: Sequence[int], free: int, closed: bool) -> bool:
    """`path` ends with the move, and `free` is what it leaves."""
    reach, knight, home = links.reach, path[-1], links.reach[path[0]]
    if not free:
        return closed and not home >> knight & 1
    same_colour = links.dark if links.dark >> knight & 1 else ~links.dark
    count = free.bit_count()
    if len(path) - 1 <= DEEPEST_COLOUR_COUNT and (free & same_colour).bit_count() != count // 2:
        return True

    # The rest of a tour is a line through the free squares, and a line has two ends.
    reached = waiting = reach[knight] & free
    ends = 0
    while waiting:
        square = waiting & -waiting
        neighbours = reach[square.bit_length() - 1] & free
        if not neighbours and count > 1:
            return True
        if neighbours.bit_count() < 2:
            ends |= square
        waiting ^= square | neighbours & ~reached
        reached |= neighbours
    if reached != free or ends.bit_count() > 2:
        return True
    can_be_last = free & (~same_colour if count % 2 else same_colour) & (home if closed else free)
    must_be_last = ends & ~reach[knight]
    if must_be_last:
        return must_be_last.bit_count() > 1 or not must_be_last & can_be_last
    return closed and not home & free

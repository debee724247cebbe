"""What the sweep remembers about a frontier, and how one vertex changes it.

Each frontier vertex has a slot. A state is two numbers:

- `marks` has a bit for each slot that is used up, and a bit for each that is an end of a piece;
- `mates` has four bits for each end: the slot of its piece's other end. A piece that runs to the
  path's first or last vertex has only one end left, which is its own mate.

Beginning the path at a vertex is like an edge to one more slot, FIRST, which a single edge uses
up. Ending it there is an edge to LAST.
"""

from typing import NamedTuple

from webapp.search.compiler import inlined

SLOTS = 16
FIRST, LAST = SLOTS, SLOTS + 1
NO_SLOT = SLOTS + 2  # of a vertex that was never on the frontier
ALL_SLOTS = (1 << SLOTS) - 1

# Where the fields of `marks` begin. The used slots begin at bit 0.
ENDS = 20
CHILD = 40  # the child at which the path begins, if children are counted apart


class SweepStep(NamedTuple):
    """Taking one vertex. Each set of slots is a number, with a bit for each."""

    slot: int
    onward: int  # where its undecided edges lead, with FIRST and LAST if it may be those
    child: int  # its own number, if it is a child that is counted apart
    may_skip: bool  # whether a path may leave it out
    due: int  # FIRST and LAST, once no later vertex can be them
    due_at_finish: int  # what must be used up, for a path to be complete now


@inlined
def is_used(marks: int, slot: int) -> int:
    return marks >> slot & 1


@inlined
def is_end(marks: int, slot: int) -> int:
    return marks >> (ENDS + slot) & 1


@inlined
def has_ends(marks: int) -> bool:
    return marks >> ENDS & ALL_SLOTS != 0


@inlined
def with_mate(mates: int, slot: int, mate: int) -> int:
    return mates & ~(15 << 4 * slot) | mate << 4 * slot


@inlined
def far_end(mates: int, slot: int) -> int:
    """The other end of the piece that ends in this slot, or NO_SLOT if it has none."""
    mate = mates >> 4 * slot & 15
    return NO_SLOT if mate == slot else mate


@inlined
def vacate(marks: int, mates: int, slot: int) -> tuple[int, int]:
    if slot == NO_SLOT:
        return marks, mates
    return marks & ~(1 << slot | 1 << ENDS + slot), with_mate(mates, slot, 0)


@inlined
def add_edge(marks: int, mates: int, slot: int, child: int) -> tuple[int, int, int]:
    """Add an edge from the vertex being taken. Also gives the end that now lies that way."""
    if slot >= SLOTS:
        return marks | 1 << slot | (child << CHILD if slot == FIRST else 0), mates, NO_SLOT
    was_end = is_end(marks, slot)
    end = far_end(mates, slot) if was_end else slot
    return marks ^ (1 << ENDS + slot | was_end << slot), with_mate(mates, slot, 0), end


@inlined
def join(mates: int, one: int, other: int) -> int:
    """Make two ends each other's mates. One of them may be NO_SLOT."""
    one = other if one == NO_SLOT else one
    other = one if other == NO_SLOT else other
    return with_mate(with_mate(mates, one, other), other, one)

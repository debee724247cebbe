"""Matching the lines that two programs run within one step.

Lines with the same label do the same work. The others are shared out between those, so that every
line of both is met, and both change the board together.
"""

import math
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from webapp.listings.walk import Line


def counterparts(leader: Sequence[Line], follower: Sequence[Line]) -> list[range]:
    """For each line of the leader, the follower's that run meanwhile. It may wait, with none."""
    reached: list[int] = []  # for each line of the leader: how many of the follower's have run
    passed = 0
    for done in (False, True):
        ours, theirs = (
            [_work(line) for line in lines if line.done == done] for lines in (leader, follower)
        )
        reached += [passed + count for count in _keep_pace(ours, theirs)]
        passed += len(theirs)
    return [range(first, stop) for first, stop in pairwise([0, *reached])]


def counterpart(leader: Sequence[Line], index: int, follower: Sequence[Line]) -> int:
    """The one line of the follower that stands best for a line of the leader."""
    lines = counterparts(leader, follower)[index]
    same = (each for each in lines if _work(follower[each]) == _work(leader[index]))
    return next(same, max(lines.stop - 1, 0))


def _work(line: Line) -> tuple[str, int]:
    """A success passes through the same few lines in every call, so those need their level."""
    name = "return" if line.event == "return" else line.label
    return name, line.level if name in ("return", "check") else 0


def _keep_pace(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[int]:
    reached: list[int] = []
    stretches = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    for _kind, our_first, our_stop, their_first, their_stop in stretches:
        count, their_count = our_stop - our_first, their_stop - their_first
        reached += [their_first + math.ceil(their_count * (n + 1) / count) for n in range(count)]
    return [*reached[:-1], len(theirs)] if reached else []

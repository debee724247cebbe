"""The one backtracking loop. It records, seeks and forecasts, for every problem and strategy.

Words used here:
    level    how many placements stand. The start is level 0.
    spot     what a placement took, as a number that only the rules understand.
    rank     a choice's place in the sequence in which one call tries its choices, from 0.
    choices  a set of ranks, held as the bits of an integer. The lowest bit is tried first.
"""

from typing import NamedTuple, Protocol

from webapp.search.compiler import Numbers, borrowed, inlined, unsigned


class Rules(Protocol):
    """All that the loop needs to know about a problem."""

    def open_choices(self, level: int, spot: int) -> int:
        """The choices that are allowed after this placement."""

    def place_first(self, level: int, spot: int, choices: int) -> int:
        """Make the first of these choices, and return the spot that it takes."""

    def take_back(self, level: int, spot: int) -> None:
        """Undo the placement."""

    def is_hopeless(self, level: int, spot: int) -> bool:
        """Is it certain, without trying, that no solution follows this placement?"""


class Stack(NamedTuple):
    """What each waiting call remembers, by level."""

    spot: Numbers
    taken: Numbers  # the one choice that it is following now
    untried: Numbers  # the open choices after that one


class Progress(NamedTuple):
    """Where a search stands: just after a placement, unless it is exhausted."""

    level: int
    placements: int
    cuts: int = 0  # placements undone as hopeless
    exhausted: bool = False
    highest: int = 0  # the highest level on the way here
    retreat: int = 0  # the most undos in a row on the way here


@inlined
def backtrack(
    rules: Rules, stack: Stack, start: Progress, most_placements: int, floor: int, ceiling: int
) -> Progress:
    """Search on, until a placement is the last allowed or lands on the floor or the ceiling.

    With the floor at 0 and the ceiling at a complete solution, this is the whole search.
    """
    rules = borrowed(rules)
    level, placements, cuts = start.level, start.placements, start.cuts
    highest, retreat = level, 0
    spot = stack.spot[level]

    while True:
        # A new call begins. What can it try?
        if rules.is_hopeless(level, spot):
            untried = 0
            cuts += 1
        else:
            untried = rules.open_choices(level, spot)

        # While there is nothing to try, undo, and resume the call before.
        peak = level
        while not untried:
            if level == 0:
                return Progress(0, placements, cuts, True, highest, max(retreat, peak))
            rules.take_back(level, spot)
            level -= 1
            spot, untried = stack.spot[unsigned(level)], stack.untried[unsigned(level)]
        retreat = max(retreat, peak - level)

        # Go one level deeper, by the first choice that is left.
        spot = push(rules, stack, level, spot, untried)
        level += 1
        placements += 1
        highest = max(highest, level)

        if placements == most_placements or level <= floor or level == ceiling:
            return Progress(level, placements, cuts, False, highest, retreat)


@inlined
def push(rules: Rules, stack: Stack, level: int, spot: int, choices: int) -> int:
    """Place the first of the choices, and remember the others for when it fails."""
    others = choices & (choices - 1)
    stack.taken[unsigned(level)] = choices - others
    stack.untried[unsigned(level)] = others
    spot = rules.place_first(level, spot, choices)
    stack.spot[unsigned(level + 1)] = spot
    return spot

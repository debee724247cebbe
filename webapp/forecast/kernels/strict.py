"""Rules that prune harder than the pruned strategy, and just as soundly.

In a finished tour, every free square is linked to two neighbours, except that the knight's square
and the last square have one link each. If no such links can be laid, even allowing loops, no tour
can follow. Moves join the two colours, so laying them is a bipartite matching.
"""

from typing import NamedTuple

import numpy as np

from webapp.runs.moves import Move
from webapp.runs.run import Run
from webapp.search.compiler import Numbers, compiled, compiled_methods, rank_of_first
from webapp.search.knight import SIDE, Knight, spot_of
from webapp.search.loop import Progress, Rules, Stack, backtrack
from webapp.search.pruning import Flaw, Pruned, colour, new_pruned
from webapp.search.warnsdorff import SET_SIZE, Warnsdorff, new_warnsdorff


@compiled_methods
class Links(NamedTuple):
    """They are kept from one position to the next, so that few have to be laid afresh."""

    knight: Knight
    last_colour: int
    opposite: Numbers  # by rank: the rank of the move back
    laid: Numbers  # by spot: the set of moves along which it is linked
    way_back: Numbers  # by spot: the move to where the last chain reached it from, or -1
    queue: Numbers

    def flip_link(self, spot: int, rank: int) -> None:
        self.laid[spot] ^= 1 << rank
        self.laid[self.knight.neighbour(spot, rank)] ^= 1 << self.opposite[rank]

    def unlink(self, spot: int) -> None:
        while self.laid[spot]:
            self.flip_link(spot, rank_of_first(self.laid[spot]))

    def lacks_link(self, square: int, knight_spot: int) -> bool:
        return bool(SET_SIZE[self.laid[square]] < 2 - (square == knight_spot))

    def add_link(self, first: int, knight_spot: int) -> bool:
        """Find a chain of new and laid links, by turns, to a square that lacks one, and flip it."""
        self.way_back[:] = -1
        self.way_back[first], self.queue[0] = 0, first
        queued, examined = 1, 0
        while examined < queued:
            square = self.queue[examined]
            examined += 1
            moves = self.laid[square]
            if colour(square) != self.last_colour:
                moves ^= self.knight.open_choices(0, square)
            elif self.lacks_link(square, knight_spot):
                while square != first:
                    self.flip_link(square, self.way_back[square])
                    square = self.knight.neighbour(square, self.way_back[square])
                return True
            while moves:
                rank = rank_of_first(moves)
                moves &= moves - 1
                neighbour = self.knight.neighbour(square, rank)
                if self.way_back[neighbour] < 0:
                    self.way_back[neighbour], self.queue[queued] = self.opposite[rank], neighbour
                    queued += 1
        return False

    def link_all(self, squares: Numbers, count: int, knight_spot: int) -> bool:
        """The squares of the other colour than the last must get all their links."""
        for index in range(count):
            square = squares[index]
            while colour(square) != self.last_colour and self.lacks_link(square, knight_spot):
                if not self.add_link(square, knight_spot):
                    return False
        return True


@compiled_methods
class Strict(NamedTuple):
    """With `guided`, it tries moves by Warnsdorff's rule, and so finds some tour, not the first."""

    pruned: Pruned
    links: Links
    warnsdorff: Warnsdorff
    guided: bool

    def open_choices(self, level: int, spot: int) -> int:
        if self.guided:
            return self.warnsdorff.open_choices(level, spot)
        return self.pruned.open_choices(level, spot)

    def place_first(self, level: int, spot: int, choices: int) -> int:
        if self.guided:
            target = self.warnsdorff.place_first(level, spot, choices)
        else:
            target = self.pruned.place_first(level, spot, choices)
        self.links.unlink(spot)
        self.links.unlink(target)
        return target

    def take_back(self, level: int, spot: int) -> None:
        self.pruned.take_back(level, spot)

    def is_hopeless(self, level: int, spot: int) -> bool:
        if self.pruned.find_flaw(level, spot) != Flaw.NONE:
            return True
        # The knight's square takes a link too, so for a moment it counts as free.
        self.pruned.take_back(level, spot)
        linked = self.links.link_all(self.pruned.flood, self.pruned.last_level - level + 1, spot)
        self.pruned.knight.squares[spot] = 0
        return not linked


def pruned_around(run: Run, knight: Knight) -> Pruned:
    return new_pruned(run)._replace(knight=knight)


def strict_around(run: Run, knight: Knight, guided: bool) -> Strict:
    """Strict rules for the board as the knight's rules have it now."""
    links = Links(
        knight,
        last_colour=(colour(spot_of(run.start)) + run.board.area - 1) % 2,
        opposite=np.array([run.moves.index(Move(-down, -right)) for down, right in run.moves]),
        laid=np.zeros(SIDE * SIDE, np.int64),
        way_back=np.zeros(SIDE * SIDE, np.int8),
        queue=np.zeros(run.board.area, np.int64),
    )
    warnsdorff = new_warnsdorff(run)._replace(knight=knight)
    return Strict(pruned_around(run, knight), links, warnsdorff, guided)


@compiled
def advance_strictly(rules: Rules, stack: Stack, start: Progress, most: int, goal: int) -> Progress:
    """The one loop. The search's own driver would not notice when this folder changes."""
    return backtrack(rules, stack, start, most, 0, goal)


@compiled
def find_flaw(rules: Pruned, level: int, spot: int) -> Flaw:
    return rules.find_flaw(level, spot)

"""A quick test that a tour must pass: can the free squares be linked up at all?

In a finished tour, every free square is linked to two neighbours, except that the knight's square
and the last square have one link each. Moves join the two colours, so laying such links is a
bipartite matching. If they cannot be laid, or only with a loop, no tour can follow.

A closed tour goes on from its last square to the start, so there the start is the other end.
"""

from typing import NamedTuple

import numpy as np

from webapp.problems.knight.rules.plain import SIDE, Knight, spot_of
from webapp.problems.knight.rules.pruning import colour
from webapp.problems.knight.rules.warnsdorff import SET_SIZE
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Move
from webapp.search.compiler import Array, compiled_methods, rank_of_first


@compiled_methods
class Links(NamedTuple):
    """They are kept from one position to the next, so that few have to be laid afresh."""

    knight: Knight
    last_colour: int
    opposite: Array  # by rank: the rank of the move back
    laid: Array  # by spot: the set of moves along which it is linked
    way_back: Array  # by spot: the move to where the last chain reached it from, or -1
    queue: Array
    walked: Array  # by spot: has the hunt for loops been here?

    def flip_link(self, spot: int, rank: int) -> None:
        self.laid[spot] ^= 1 << rank
        self.laid[self.knight.neighbour(spot, rank)] ^= 1 << self.opposite[rank]

    def unlink(self, spot: int) -> None:
        while self.laid[spot]:
            self.flip_link(spot, rank_of_first(self.laid[spot]))

    def lacks_link(self, square: int, knight_spot: int) -> bool:
        is_an_end = (square == knight_spot) | (square == self.knight.home)
        return bool(SET_SIZE[self.laid[square]] < 2 - is_an_end)

    def add_link(self, first: int, banned: int, knight_spot: int) -> bool:
        """Find a chain of new and laid links, by turns, to a square that lacks one, and flip it."""
        self.way_back[:] = -1
        self.way_back[first], self.queue[0] = 0, first
        queued, examined = 1, 0
        while examined < queued:
            square = self.queue[examined]
            examined += 1
            moves = self.laid[square]
            if colour(square) != self.last_colour:
                moves ^= self.knight.open_choices(0, square) & ~(banned if square == first else 0)
            elif self.lacks_link(square, knight_spot):
                while square != first:
                    back = int(self.way_back[square])
                    self.flip_link(square, back)
                    square = self.knight.neighbour(square, back)
                return True
            while moves:
                rank = rank_of_first(moves)
                moves &= moves - 1
                neighbour = self.knight.neighbour(square, rank)
                if self.way_back[neighbour] < 0:
                    self.way_back[neighbour], self.queue[queued] = self.opposite[rank], neighbour
                    queued += 1
        return False

    def link_all(self, squares: Array, count: int, knight_spot: int) -> bool:
        """The squares of the other colour than the last must get all their links."""
        for index in range(count):
            square = squares[index]
            while colour(square) != self.last_colour and self.lacks_link(square, knight_spot):
                if not self.add_link(square, 0, knight_spot):
                    return False
        home = self.knight.home
        if home and self.lacks_link(home, knight_spot):
            return self.add_link(home, 0, knight_spot)
        return True

    def has_forced_loop(self, squares: Array, count: int, knight_spot: int) -> bool:
        """Do some links form a loop, however they are laid? A tour has none."""
        self.walked[:] = False
        for index in range(count):
            first = squares[index]
            if self.is_on_new_loop(first) and not self.open_loop(first, knight_spot):
                return True
        return False

    def is_on_new_loop(self, first: int) -> bool:
        square, moves = first, self.laid[first]
        while moves and not self.walked[square]:
            self.walked[square] = True
            rank = rank_of_first(moves)
            square = self.knight.neighbour(square, rank)
            moves = self.laid[square] ^ 1 << self.opposite[rank]
            if square == first:
                return True
        return False

    def open_loop(self, first: int, knight_spot: int) -> bool:
        """Try to do without one of the loop's links."""
        square, moves = first, self.laid[first]
        while True:
            rank = rank_of_first(moves)
            neighbour, back = self.knight.neighbour(square, rank), self.opposite[rank]
            end, link = (neighbour, back) if colour(square) == self.last_colour else (square, rank)
            self.flip_link(end, link)
            if self.add_link(end, 1 << link, knight_spot):
                return True
            self.flip_link(end, link)
            if neighbour == first:
                return False
            square, moves = neighbour, self.laid[neighbour] ^ 1 << back


def new_links(run: KnightRun, knight: Knight) -> Links:
    return Links(
        knight,
        last_colour=(colour(spot_of(run.start)) + knight.last_level) % 2,
        opposite=np.array([run.moves.index(Move(-down, -right)) for down, right in run.moves]),
        laid=np.zeros(SIDE * SIDE, np.int64),
        way_back=np.zeros(SIDE * SIDE, np.int8),
        walked=np.zeros(SIDE * SIDE, np.bool_),
        queue=np.zeros(run.board.area, np.int64),
    )

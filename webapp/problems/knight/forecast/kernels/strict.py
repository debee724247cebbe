"""Rules that prune harder than the pruned strategy, and just as soundly."""

from typing import NamedTuple

import numpy as np

from webapp.problems.knight.forecast.kernels.links import Links, new_links
from webapp.problems.knight.forecast.proofs import is_on_inner_line
from webapp.problems.knight.rules.plain import SIDE, SQUARE_AT, Knight, spot_of
from webapp.problems.knight.rules.pruning import Flaw, Pruned, colour, new_pruned
from webapp.problems.knight.rules.warnsdorff import Warnsdorff, new_warnsdorff
from webapp.problems.knight.run import KnightRun
from webapp.search.compiler import Array, compiled, compiled_methods


@compiled_methods
class Strict(NamedTuple):
    """With `guided`, it tries moves by Warnsdorff's rule, and so finds some tour, not the first."""

    pruned: Pruned
    links: Links
    warnsdorff: Warnsdorff
    guided: bool
    earliest_level: Array  # by spot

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

    def is_solution(self, level: int, spot: int) -> bool:
        return self.pruned.is_solution(level, spot)

    def is_hopeless(self, level: int, spot: int) -> bool:
        if level < self.earliest_level[spot] or self.pruned.find_flaw(level, spot) != Flaw.NONE:
            return True
        # The knight's square takes a link too, so for a moment it counts as free.
        self.pruned.take_back(level, spot)
        squares, count = self.pruned.flood, self.pruned.knight.last_level - level + 1
        linked = self.links.link_all(squares, count, spot)
        linked = linked and not self.links.has_forced_loop(squares, count, spot)
        self.pruned.knight.squares[spot] = 0
        return not linked


def pruned_around(run: KnightRun, knight: Knight) -> Pruned:
    return new_pruned(run)._replace(knight=knight)


def strict_around(run: KnightRun, knight: Knight, guided: bool) -> Strict:
    """Strict rules for the board as the knight's rules have it now."""
    links = new_links(run, knight)
    warnsdorff = new_warnsdorff(run)._replace(knight=knight)
    return Strict(pruned_around(run, knight), links, warnsdorff, guided, _earliest_levels(run))


def _earliest_levels(run: KnightRun) -> Array:
    """On a whole board four wide, a tour's first half is fixed but for its sequence.

    No move joins two outer squares, and only one may join two inner ones. Until then the knight
    alternates between outer squares of the start's colour and inner squares of the other.
    """
    levels = np.zeros(SIDE * SIDE, np.int64)
    if 4 in run.board and not run.blocked:
        for spot, square in enumerate(SQUARE_AT):
            has_start_colour = colour(spot) == colour(spot_of(run.start))
            if has_start_colour == is_on_inner_line(run.board, square):
                levels[spot] = run.board.area // 2
    return levels


@compiled
def find_flaw(rules: Pruned, level: int, spot: int) -> Flaw:
    return rules.find_flaw(level, spot)

"""The knight's search: eight choices a call, and a level for every square but the start."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.problems.knight.rules.plain import SQUARE_AT, new_knight, spot_of
from webapp.problems.knight.rules.pruning import new_pruned
from webapp.problems.knight.rules.warnsdorff import Warnsdorff, new_warnsdorff
from webapp.problems.knight.run import KnightRun
from webapp.runs.squares import Square
from webapp.search.loop import Rules
from webapp.search.space import SearchSpace


class Strategy(NamedTuple):
    new_rules: Callable[[KnightRun], Rules]
    effort: int


STRATEGY_RULES = {
    "plain": Strategy(new_knight, 1),
    "warnsdorff": Strategy(new_warnsdorff, 10),
    "pruned": Strategy(new_pruned, 100),
}


class KnightSpace(SearchSpace):
    run: KnightRun
    width = 8

    def __init__(self, run: KnightRun) -> None:
        super().__init__(run)
        self.board, self.deepest = run.board, len(run.squares) - 1
        self.start_spot = spot_of(run.start)
        self.effort = STRATEGY_RULES[run.strategy].effort
        self.can_cut = run.strategy == "pruned"

    def new_rules(self) -> Rules:
        return STRATEGY_RULES[self.run.strategy].new_rules(self.run)

    def squares(self, spots: list[int]) -> list[Square]:
        return [SQUARE_AT[spot] for spot in spots]

    def target(self, level: int, spot: int, choice: int) -> Square:
        return self.run.moves[choice].from_square(SQUARE_AT[spot])

    def obstacle(self, square: Square) -> str:
        exists = self.board.holds(square) and square not in self.run.blocked
        return "visited" if exists else "off-board"

    def choice(self, rules: Rules, level: int, rank: int) -> int:
        return int(rules.sequence[level, rank]) if isinstance(rules, Warnsdorff) else rank

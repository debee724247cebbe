"""The towers' words, and their picture: discs on three pegs."""

from typing import NamedTuple

from webapp.language import N_, _
from webapp.problems.first_steps.hanoi.run import HanoiRun
from webapp.problems.first_steps.recursion import Recursion
from webapp.problems.first_steps.watching import Instant, Invocation

PEGS = "ABC"
MOVES = ("move", "move-smallest")  # the listing's labels


class Disc(NamedTuple):
    size: int
    peg: int  # from 0
    height: int  # discs under it
    state: str  # moved; held, if the running call has to move it; or idle


class Towers(NamedTuple):
    discs: list[Disc]
    pegs: str
    start: int  # the running call's pegs
    goal: int


class Hanoi(Recursion):
    run_type = HanoiRun
    name = N_("Towers of Hanoi")
    function = "hanoi"
    shown_variables = ("n", "start", "goal")
    step_labels = MOVES
    questions = Recursion.questions | dict.fromkeys(MOVES, N_("Which move does {call} make now?"))

    @property
    def arguments(self) -> tuple[object, ...]:
        return (self.run.n, "A", "C", "B")

    def label(self, call: Invocation) -> str:
        return "{n} {start}→{goal}".format(**call.arguments)

    def outcome(self, instant: Instant) -> str:
        if instant.kind in MOVES:
            return "{start} → {goal}".format(**instant.variables)
        return super().outcome(instant)

    def sentence(self, instant: Instant) -> str:
        call = instant.call
        facts = instant.variables | {"value": call.value}
        if instant.kind == "call" and call.is_base_case:
            return _("One disc must go from {start} to {goal}. This is the base case.", **facts)
        if instant.kind == "call":
            return _(
                "A tower of {n} must go from {start} to {goal}. First, all above disc {n} must go"
                " to {spare}.",
                **facts,
            )
        if instant.kind == "move":
            return _("Nothing is on disc {n} now, so it moves from {start} to {goal}.", **facts)
        if instant.kind == "move-smallest":
            return _("Disc 1 moves from {start} to {goal}.", **facts)
        if call.is_base_case:
            return _("That took one move, so the call returns 1.")
        return _(
            "The tower of {n} stands on {goal}. The call returns its number of moves:"
            " {a} + 1 + {b} = {value}.",
            **facts,
        )

    def picture(self, instant: Instant) -> Towers:
        sizes, now = range(self.run.n, 0, -1), instant.variables
        peg_of = dict.fromkeys(sizes, 0)
        for earlier in self.instants[: instant.step + 1]:
            if earlier.kind in MOVES:
                peg_of[earlier.variables["n"]] = PEGS.index(earlier.variables["goal"])
        discs: list[Disc] = []
        for size, peg in peg_of.items():
            has_moved = instant.kind in MOVES and size == now["n"]
            state = "moved" if has_moved else "held" if size <= now["n"] else "idle"
            discs.append(Disc(size, peg, sum(disc.peg == peg for disc in discs), state))
        return Towers(discs, PEGS, PEGS.index(now["start"]), PEGS.index(now["goal"]))

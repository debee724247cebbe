"""The third example: a definite integral by recursive halving."""

import math

from webapp.language import N_, _, format_number
from webapp.limits import LIMITS
from webapp.program_stack.drawing import Tower, c_rows
from webapp.program_stack.halving import AREA, Step, halving_of
from webapp.program_stack.integral import Integral
from webapp.program_stack.integral_plot import plot_of
from webapp.program_stack.layout import Convention
from webapp.program_stack.reals import write_real
from webapp.program_stack.stack import ByteStack, Values, one_level

ROWS, ROWS_ABOVE_TOP = 5, 1
SENTENCES = {
    "start": N_(
        "A piece is accepted if its error is sure to be small enough. Otherwise it is halved, "
        "and each half gets a call of its own."
    ),
    "call": N_("Call {call} begins with its own a, b and tol, for the piece from {a} to {b}."),
    "accept": N_(
        "The error on this piece is at most {bound}, within its tolerance of {share}. "
        "Its area is added to the sum."
    ),
    "split": N_(
        "The error on this piece could be {bound}, more than its tolerance of {share}. "
        "It is halved at {mid}."
    ),
    "return": N_(
        "Call {finished} returns, and its bytes are stale. Call {call} still has its own "
        "piece, from {a} to {b}."
    ),
    "too-deep": N_(
        "The piece at {mid} needs more than the limit of {depth} open calls, so there is no "
        "result. Try a larger tolerance."
    ),
    "too-many": N_(
        "This integral needs more than the limit of {calls} calls, so there is no result. "
        "Try a larger tolerance or a shorter interval."
    ),
    "end": N_("The sum differs from the closed form by {error}, with {tolerance} allowed."),
}


class IntegralView:
    filename = "integral.c"

    def __init__(self, integral: Integral, convention: Convention) -> None:
        self.integral, self.convention = integral, convention
        self.halving = halving_of(integral)
        self.plot = plot_of(self.halving)
        self.heights = [step.depth for step in self.halving.steps]

    @property
    def title(self) -> str:
        integral = self.integral
        return _(
            "The integral of {function} from {lower} to {upper}",
            function=integral.integrand.formula,
            lower=write_real(integral.lower, 7),
            upper=write_real(integral.upper, 7),
        )

    def frame(self, number: int) -> dict[str, object]:
        step = self.halving.steps[number]
        tower = Tower(AREA, self.convention, step.depth, ROWS, ROWS_ABOVE_TOP)
        is_new = step.kind == "call"
        return {
            "code": c_rows(self.integral.source, step.line),
            "sentence": self._sentence(step),
            "state": step,
            "total": self._precisely(step.total),
            "closed_form": self._precisely(self.halving.closed_form),
            "tower": tower,
            "generations": tower.generations(lambda level: self.bytes_at(step, level), is_new),
        }

    def bytes_at(self, step: Step, level: int) -> ByteStack:
        if level >= len(step.latest):
            return ByteStack(self.convention)
        piece = step.latest[level]
        if level >= step.depth:
            return one_level(AREA, self.convention, [piece.values()], None)
        is_new = step.kind == "call" and piece.depth == step.depth
        finished: list[Values] = [piece.earlier.values()] if is_new and piece.earlier else []
        return one_level(AREA, self.convention, finished, piece.values(has_middle=not is_new))

    @property
    def verdict(self) -> str:
        if self.halving.steps[-1].kind != "end":
            return _("Stopped")
        return _("Within the tolerance") if self.halving.agrees else _("Not within the tolerance")

    @property
    def closing_note(self) -> str:
        if not self.halving.agrees:
            return _("A double holds about 16 digits, too few for this tolerance.")
        return _(
            "The closed form comes from the antiderivative {formula}.",
            formula=self.integral.integrand.antiderivative_formula,
        )

    def _sentence(self, step: Step) -> str:
        halving = self.halving
        piece = step.latest[step.depth - 1] if step.depth else None
        of_piece = piece and {
            "a": write_real(piece.start),
            "b": write_real(piece.end),
            "mid": write_real(piece.middle),
            "share": write_real(piece.tolerance, 3),
            "bound": write_real(halving.error_bound(piece), 3),
        }
        return _(
            SENTENCES[step.kind],
            **(of_piece or {}),
            call=step.depth,
            finished=step.depth + 1,
            depth=LIMITS.integral_depth,
            calls=format_number(LIMITS.integral_calls),
            tolerance=write_real(self.integral.tolerance),
            error=write_real(halving.error, 2),
        )

    def _precisely(self, number: float) -> str:
        """With enough digits to show a difference far below the tolerance."""
        digits = math.ceil(math.log10(abs(number) / self.integral.tolerance + 1)) + 3
        return write_real(number, min(max(digits, 6), 16))

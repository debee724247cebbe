"""Which start a log has. Its first line may be the start, or the first move from one left out."""

from collections.abc import Iterator

from webapp.checker.conventions import LogConvention, is_corner
from webapp.checker.fitting import HEATS, Fit
from webapp.checker.reading.log import Log
from webapp.checker.reading.numbers import is_jump
from webapp.runs.squares import Square


def with_likeliest_start(fit: Fit, log: Log, candidates: list[LogConvention]) -> Fit:
    """The start that explains most of the log. Of equals, the first square of the board."""
    convention, breach = fit.convention, fit.breach
    has_usual_start = is_corner(convention.notation.board, convention.start)
    # A square that is passed over late in a log may be a start that the heats have dropped.
    may_do_better = breach and breach != fit.walk.nonsense and breach.at > HEATS[0][0]
    for other in _other_starts(fit, log, candidates, len(log.entries)):
        is_preferred = other.start == (1, 1) and not has_usual_start
        if is_preferred or may_do_better:
            rival = _refitted(fit, other, log, len(log.entries))
            if rival.merit > fit.merit or (is_preferred and rival.merit == fit.merit):
                return rival
    return fit


def from_square_zero(fit: Fit, log: Log, candidates: list[LogConvention]) -> list[LogConvention]:
    """A log that begins a move away from (0, 0) most likely leaves that start out."""
    best = fit.convention
    if is_corner(best.notation.board, best.start) or not is_jump((0, 0), log.entries[0][1:]):
        return []
    notation, number = best.notation._replace(base=0), log.entries[0][0] - 1
    likeliest = LogConvention(notation, Square(1, 1), number, has_start=False)
    return [likeliest] if number in (0, 1) and likeliest in candidates else []


def rival_start(
    fit: Fit, log: Log, candidates: list[LogConvention], length: int
) -> LogConvention | None:
    """Another start that fits so many entries just as well."""
    for other in _other_starts(fit, log, candidates, length):
        fits = (_refitted(fit, other, log, min(most, length)) for most in (HEATS[1][0], length))
        if all(not each.breach and (each.way != "any" or fit.way == "any") for each in fits):
            return other
    return None


def _other_starts(
    fit: Fit, log: Log, candidates: list[LogConvention], length: int
) -> Iterator[LogConvention]:
    """A start that is left out is taken all the time, so the search cannot have entered it."""
    notation = fit.convention.notation
    entered = {notation.square(*entry[1:]) for entry in set(log.entries[:length])}
    for other in candidates:
        is_rival = other.notation == notation and other.start != fit.convention.start
        is_possible = other.has_start or other.start not in entered
        if is_rival and is_possible and other.first_number in (0, 1):
            yield other


def _refitted(fit: Fit, convention: LogConvention, log: Log, length: int) -> Fit:
    return Fit(convention, fit.given, convention.marks(log.entries[:length]), fit.prunes)

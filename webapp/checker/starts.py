"""Which start a log has. Its first line may be the start, or the first move from one left out."""

from webapp.checker.conventions import LogConvention, Notation, is_corner
from webapp.checker.fitting import HEATS, Fit, best_fit, is_clearly_further
from webapp.checker.reading.log import Log
from webapp.checker.reading.numbers import is_jump
from webapp.runs.squares import Square


def weighed_against_habit(fit: Fit, log: Log, candidates: list[LogConvention]) -> Fit:
    """A wrong log may fit a strange reading best by chance, so the usual ones get a hearing."""
    for habit in (_with_likeliest_start, _as_most_programs_print, from_its_corner):
        fit = habit(fit, log, candidates)
    return fit


def _with_likeliest_start(fit: Fit, log: Log, candidates: list[LogConvention]) -> Fit:
    """The start that explains most of the log. Of equals, the first square of the board."""
    convention, breach = fit.convention, fit.breach
    has_usual_start = is_corner(convention.notation.board, convention.start)
    # A square that is passed over late in a log may be a start that the heats have dropped.
    may_do_better = breach and breach != fit.walk.nonsense and breach.at > HEATS[0][0]
    for other in candidates:
        if other.notation != convention.notation or other.start == convention.start:
            continue
        is_preferred = other.start == (1, 1) and not has_usual_start
        if is_preferred or may_do_better:
            rival = Fit(other, fit.given, other.marks(log.entries), fit.prunes)
            if rival.merit > fit.merit or (is_preferred and rival.merit == fit.merit):
                return rival
    return fit


def from_its_corner(fit: Fit, log: Log, candidates: list[LogConvention]) -> Fit:
    """A corner numbered 1 is the start, unless another start makes the whole log right."""
    corners = [each for each in candidates if each.begins_in_a_corner]
    if fit.convention.has_start or not (fit.breach and corners):
        return fit
    return best_fit(log, corners, fit.given, fit.prunes)


def from_square_zero(fit: Fit, log: Log, candidates: list[LogConvention]) -> list[LogConvention]:
    """A log that begins a move away from (0, 0) most likely leaves that start out."""
    best = fit.convention
    if is_corner(best.notation.board, best.start) or not is_jump((0, 0), log.entries[0][1:]):
        return []
    notation, number = best.notation._replace(base=0), log.entries[0][0] - 1
    likeliest = LogConvention(notation, Square(1, 1), number, has_start=False)
    return [likeliest] if likeliest in candidates else []


def _as_most_programs_print(fit: Fit, log: Log, candidates: list[LogConvention]) -> Fit:
    """An unusual reading must do better than to go wrong a little later than the usual one."""

    def oddness(notation: Notation) -> tuple[bool, bool]:
        return bool(fit.given.board and notation.strays(log.pairs)), notation.is_swapped

    odds = {each: oddness(each) for each in {each.notation for each in candidates}}
    least = min(odds.values(), default=None)
    if fit.breach and least and oddness(fit.convention.notation) > least:
        plainest = [each for each in candidates if odds[each.notation] == least]
        rival = best_fit(log, plainest, fit.given, fit.prunes)
        if not is_clearly_further(fit.merit[0], rival.merit[0]):
            fit = rival
    for usual in from_square_zero(fit, log, candidates):
        rival = Fit(usual, fit.given, usual.marks(log.entries), fit.prunes)
        has_a_zero = any(0 in pair for pair in log.pairs)
        if rival.merit >= fit.merit or (has_a_zero and fit.convention.notation.base):
            return rival
    return fit


def possible(log: Log, candidates: list[LogConvention]) -> list[LogConvention]:
    """Those whose start the log does not rule out, unless the program breaks the rules."""
    first, later = log.entries[0], log.part(1).pairs
    again = (entry for entry in log.entries if entry[0] == first[0] and entry != first)
    # Two moves from one start are never a move apart. Then the number has just failed to grow.
    has_second_start = (second := next(again, None)) and not is_jump(first[1:], second[1:])
    entered = {
        notation: {notation.square(*pair) for pair in later}
        for notation in {each.notation for each in candidates}
    }

    def is_possible(each: LogConvention) -> bool:
        if each.has_start:
            return not has_second_start
        # A start that is left out is taken all the time, so the search cannot have entered it.
        return each.starts_beside(first) and each.start not in entered[each.notation]

    return [each for each in candidates if is_possible(each)]

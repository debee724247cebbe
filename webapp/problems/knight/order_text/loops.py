"""The counting loops of a program, and how they go through the table of moves."""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from webapp.errors import InputError
from webapp.language import _
from webapp.problems.knight.moves import MOVES
from webapp.problems.knight.order_text.cleaning import NAME
from webapp.problems.knight.order_text.offsets import Table
from webapp.problems.knight.order_text.source import ARGUMENTS, Routine, Source, split_list

_BOUND = r"[-+\w.()]{1,40}"
_C_LOOP = re.compile(
    rf"(?P<counter>{NAME}):?=(?P<first>{_BOUND});(?P=counter)(?P<test>[<>]=?|!=)"
    rf"(?P<limit>{_BOUND})?[^;\n]{{0,80}}+;(?P<step>[^){{\n]{{0,40}}+)"
)
_WHILE_LOOP = re.compile(
    rf"(?P<counter>{NAME}):?=(?P<first>{_BOUND})[;\n][^{{}}]{{0,80}}?\bwhile[^\n;]{{0,40}}?"
    r"\b(?P=counter)(?P<test>[<>]=?)(?P<limit>[-\w.]{1,40}+)(?P<step>)"
)
_RANGE_LOOP = re.compile(rf"\bfor (?P<counter>{NAME}) in (?P<back>reversed\()?x?range{ARGUMENTS}")
_WORDED_LOOP = re.compile(
    rf"\b(?:for[ (]|do )(?:var )?(?P<counter>{NAME})(?::?=| in\b) ?\(?(?P<first>[-\w]{{1,40}}+)"
    r"(?P<word> (?:to|downto|until) |\.\.[.<=]?|:-1:|[:,])(?P<limit>[-\w.]{1,40}+)"
    r"(?P<back>\)\.rev|,-1| step-1)?",
    re.IGNORECASE,
)
_DEFINITION = re.compile(
    rf"#define ({NAME}) (\d++)$|({NAME})(?::\w++)?:?=(?!=)(\d++(?=[;,\n]))?", re.M
)
_LENGTH = re.compile(r"len\((\w++)\)|(\w++)\.(?:[lL]ength|size\(\))")


class Loop(NamedTuple):
    line: int
    place: int
    downwards: bool
    # The counter's values, if the text shows them.
    values: range | None
    # Whether the values are sure to index a list that begins at 0.
    from_zero: bool


class Loops:
    def __init__(self, source: Source, table: Table) -> None:
        self._source, self._table = source, table
        self._constants = _constants(source.text)
        self._by_counter: dict[tuple[int, str], list[Loop]] = defaultdict(list)
        for routine in source.routines:
            headers = [
                (found, read)
                for pattern, read in (
                    (_C_LOOP, self._read_c_loop),
                    (_WHILE_LOOP, self._read_c_loop),
                    (_RANGE_LOOP, self._read_range_loop),
                    (_WORDED_LOOP, self._read_worded_loop),
                )
                for found in pattern.finditer(routine.body)
            ]
            for found, read in sorted(headers, key=lambda header: header[0].start()):
                line, from_zero = source.line_of(routine, found), found.re in (_C_LOOP, _RANGE_LOOP)
                loop = Loop(line, found.start(), *read(found), from_zero)
                self._by_counter[routine.start, found["counter"]].append(loop)

    def counting(self, routine: Routine, counter: str, place: int) -> Loop | None:
        """The last loop with this counter that begins before a place in the routine."""
        loops = self._by_counter.get((routine.start, counter), [])
        before = bisect_left(loops, place, key=lambda loop: loop.place)
        return loops[before - 1] if before else None

    def check_direction(self, loops: list[Loop]) -> Loop | None:
        """Of the loops over the table, give the one that sets the order. Refuse a short one."""
        whole = [loop for loop in loops if self._moves_tried(loop) >= len(MOVES)]
        if loops and not whole:
            raise InputError(
                _(
                    "The loop on line {line} tries only {tried} of the 8 moves. Check its bounds.",
                    line=loops[0].line,
                    tried=self._moves_tried(loops[0]),
                )
            )
        by_direction = {loop.downwards: loop.line for loop in whole}
        if len(by_direction) > 1:
            raise InputError(
                _(
                    "The loop on line {up} counts up and the one on line {down} counts down. "
                    "Paste only the table and the search's loop.",
                    up=by_direction[False],
                    down=by_direction[True],
                )
            )
        return whole[0] if whole else None

    def _moves_tried(self, loop: Loop) -> int:
        if loop.values is None:
            return len(MOVES)
        if loop.from_zero and self._table.unpadded:
            return sum(index in loop.values for index in range(len(MOVES)))
        return len(loop.values)

    def _value(self, bound: str | None) -> int | None:
        """Work out `7`, `N - 1` or `len(dx) - 1`. Anything else is unknown."""
        found = re.fullmatch(r"([^+-]*+)([+-]\d{1,3})?", bound or "?")
        if not found:
            return None
        base, length = found[1] or "0", _LENGTH.fullmatch(found[1])
        if length and (length[1] or length[2]) in (self._table.name, *self._table.halves):
            base = str(self._table.length or "?")
        base = self._constants.get(base, base)
        return int(base) + int(found[2] or 0) if re.fullmatch("[0-9]{1,4}", base) else None

    def _values(self, first: str, limit: str | None, step: int, through: bool) -> range | None:
        start, stop = self._value(first), self._value(limit)
        if start is None or stop is None or not step:
            return None
        return range(start, stop + (step // abs(step) if through else 0), step)

    def _read_c_loop(self, found: re.Match[str]) -> tuple[bool, range | None]:
        downwards = ">" in found["test"] or (found["test"] == "!=" and "-" in found["step"])
        stride = re.fullmatch(r"\w++[+-]=(\d)", found["step"])
        step = (int(stride[1]) if stride else 1) * (-1 if downwards else 1)
        through = found["test"] in ("<=", ">=")
        return downwards, self._values(found["first"], found["limit"], step, through)

    def _read_range_loop(self, found: re.Match[str]) -> tuple[bool, range | None]:
        bounds = split_list(found["arguments"])
        first, limit, stride = [*(bounds if len(bounds) > 1 else ["0", *bounds]), "1", "1"][:3]
        step = self._value(stride) or 0
        return (step < 0) != bool(found["back"]), self._values(first, limit, step, through=False)

    def _read_worded_loop(self, found: re.Match[str]) -> tuple[bool, range | None]:
        word, back = found["word"].strip().lower(), found["back"] or ""
        step = -1 if word in ("downto", ":-1:") or back.endswith("-1") else 1
        # Rust's 0..8 stops before 8, and Kotlin's 0..7 goes through 7.
        is_rust = word == ".." and "(" not in found[0][:4] and "let " in found.string
        through = word not in ("until", "..<") and not is_rust
        return step < 0 or bool(back), self._values(found["first"], found["limit"], step, through)


def _constants(text: str) -> dict[str, str]:
    """The names that are given a number once, and nothing else."""
    values = defaultdict(list)
    for macro, number, name, value in _DEFINITION.findall(text):
        values[macro or name].append(number or value)
    return {name: given[0] for name, given in values.items() if len(given) == 1}

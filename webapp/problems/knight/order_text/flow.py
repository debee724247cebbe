"""Following the two offsets of a move through a program, to where they index the board."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from webapp.problems.knight.order_text.cleaning import NAME
from webapp.problems.knight.order_text.offsets import Table
from webapp.problems.knight.order_text.source import (
    ARGUMENTS,
    OPERAND,
    SUBSCRIPT,
    Routine,
    Source,
    split_list,
)

# The first or the second offset of every move, as the table is written: 0 or 1.
Half = int
# A variable is its routine's name and its own. A field, `.x` or `[0]`, belongs to no routine.
Variable = tuple[str, str]

_SUM = rf"[(*]?{OPERAND}(?:[+-](?:{OPERAND}|\d)){{0,2}}+\)?(?![*/(])"
_ADDITION = re.compile(rf"(?<![*/])(?P<left>{OPERAND})(?P<sign>[+-])=?(?P<right>{OPERAND})(?![*/])")
_COPY = re.compile(rf"({OPERAND}(?:,{OPERAND})?)(?::\w++)?:?=(?!=)({_SUM}(?:,{_SUM}(?![=:]|\w))?)")
_CALL = re.compile(rf"(?=(?P<name>{NAME}){ARGUMENTS})")
_TARGETS = rf"(?P<one>{NAME})(?:,(?:\w++ )?(?P<two>{NAME}))?"
_BINDING = re.compile(
    rf"{_TARGETS}[\])]? ?(?:in\b|of\b|:=range\b|:=|[:=]) ?&?(?P<value>{OPERAND})(?![-+*(])"
)
_BLOCK = re.compile(
    rf"(?P<value>{NAME})\.(?:each|forEach|map)(?: do|\(function)?[|{{(\[]{{1,3}}{_TARGETS}"
)
_ZIP = re.compile(rf"({NAME}),({NAME})\)? ?in zip\(({OPERAND}),({OPERAND})\)")
_SELECTOR = re.compile(r"[\[,(]([012])(?=[\],)])|\.(\w++)(?!\(\w)|\[.(\w++).\]")
_PAIR_FIELDS = [["0", "1"], ["1", "2"], ["first", "second"], ["Item1", "Item2"]]
_RECORD = re.compile(r"\b(?:struct|class|record|namedtuple)\b(?=(.{0,160}))", re.DOTALL)
_INDEXING = re.compile(
    rf"(?!(?:const|let|var|val|auto|return|yield|in|if|for|and|or|not)\b)(?P<board>{NAME})"
    rf"(?=(?P<first>{SUBSCRIPT})(?P<second>{SUBSCRIPT})?|{ARGUMENTS}=[\w-]++[;\n])"
)
_FLAT_INDEX = re.compile(r"(\([^()]++\)|[^*+]++)\*([\w.]++)\+(.+)")


class Indexing(NamedTuple):
    """`board[row][column]`, in any of its spellings."""

    board: str
    row: str
    column: str
    found: re.Match[str]


class Addition(NamedTuple):
    """An offset from the table meets a coordinate, as in `x + dx[k]`."""

    half: Half
    coordinate: str
    sign: str
    line: int


def indexings(routine: Routine) -> Iterator[Indexing]:
    for found in _INDEXING.finditer(routine.body):
        if found["second"]:
            subscripts = [found["first"][1:-1], found["second"][1:-1]]
        else:
            inside = found["arguments"] or (found["first"] or "")[1:-1]
            subscripts = _unflattened(inside) or split_list(inside)
        if len(subscripts) == 2:
            yield Indexing(found["board"], subscripts[0], subscripts[1], found)


def _unflattened(index: str) -> list[str]:
    """The row and the column in `y * width + x`."""
    found = _FLAT_INDEX.fullmatch(index)
    return [f"{found[1]} {found[2]}", found[3]] if found else []


class Flow:
    """Which variables take their value from which half of the table."""

    def __init__(self, source: Source, table: Table) -> None:
        self._source = source
        self._named = {_field(name) or name: half for half, name in enumerate(table.halves)}
        self._pairs = {table.name} - {""}
        self._unpacked: dict[Variable, Half] = {}
        self._bind_pairs()
        self._selectors = self._find_selectors()
        self.additions: list[Addition] = []
        self._halves = self._spread(list(self._links()))

    def is_table(self, name: str) -> bool:
        return name in self._named or name in self._pairs

    def unpacked_names(self) -> list[str]:
        """The two names in `for dx, dy in MOVES`, or none."""
        names = {half: name for (_routine, name), half in self._unpacked.items()}
        return [names[0], names[1]] if len(names) == 2 else []

    def half_in(self, routine: Routine, expression: str) -> Half | None:
        nodes = (self._node(routine, operand) for operand in re.findall(OPERAND, expression))
        halves = {self._halves.get(node) for node in nodes} - {None}
        return halves.pop() if len(halves) == 1 else None

    def _bind_pairs(self) -> None:
        """Note `for move in MOVES`, `dx, dy = move` and their like."""
        for routine in self._source.routines:
            bindings = [*_BINDING.finditer(routine.body), *_BLOCK.finditer(routine.body)]
            for found in sorted(bindings, key=re.Match.start):
                value = found["value"]
                if self._pairs.isdisjoint(_path(value)) or _selector(value):
                    continue
                if not found["two"] or ":=range" in found[0]:
                    self._pairs.add(found["two"] or found["one"])
                else:
                    self._unpacked[routine.name, found["one"]] = 0
                    self._unpacked[routine.name, found["two"]] = 1

    def _find_selectors(self) -> list[str]:
        """What picks the first and the second offset of a pair: `[0]` and `[1]`, or two fields."""
        used = Counter(
            selector
            for found in _ADDITION.finditer(self._source.text)
            for operand in (found["left"], found["right"])
            if not self._pairs.isdisjoint(_path(operand)) and (selector := _selector(operand))
        )
        if sorted(used) in _PAIR_FIELDS:
            return sorted(used)
        for record in _RECORD.finditer(self._source.text):
            fields = [name for name in dict.fromkeys(re.findall(NAME, record[1])) if name in used]
            if len(fields) == len(used) == 2:
                return fields
        return []

    def _node(self, routine: Routine, operand: str) -> Half | Variable:
        path, selector = _path(operand), _selector(operand)
        for name in (_field(operand), *path, selector):
            if name in self._named:
                return self._named[name]
        if selector in self._selectors and not self._pairs.isdisjoint(path):
            return self._selectors.index(selector)
        variable = ("", field) if (field := _field(operand)) else (routine.name, operand)
        return self._unpacked.get(variable, variable)

    def _links(self) -> Iterator[tuple[Half | Variable, Half | Variable]]:
        """Pairs of things that lie along the same axis."""
        routines = {routine.name: routine for routine in self._source.routines}
        for routine in self._source.routines:
            yield from self._added(routine)
            copies = [
                (routine, split_list(found[1]), split_list(found[2]))
                for found in _COPY.finditer(routine.body)
            ]
            copies += [(routine, [*two[:2]], [*two[2:]]) for two in _ZIP.findall(routine.body)]
            copies += [
                (called, called.parameters, split_list(call["arguments"]))
                for call in _CALL.finditer(routine.body)
                if (called := routines.get(call["name"]))
            ]
            for owner, targets, values in copies:
                for target, value in zip(targets, values, strict=False):
                    if len(targets) == len(values) and re.fullmatch(_SUM, value):
                        for operand in re.findall(OPERAND, value):
                            yield self._node(owner, target), self._node(routine, operand)

    def _added(self, routine: Routine) -> Iterator[tuple[Half, Variable]]:
        for found in _ADDITION.finditer(routine.body):
            left, right = found["left"], found["right"]
            for offset, coordinate, sign in (right, left, found["sign"]), (left, right, "+"):
                half, variable = self._node(routine, offset), self._node(routine, coordinate)
                if isinstance(half, Half) and not isinstance(variable, Half):
                    line = self._source.line_of(routine, found)
                    self.additions.append(Addition(half, coordinate, sign, line))
                    yield half, variable

    @staticmethod
    def _spread(
        links: list[tuple[Half | Variable, Half | Variable]],
    ) -> dict[Half | Variable, Half | None]:
        """Give each variable the nearer half, or None if both are as near."""
        neighbours = defaultdict(set)
        for one, other in links:
            neighbours[one].add(other)
            neighbours[other].add(one)
        if 1 in neighbours[0]:
            return {}  # The lists are passed on under each other's names.
        halves: dict[Half | Variable, Half | None] = {}
        reached: dict[Half | Variable, Half | None] = {0: 0, 1: 1}
        while reached:
            halves |= reached
            newest, reached = reached, {}
            for node, half in newest.items():
                for other in neighbours[node] if half is not None else ():
                    if other not in halves:
                        reached[other] = half if reached.get(other, half) == half else None
        return halves


def _path(operand: str) -> list[str]:
    """The names in `knight.moves[k].x`."""
    return re.sub(rf"{SUBSCRIPT}|\(\w*+\)", "", operand).split(".")


def _field(operand: str) -> str:
    """The part of a square, as in `square.x` or `square[0]`. It means the same in any square."""
    found = re.search(r"\.\w++$|\[[01]\]$", operand)
    return found[0] if found else ""


def _selector(operand: str) -> str:
    """The constant subscript or the field with which an operand picks a part of something."""
    found = _SELECTOR.findall(operand)
    last = "".join(found[-1]) if found else ""
    # In `Knight.MOVES[k]` the name after the dot is the table's own.
    return "" if re.search(rf"\.{last}\[[^\d]", operand) else last

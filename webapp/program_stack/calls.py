"""programs/calls.c, acted out on a stack: main calls f1, and then f2, which calls f1."""

from functools import cache
from typing import NamedTuple

from webapp.program_stack.layout import CHAR, FLOAT, INT, Convention, Field, Function, Pointer
from webapp.program_stack.source import line_with, read_program
from webapp.program_stack.stack import ByteStack

SOURCE = read_program("calls.c")
MAIN = Function("main", (), (Field("x", CHAR), Field("y", CHAR), Field("z", INT)))
F1 = Function("f1", (Field("t", CHAR), Field("u", INT)), (Field("q", FLOAT),))
F2 = Function("f2", (Field("k", INT),), (Field("p", CHAR),))


class ProgramPoint(NamedTuple):
    line: int | None
    stack: ByteStack


@cache
def points(convention: Convention) -> tuple[ProgramPoint, ...]:
    """The empty stack, and then the program's seven points."""
    return tuple(_Program(convention).main())


class _Program:
    """Each method follows the C function of the same name."""

    def __init__(self, convention: Convention) -> None:
        self.stack = ByteStack(convention)
        self.points = [ProgramPoint(None, self.stack)]

    def main(self) -> list[ProgramPoint]:
        values = {"x": 10, "y": 20, "z": 1000}
        self.stack = self.stack.push(MAIN, {**values, "return": Pointer("exit")})
        self._reach("int z")
        self._assign("x", self.f1(values["x"], values["z"], called_from="x = f1"), "x = f1")
        self._assign("z", self.f2(values["z"], called_from="z = f2"), "z = f2")
        return self.points

    def f1(self, base: int, number: int, called_from: str) -> int:
        self._enter(F1, {"t": base, "u": number}, called_from)
        self._reach("float q")
        quarter = number / 4
        self.stack = self.stack.assign({"q": quarter}).pop()
        return base + (quarter > 1)

    def f2(self, number: int, called_from: str) -> int:
        self._enter(F2, {"k": number, "p": 7}, called_from)
        self._reach("char p")
        result = self.f1(1, 2, called_from="p = f1")
        self._assign("p", result, "p = f1")
        self.stack = self.stack.pop()
        return number + result

    def _enter(self, function: Function, values: dict[str, int], called_from: str) -> None:
        way_back = Pointer(line_with(called_from, SOURCE))
        self.stack = self.stack.push(function, {**values, "return": way_back})

    def _assign(self, name: str, value: int, code: str) -> None:
        self.stack = self.stack.assign({name: value})
        self._reach(code)

    def _reach(self, code: str) -> None:
        self.points.append(ProgramPoint(line_with(code, SOURCE), self.stack))

"""Which bytes a call takes, worked out from the types of its variables."""

import struct
from typing import Literal, NamedTuple


class Pointer(NamedTuple):
    """We know what it points at, but not the address, so its bytes are never shown."""

    target: str | int  # a variable's name, or a line's number


Value = int | float | tuple[int, ...] | Pointer


class Type(NamedTuple):
    name: str
    code: str  # of the `struct` module
    length: int = 1  # more for an array

    @property
    def alignment(self) -> int:
        return struct.calcsize(f"<{self.code}")

    @property
    def size(self) -> int:
        return self.alignment * self.length

    def encode(self, value: Value) -> tuple[int | None, ...]:
        """The value's bytes, lowest first."""
        if isinstance(value, Pointer):
            return (None,) * self.size
        items = value if isinstance(value, tuple) else (value,)
        return tuple(struct.pack(f"<{self.length}{self.code}", *items))


CHAR, SHORT, INT = Type("char", "b"), Type("short", "h"), Type("int", "i")
FLOAT, DOUBLE = Type("float", "f"), Type("double", "d")
ADDRESS = Type("", "I")


class Field(NamedTuple):
    name: str
    type: Type
    role: Literal["variable", "return", "padding"] = "variable"


RETURN_ADDRESS = Field("return", ADDRESS, "return")


class Function(NamedTuple):
    name: str
    arguments: tuple[Field, ...]
    locals: tuple[Field, ...]


class Convention(NamedTuple):
    align: bool = False
    returns: bool = False


def lay_out(function: Function, convention: Convention) -> tuple[Field, ...]:
    """The fields of one call, from its lowest address up."""
    link = (RETURN_ADDRESS,) if convention.returns else ()
    declared = function.arguments + link + function.locals
    if not convention.align:
        return declared
    fields: tuple[Field, ...] = ()
    for field in declared:
        fields = (*_padded(fields, field.type.alignment), field)
    return _padded(fields, max(field.type.alignment for field in declared))


def size_of(fields: tuple[Field, ...]) -> int:
    return sum(field.type.size for field in fields)


def _padded(fields: tuple[Field, ...], multiple: int) -> tuple[Field, ...]:
    gap = -size_of(fields) % multiple
    return (*fields, Field("", Type("", "x", gap), "padding")) if gap else fields

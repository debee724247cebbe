"""A stack of bytes. A call raises its top and a return lowers it; nothing is ever wiped."""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.program_stack.layout import Convention, Field, Function, Value, lay_out

Values = Mapping[str, Value]  # by name; a variable that has no value yet is left out


class Byte(NamedTuple):
    owner: str  # the function whose call took it last
    field: Field
    start: int  # the address of that field
    value: Value | None  # of the whole field
    content: int | None  # None where it cannot be known
    is_reused: bool  # did an earlier call have it?


class Call(NamedTuple):
    function: Function
    start: int


class ByteStack(NamedTuple):
    """It never changes: each operation gives a new one. Bytes from the top up are stale."""

    convention: Convention
    bytes: tuple[Byte, ...] = ()
    calls: tuple[Call, ...] = ()
    top: int = 0

    def push(self, function: Function, values: Values) -> "ByteStack":
        taken: list[Byte] = []
        for field in lay_out(function, self.convention):
            start = self.top + len(taken)
            for address in range(start, start + field.type.size):
                is_reused = address < len(self.bytes)
                left_over = self.bytes[address].content if is_reused else None
                taken.append(Byte(function.name, field, start, None, left_over, is_reused))
        top = self.top + len(taken)
        memory = (*self.bytes[: self.top], *taken, *self.bytes[top:])
        calls = (*self.calls, Call(function, self.top))
        return ByteStack(self.convention, memory, calls, top).assign(values)

    def assign(self, values: Values) -> "ByteStack":
        """Set variables of the running call."""
        memory, address = list(self.bytes), self.calls[-1].start
        while address < self.top:
            owner, field, start, _value, _content, _is_reused = memory[address]
            if (value := values.get(field.name)) is not None:
                for at, content in enumerate(field.type.encode(value), start):
                    memory[at] = Byte(owner, field, start, value, content, memory[at].is_reused)
            address += field.type.size
        return self._replace(bytes=tuple(memory))

    def pop(self) -> "ByteStack":
        return self._replace(calls=self.calls[:-1], top=self.calls[-1].start)

    @property
    def reused(self) -> int:
        """How many of the running call's bytes were stale before it began."""
        return sum(byte.is_reused for byte in self.bytes[self.calls[-1].start : self.top])


def one_level(
    function: Function, convention: Convention, finished: list[Values], running: Values | None
) -> ByteStack:
    """A recursion's calls are all of one size, so those at one depth share their bytes.

    These are the bytes after some finished calls, oldest first, and perhaps one that is open.
    """
    stack = ByteStack(convention)
    for values in finished:
        stack = stack.push(function, values).pop()
    return stack if running is None else stack.push(function, running)

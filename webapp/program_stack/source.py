"""The C programs in programs/."""

from pathlib import Path


def read_program(filename: str) -> str:
    return (Path(__file__).with_name("programs") / filename).read_text(encoding="utf-8")


def line_with(fragment: str, source: str) -> int:
    """The number, from 1, of the first line that holds this text."""
    return source[: source.index(fragment)].count("\n") + 1

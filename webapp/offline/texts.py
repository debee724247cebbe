"""Many frames in little room. They repeat most of their rows, and each is kept only once."""

import re

# A text is cut into lines, and a line before each of these tags.
CUTS = (re.compile(r"(?<=\n)"), re.compile(r"(?=<(?:div|section|p|tr|li|table|svg|g)\b)"))


class SharedTexts:
    """An entry is a piece of text, or the numbers of the entries that make it up."""

    def __init__(self) -> None:
        self.entries: list[str | list[int]] = []
        self._numbers: dict[str | tuple[int, ...], int] = {}

    def add(self, text: str, cuts: tuple[re.Pattern[str], ...] = CUTS) -> int:
        """The number of the entry that gives this text."""
        if not cuts:
            return self._number_of(text)
        parts = tuple(self.add(part, cuts[1:]) for part in cuts[0].split(text) if part)
        return parts[0] if len(parts) == 1 else self._number_of(parts)

    def _number_of(self, entry: str | tuple[int, ...]) -> int:
        if entry not in self._numbers:
            self._numbers[entry] = len(self.entries)
            self.entries.append(entry if isinstance(entry, str) else list(entry))
        return self._numbers[entry]

"""One object builds every URL."""

from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote

from flask import g, request


class Address:
    """A page of this application, with parameters. A language that the link chose is kept."""

    def __init__(self, path: str, parameters: Mapping[str, object] | None = None) -> None:
        self.path = path
        given = {**(parameters or {})}
        given.setdefault("lang", g.get("chosen_language"))
        self.parameters = {name: str(value) for name, value in given.items() if value is not None}

    def __str__(self) -> str:
        query = "&".join([_pair(name, value) for name, value in self.parameters.items()])
        return f"{self.action}?{query}" if query else self.action

    @property
    def action(self) -> str:
        """Without the parameters, as a form needs it."""
        return request.script_root + self.path

    def but(self, **changes: object) -> "Address":
        """With some parameters changed. None removes one."""
        return Address(self.path, self.parameters | changes)

    def on(self, path: str) -> "Address":
        return Address(path, self.parameters)

    def at_step(self, step: object) -> "Address":
        return self.but(step=step, at=None, line=None)


@lru_cache(maxsize=1024)
def _pair(name: str, value: str) -> str:
    return f"{quote(name)}={quote(value, safe=',')}"

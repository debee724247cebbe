"""One object builds every URL."""

from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote

from flask import g, request

from webapp.pages.context import parameters
from webapp.problems import problem_of
from webapp.runs.run import Run


class Address:
    """A page of this application, with parameters. The language, mode and lesson are kept."""

    def __init__(self, path: str, parameters: Mapping[str, object] | None = None) -> None:
        self.path = path
        self._given = dict(parameters or {})
        for name, value in g.get("kept_parameters", ()):
            self._given.setdefault(name, value)
        self.parameters = {
            name: str(value) for name, value in self._given.items() if value is not None
        }

    def __str__(self) -> str:
        query = "&".join([_pair(name, value) for name, value in self.parameters.items()])
        return f"{self.action}?{query}" if query else self.action

    @property
    def action(self) -> str:
        """Without the parameters, as a form needs it."""
        return quote(request.script_root + self.path)

    def but(self, **changes: object) -> "Address":
        """With some parameters changed. None removes one."""
        return Address(self.path, self._given | changes)

    def on(self, path: str) -> "Address":
        return Address(path, self._given)

    def at_step(self, step: object) -> "Address":
        return self.but(step=step, at=None, line=None, asks=None)


def run_address(run: Run, **more: object) -> Address:
    """The player, at the start of a run. A problem with a page of its own need not be named."""
    page = problem_of(run).page
    unsaid = {"problem": None} if page == run.problem else {}
    return Address(f"/{page}", {**run.parameters, **unsaid, **more})


def this_page() -> Address:
    return Address(request.path, {**parameters(), "release": None})


@lru_cache(maxsize=1024)
def _pair(name: str, value: str) -> str:
    return f"{quote(name)}={quote(value, safe=',')}"

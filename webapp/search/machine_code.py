"""Compiled functions on disk. That is only a cache: whatever goes wrong with it costs only time."""

import contextlib
import logging
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba

from webapp.fingerprint import fingerprint_of_modules

log = logging.getLogger(__name__)


class MachineCode:
    """One function, compiled for one class of rules."""

    def __init__(self, function: Callable[..., Any], rules: type, releases_gil: bool) -> None:
        # Numba would notice a change only to the function's own file. But it names its cache
        # files after the function, so this copy has in its name all that the code depends on.
        sources = fingerprint_of_modules(function.__module__, rules.__module__)
        checks = numba.config.BOUNDSCHECK or 0
        self._function = FunctionType(function.__code__, function.__globals__)
        self._function.__qualname__ += f"_{rules.__name__}_{sources}_{checks}"
        self._releases_gil = releases_gil
        self._remedies = [self._start_cache_afresh, self._do_without_cache]
        try:
            self._compiled = self._compile(cache=True)
        except RuntimeError:  # Numba found no folder that it may write to.
            self._compiled = self._do_without_cache()

    def run(self, *arguments: Any) -> Any:
        compiled = self._compiled
        try:
            return compiled(*arguments)
        except numba.NumbaError:  # The source is at fault.
            raise
        except Exception as failure:
            # Numba lets through whatever reading or writing its files raises.
            has_run = tuple(map(numba.typeof, arguments)) in compiled.signatures
            if (has_run and not isinstance(failure, OSError)) or not self._remedies:
                raise
        with contextlib.suppress(OSError, RuntimeError):
            self._compiled = self._remedies.pop(0)()
        return self.run(*arguments)

    def _start_cache_afresh(self) -> Any:
        compiled = self._compile(cache=True)
        compiled.recompile()  # This empties the function's cache.
        return compiled

    def _do_without_cache(self) -> Any:
        _warn_once()
        return self._compile(cache=False)

    def _compile(self, cache: bool) -> Any:
        return numba.njit(self._function, nogil=self._releases_gil, cache=cache)


@cache
def _warn_once() -> None:
    log.warning(
        "The compiled search cannot be kept on disk, so every start is slow."
        " Set NUMBA_CACHE_DIR to a folder that can be written to."
    )

"""What Numba needs in order to turn this package's plain Python into machine code."""

import contextlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload_method, register_jitable
from numpy.typing import NDArray

from webapp.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)
Array = NDArray[Any]

SEARCH_FOLDER = Path(__file__).parent

# Compiled code allocates nothing, so it can do without reference counts, which are slow.
_NO_ALLOCATION = {"_nrt": False}
_INLINED = _NO_ALLOCATION | {"forceinline": True}
_method_names: set[str] = set()

if TYPE_CHECKING:

    def unsigned(index: int) -> int: ...
else:
    # Indexing by an unsigned number spares the test for Python's negative indices.
    unsigned = np.uint64

rank_of_first: Callable[[int], int] = trailing_zeros


def compiled(function: Function, releases_gil: bool = True) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba watches only the function's own file, but the code comes from whole folders.
    sources = fingerprint(SEARCH_FOLDER, Path(inspect.getfile(function)).parent)
    function.__qualname__ += f"_{sources}_{numba.config.BOUNDSCHECK or 0}"
    dispatcher = numba.njit(nogil=releases_gil, **_NO_ALLOCATION)(function)
    with contextlib.suppress(RuntimeError):  # No folder is writable: compile at every start.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def compiled_and_brief(function: Function) -> Function:
    """For a few microseconds of work, getting the GIL back would take longer than the work."""
    return compiled(function, releases_gil=False)


def inlined(function: Function) -> Function:
    """Let compiled code call a small function, at no cost."""
    return cast(Function, register_jitable(**_INLINED)(function))


def compiled_methods(named_tuple: Class) -> Class:
    """Let compiled code call a NamedTuple's methods, at no cost. Its type picks the method."""
    for name, method in vars(named_tuple).items():
        if inspect.isfunction(method) and not name.startswith("_") and name not in _method_names:
            _method_names.add(name)
            _register_method(name, inspect.signature(method))
    return named_tuple


def _register_method(name: str, signature: inspect.Signature) -> None:
    def choose(self: Any, *_arguments: Any) -> Any:
        return getattr(self.instance_class, name, None)

    choose.__signature__ = signature  # type: ignore[attr-defined]
    overload_method(numba.types.BaseNamedTuple, name, jit_options=_INLINED, strict=False)(choose)

"""How kernels are compiled, and the notice that a user gets while they are."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core import event
from numba.extending import is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Numba's `njit`, with its machine code kept on disk."""

    def decorate(function: Function) -> Function:
        dispatcher = njit(cache=True, **options)(function)
        if options.get("_nrt") is False and is_jitted(dispatcher):
            # Before it loads any code, Numba imports its whole compiler and SciPy, which takes a quarter of a second.
            # Code that allocates nothing needs neither.
            cache = cast(Any, dispatcher)._cache
            cache.load_overload = cache._guard_against_spurious_io_errors()(cache._load_overload)
        return cast(Function, dispatcher)

    return decorate


kernel = compiled(_nrt=False)
"""For functions that allocate nothing. Without reference counts they compile and run faster."""

inlined = compiled(_nrt=False, forceinline=True)
"""For kernels in a hot loop that take tuples of arrays, since a call copies every field of each."""

int64 = cast(Callable[[Any], int], np.int64)
"""Widens a number that one kernel hands another, which Numba would otherwise compile for each width and constant."""


class _Notice(event.Listener):
    """Numba sends this event only when its cache lacks the function."""

    given = False

    def on_start(self, started: event.Event) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("morphkey."):
            self.given = True
            _log.info("Compiling morphkey's inner loops for this computer. It takes 10 to 30 seconds, and only once.")

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _Notice())

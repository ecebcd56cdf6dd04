"""How kernels are compiled, and the notice that a user gets while they are."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Numba's `njit`, with its machine code kept on disk."""
    return njit(cache=True, **options)


kernel = compiled(_nrt=False)
"""For functions that allocate nothing. Without reference counts they compile and run faster."""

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

"""How kernels are compiled, and the notice that a user gets while they are."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils, event
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Numba's `njit`, with its machine code kept on disk."""
    return njit(cache=True, **options)


kernel = compiled(_nrt=False)
"""For functions that allocate nothing. Without reference counts they compile and run faster."""

int64 = cast(Callable[[Any], int], np.int64)
"""Widens a number that one kernel hands another, which Numba would otherwise compile for each width and constant."""


def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # for reading, into every level of the cache, as data
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in (address, *flags)])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), [address, *flags])

    return types.void(array, types.intp), generate


prefetch = cast(Callable[[Any, Any], None], intrinsic(_prefetch))
"""In a kernel, `prefetch(array, index)` starts to load an item of a contiguous array that will be needed soon."""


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

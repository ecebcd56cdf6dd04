"""Kernels that load Numba only when it pays. Python itself cuts a few words sooner than Numba starts."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from threading import Lock
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])
Arrays = TypeVar("Arrays", bound=type)

_helpers: list[Callable[..., Any]] = []
_arguments: list[type] = []
_is_interpreted, _lock = ContextVar("is_interpreted", default=False), Lock()
# So many letters take Python about half as long as Numba takes to start.
_letters_left = 400


def helper(function: Function) -> Function:
    """A function that kernels may call."""
    _helpers.append(function)
    return function


def argument(arrays: Arrays) -> Arrays:
    """A NamedTuple that kernels take, and whose arrays they never index from the back."""
    _arguments.append(arrays)
    return arrays


def kernel(function: Function) -> Function:
    """A function that allocates nothing, and gives the same result as Python and as machine code."""

    @wraps(function)
    def run(*arguments: Any) -> Any:
        with _lock:
            chosen = function if _is_interpreted.get() else _compile(function)
        return chosen(*arguments)

    return cast(Function, run)


@cache
def _compile(function: Callable[..., Any]) -> Callable[..., Any]:
    from numba.extending import register_jitable

    from morphkey.base.jit import compiled
    from morphkey.base.processor import indexed_forward

    while _helpers:
        register_jitable(forceinline=True)(_helpers.pop())
    while _arguments:
        indexed_forward(_arguments.pop())
    return compiled(nogil=True, _nrt=False)(function)


@contextmanager
def interpreted(is_on: bool) -> Iterator[None]:
    token = _is_interpreted.set(is_on)
    try:
        # Hashes are meant to wrap around.
        with np.errstate(over="ignore"):
            yield
    finally:
        _is_interpreted.reset(token)


def is_little_work(letters: int) -> bool:
    """Whether this process, with these letters, has still cut too few to be worth loading Numba for."""
    global _letters_left
    _letters_left -= letters
    return _letters_left >= 0 and "numba" not in sys.modules

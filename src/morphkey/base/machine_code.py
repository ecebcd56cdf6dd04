"""Compiled kernels on disk, in place of Numba's own cache.

That one crashes on a damaged file, and misses a change in another module. It also lets each of several processes
compile the same kernel, where here one does so and the others wait for it.
"""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from morphkey.base.errors import InputError
from morphkey.base.files import replace_together

_log = logging.getLogger(__name__)

_CHECKSUM_BYTES = 32
_LONGEST_WAIT_SECONDS = 120


class CodeStore:
    """One kernel's code. It has a file for each kind of computer and each set of argument types."""

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        self._allocates = allocates
        # Numba chooses NUMBA_CACHE_DIR, or else the package's own folder, or else the user's cache.
        self._folder = Path(FunctionCache(function).cache_path)
        computer = _digest(sys.implementation.cache_tag, cpu_target.target_context.codegen().magic_tuple())
        self._family = f"{function.__module__.rpartition('.')[2]}.{function.__name__}.{computer}"
        self._edition = f"{self._family}.{_digest(numba.__version__, _source_digest(function.__module__))}"

    def attach(self, dispatcher: Any) -> None:
        """Make this the cache of a Numba dispatcher."""
        compile_or_load = dispatcher.compile

        def in_turn(types: Any) -> Any:
            if self._path(types).exists():
                return compile_or_load(types)
            _announce()
            with self._turn():
                return compile_or_load(types)

        dispatcher._cache, dispatcher.compile = self, in_turn

    @property
    def is_filled(self) -> bool:
        return any(self._folder.glob(f"{self._edition}.*.nbc"))

    def load_overload(self, types: Any, context: Any) -> Any:
        """None if the code is missing or damaged, so that Numba compiles it."""
        try:
            stored = self._path(types).read_bytes()
        except OSError:
            return None
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if hashlib.sha256(code).digest() != checksum:
            return None
        if self._allocates:
            # This imports Numba's whole compiler and SciPy, which the other kernels are spared.
            context.refresh()
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, types: Any, result: Any) -> None:
        """Code that cannot be saved, as on a full disk, still runs."""
        assert not result.library.has_dynamic_globals, "The code holds an address that only this process has."
        code = dumps(result._reduce())
        with suppress(OSError, InputError):
            for path in self._folder.glob(f"{self._family}.*.nbc"):
                if not path.name.startswith(self._edition):
                    path.unlink()
            replace_together({self._path(types): hashlib.sha256(code).digest() + code})

    def _path(self, types: Any) -> Path:
        return self._folder / f"{self._edition}.{_digest(types)}.nbc"

    @contextmanager
    def _turn(self) -> Iterator[None]:
        from filelock import FileLock

        lock = FileLock(self._folder / f"{self._family}.lock", timeout=_LONGEST_WAIT_SECONDS)
        # Without the lock, the worst is that two processes do the same work.
        with suppress(OSError, NotImplementedError):
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


@cache
def _source_digest(name: str) -> str:
    """Of a module's source and constants, and of each module of ours from which it takes a function or a class."""
    module = sys.modules[name]
    parts: list[object] = [Path(str(module.__file__)).read_text("utf-8")]
    for label, value in vars(module).items():
        home = getattr(value, "__module__", None) or ""
        if label.isupper() and isinstance(value, int | float):
            parts.append(value)
        elif home.startswith("morphkey.") and home != name:
            parts.append(_source_digest(home))
    return _digest(*parts)


def _digest(*parts: object) -> str:
    """It is short because Windows limits the length of a path."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


@cache
def _announce() -> None:
    _log.info("Compiling morphkey's inner loops for this computer. It takes 5 to 20 seconds, and only once.")

"""Kernels: the inner loops, which Numba compiles when they are first called.

Numba optimises every function by itself and then again within each caller, and gives each an entrance from Python.
Here only the kernel that Python calls gets either, which saves a third of the compiling. That and
`machine_code.py` use private names of Numba's.
"""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import binding as llvm
from numba import njit, typeof
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import is_jitted, typeof_impl

from morphkey.base.machine_code import CodeStore

Function = TypeVar("Function", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Widens a number that one kernel hands another, which Numba would otherwise compile for each width and constant."""


class Kernel:
    """It is compiled in one way for Python to call, and in another for kernels."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, options

    def __call__(self, *arguments: Any) -> Any:
        return self._for_python(*arguments)

    @cached_property
    def store(self) -> CodeStore:
        return CodeStore(self._function, allocates=self._options.get("_nrt", True))

    @cached_property
    def _for_python(self) -> Callable[..., Any]:
        if self._options.get("forceinline"):
            return self._function
        dispatcher = self._dispatcher(no_cpython_wrapper=False)
        if is_jitted(dispatcher):
            self.store.attach(dispatcher)
        return dispatcher

    @cached_property
    def for_kernels(self) -> Any:
        return self._dispatcher(no_cpython_wrapper=True)

    def _dispatcher(self, no_cpython_wrapper: bool) -> Any:
        options: dict[str, Any] = {"no_cpython_wrapper": no_cpython_wrapper, "no_cfunc_wrapper": True, **self._options}
        return njit(pipeline_class=_Compiler, **options)(self._function)


typeof_impl.register(Kernel)(lambda called, _: typeof(called.for_kernels))


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Takes the options of Numba's `njit`."""

    def decorate(function: Function) -> Function:
        return cast(Function, Kernel(function, options))

    return decorate


kernel = compiled(_nrt=False)
"""For functions that allocate nothing. Without reference counts they compile and run faster."""
entry_point = compiled(_nrt=False, error_model="numpy", nogil=True)
"""A kernel whose loops are unrolled. It lets other threads run meanwhile, and does not test for division by zero."""
inlined = compiled(_nrt=False, error_model="numpy", forceinline=True)
"""Written out within each kernel that calls it, since a call copies every field of a tuple. Python runs it as it is."""


class _Compiler(Compiler):
    def __init__(self, typing: Any, target: Any, _: Any, arguments: Any, result: Any, flags: Any, local: Any) -> None:
        library = (_Part if flags.no_cpython_wrapper else _Whole)(target.codegen(), "kernel")
        library.enable_object_caching()
        library.is_unrolled = flags.release_gil
        super().__init__(typing, target, library, arguments, result, flags, local)


class _Whole(JITCodeLibrary):
    """A kernel with all that it calls, which is optimised as one."""

    is_unrolled: bool
    """Only entry points gain by it. Other kernels compile a fifth sooner without, and run no slower."""

    def finalize(self) -> None:
        self._linking_libraries = _callers_first(self._linking_libraries)
        super().finalize()

    def _optimize_functions(self, module: Any) -> None:
        """The passes over the whole module do this work too."""
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        # LLVM may drop the arguments that an internal function does not use.
        for function in self.get_defined_functions():
            if function.linkage.name == "linkonce_odr":
                function.linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization, tuning.slp_vectorization = True, False
        tuning.loop_unrolling = tuning.loop_interleaving = self.is_unrolled
        # Numba would make two runs of LLVM's passes, and one gives code as fast.
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        passes = builder.getModulePassManager()
        passes.add_refprune_pass()
        passes.run(self._final_module, builder)


class _Part(_Whole):
    """A kernel for others to call. It stays unoptimised, and gets no machine code of its own."""

    def finalize(self) -> None:
        """What it calls is linked only into the whole."""
        self.called, self._linking_libraries = _callers_first(self._linking_libraries), []
        super().finalize()

    def _verify_declare_only_symbols(self) -> None:
        pass

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for function in self.get_defined_functions():
            self._shared_module.get_function(function.name).linkage = "linkonce_odr"
            function.linkage = "available_externally"


def _callers_first(libraries: list[Any]) -> list[Any]:
    """These and all that they call, once each. LLVM links in only the functions that something already calls."""
    reached = [each for library in libraries for each in (library, *getattr(library, "called", ()))]
    return list(dict.fromkeys(reversed(reached)))[::-1]

"""From 2.4 on, NumPy needs the instructions of x86-64-v2. Without them it ends the process with no explanation."""

import ctypes
import platform
import sys
from functools import cache

from morphkey.base.errors import InputError
from morphkey.base.extras import this_python

_WINDOWS_SSE42 = 38
_CPUID_ECX, _CPUID_SSE42 = 2, 1 << 20


@cache
def check_processor() -> None:
    # On an Intel Mac, Numba's last release keeps NumPy below 2.4.
    if sys.platform == "darwin" or _system_reports_sse42() or platform.machine().lower() not in ("x86_64", "amd64"):
        return
    # Older systems report nothing. LLVM asks the processor itself, but is too slow to load for every command.
    from importlib.metadata import version

    from llvmlite.binding import get_host_cpu_features

    if not get_host_cpu_features()["sse4.2"] and tuple(map(int, version("numpy").split(".")[:2])) >= (2, 4):
        remedy = f'Install an earlier NumPy by running this in a terminal: {this_python()} -m pip install "numpy<2.4"'
        raise InputError("This computer's processor is too old for the NumPy that is installed.", remedy)


def _system_reports_sse42() -> bool:
    """SSE 4.2 is the last of those instructions that processors got."""
    if sys.platform == "win32":
        return bool(ctypes.windll.kernel32.IsProcessorFeaturePresent(_WINDOWS_SSE42))
    if cpuid := getattr(ctypes.CDLL(None), "__x86_get_cpuid_feature_leaf", None):
        cpuid.restype = ctypes.POINTER(ctypes.c_uint)
        return bool(cpuid(0)[_CPUID_ECX] & _CPUID_SSE42)
    return False

"""The folder goes from computer to computer, so its kernels are compiled for any x86-64 processor."""

import os

os.environ.setdefault("NUMBA_CPU_NAME", "generic")

"""Run by a new folder's own Python, so that whoever gets the folder need not wait for anything to be compiled."""

import py_compile
import runpy
import sys
from importlib import import_module
from pathlib import Path

import morphkey

runpy.run_module("morphkey.workflows.rehearsal", run_name="__main__")
import_module("morphkey.cli")
for name in morphkey.__all__:
    getattr(morphkey, name)

# Python's bytecode is usually tied to the source's date, which copying the folder may change.
for cached in Path(sys.prefix).rglob("__pycache__/*.pyc"):
    source = cached.parent.with_name(cached.name.partition(".")[0] + ".py")
    if source.is_file():
        py_compile.compile(str(source), invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)

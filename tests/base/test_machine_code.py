"""Each start of a program is played by importing its modules afresh."""

import importlib
import sys

import numpy as np
import pytest

import morphkey
from morphkey.base import machine_code, old_processors

CALLED = "from morphkey.base.jit import kernel\n@kernel\ndef step(value): return value + {}\n"
CALLER = """from morphkey.base.jit import kernel
from morphkey.called import step
@kernel
def run(values): return step(values[0])
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives the result, and whether that took compiling."""
    monkeypatch.setattr(morphkey, "__path__", [*morphkey.__path__, str(tmp_path)])
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "caller.py").write_text(CALLER, "utf-8")

    def start(step=1):
        (tmp_path / "called.py").write_text(CALLED.format(step), "utf-8")
        importlib.invalidate_caches()
        machine_code._source_digest.cache_clear()
        run = importlib.import_module("morphkey.caller").run
        result = run(np.array([10]))
        del sys.modules["morphkey.caller"], sys.modules["morphkey.called"]
        return result, bool(run._for_python._cache_misses)

    return start


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda code: code[:900], lambda code: code[:900] + bytes(512) + code[1412:]],
    ids=["empty", "cut short", "a lost sector"],
)
def test_damaged_code_is_compiled_again_once(start, tmp_path, damage):
    assert start() == (11, True)
    (stored,) = tmp_path.rglob("*.nbc")
    stored.write_bytes(damage(stored.read_bytes()))
    assert [start(), start()] == [(11, True), (11, False)]


def test_a_change_in_a_called_kernel_replaces_the_callers_code(start, tmp_path):
    assert [start(1), start(2), start(2)] == [(11, True), (12, True), (12, False)]
    assert len(list(tmp_path.rglob("*.nbc"))) == 1


def test_code_that_cannot_be_saved_still_runs(start, tmp_path):
    start()
    (stored,) = tmp_path.rglob("*.nbc")
    stored.unlink()
    stored.mkdir()
    assert start() == (11, True)


@pytest.mark.parametrize(
    ("has_sse42", "numpy", "is_refused"), [(0, "2.4.0", True), (0, "2.3.5", False), (1, "2.4.0", False)]
)
def test_an_old_processor_is_told_which_numpy_to_install(monkeypatch, has_sse42, numpy, is_refused):
    monkeypatch.setattr(old_processors, "_system_reports_sse42", lambda: False)
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("platform.machine", lambda: "AMD64")
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_features", lambda: {"sse4.2": has_sse42})
    monkeypatch.setattr("importlib.metadata.version", lambda _: numpy)
    try:
        said = old_processors.check_processor.__wrapped__()
    except morphkey.InputError as error:
        said = error.remedy
    assert str(said).endswith('-m pip install "numpy<2.4"') == is_refused

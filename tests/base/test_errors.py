import errno
import os
import sys

import pytest

from morphkey import InputError
from morphkey.base.errors import system_faults_explained
from morphkey.base.extras import require_extra
from morphkey.base.files import write_whole

FULL = OSError(errno.ENOSPC, "No space left on device", b"cache.nbi")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (MemoryError(), "ran out of memory"),
        (RuntimeError("can't start new thread"), "ran out of memory"),
        (ImportError("cmath.so: failed to map segment from shared object"), "ran out of memory"),
        (FULL, "^cache.nbi: No space left on device. Free some room"),
    ],
)
def test_what_the_system_refuses_gets_a_message(fault, message):
    with pytest.raises(InputError, match=message), system_faults_explained():
        raise fault


def test_a_bug_is_not_blamed_on_the_system():
    with pytest.raises(RecursionError), system_faults_explained():
        raise RecursionError


def test_a_full_disk_leaves_the_older_file(tmp_path, monkeypatch):
    def refuse(_):
        raise FULL

    (file := tmp_path / "a.txt").write_bytes(b"older")
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(InputError, match=r"a\.txt: .*Free some room"):
        write_whole(file, b"newer")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"older"]


def test_a_missing_extra_is_installed_by_this_python_and_by_its_libraries_names(monkeypatch):
    listed = ["numpy>=2", "torch>=2.4; extra == 'neural'", "matplotlib; extra == 'study'"]
    monkeypatch.setattr("importlib.metadata.requires", lambda _: listed)
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    with pytest.raises(InputError) as raised:
        require_extra("neural", "This", "no_such_module")
    assert raised.value.remedy.endswith('"/my tools/python" -m pip install "torch>=2.4"')

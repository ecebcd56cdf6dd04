"""The folder that needs no Python. A stand-in takes the place of all that is downloaded."""

import importlib.util
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from needs import symlink

import morphkey

_spec = importlib.util.spec_from_file_location("portable", Path(__file__).parent.parent / "portable/make.py")
_spec.loader.exec_module(portable := importlib.util.module_from_spec(_spec))

# It refuses another Python's settings, and then hands over to the Python that runs the tests.
# It only pretends to get ready.
PYTHON = f"""#!/bin/sh
case "$*" in *get_ready.py) [ -z "$NUMBA_CACHE_DIR" ] && touch "$0.ready"; exit;; esac
[ -z "$PYTHONHOME$PYTHONPATH" ] || exit 1
PYTHONPATH={shlex.quote(str(Path(morphkey.__file__).parent.parent))} exec {shlex.quote(sys.executable)} "$@"
"""


@pytest.fixture(autouse=True)
def _no_downloads(monkeypatch):
    async def install_python(prefix, system):
        for name in ("bin/python3.11", "python.exe", "include/Python.h", "licences/LICENSE"):
            (prefix / name).parent.mkdir(parents=True, exist_ok=True)
            (prefix / name).write_text(PYTHON, "utf-8")
            (prefix / name).chmod(0o755)
        symlink("python3.11", prefix / "bin/python")
        return {"python": prefix / "licences", "unlicensed": prefix / "missing"}

    def install_morphkey(packages, system, scratch):
        for name in ("numpy/core.py", "numpy/tests/test_core.py", "numpy/__pycache__/core.pyc"):
            (packages / name).parent.mkdir(parents=True, exist_ok=True)
            (packages / name).touch()

    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr(portable, "install_python", install_python)
    monkeypatch.setattr(portable, "install_morphkey", install_morphkey)


def test_it_holds_only_what_runs_with_windows_line_ends(tmp_path):
    folder = tmp_path / "stick"
    assert not portable.make(folder, portable.SYSTEMS["windows"])
    assert {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()} == {
        "Read me.txt",
        "Start morphkey.cmd",
        "python/python.exe",
        "python/Lib/site-packages/numpy/core.py",
        "python/Lib/site-packages/sitecustomize.py",
        "python/licences/python/LICENSE",
    }
    starter = (folder / "Start morphkey.cmd").read_bytes()
    assert starter.count(b"\r\n") == starter.count(b"\n") > 1


def test_a_failure_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(portable, "HERE", tmp_path / "no starter here")
    with pytest.raises(FileNotFoundError):
        portable.make(tmp_path / "stick", portable.SYSTEMS["linux"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="The starter is a shell script.")
def test_the_starter_opens_the_app_after_the_folder_has_moved(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "elsewhere"))
    assert portable.make(tmp_path / "stick", portable.SYSTEMS["linux"])
    assert (tmp_path / "stick/python/bin/python.ready").exists()
    folder = (tmp_path / "stick").rename(tmp_path / "Флешка ᐃᓄᒃ (1) & co")
    assert not any(path.is_symlink() for path in folder.rglob("*"))
    others = os.environ | {"PYTHONHOME": "/another", "PYTHONPATH": "/another", "BROWSER": "true"}
    with subprocess.Popen([folder / "Start morphkey.sh"], env=others, stdout=subprocess.PIPE, text=True) as app:
        address = app.stdout.readline()
        app.kill()
    assert address.startswith("http://127.0.0.1:")
    assert (folder / "my-language").is_dir()

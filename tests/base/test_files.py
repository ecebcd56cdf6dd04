import os
import threading
from pathlib import Path

import pytest

from morphkey import InputError
from morphkey.base.files import check_writable, write_whole

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has neither file modes nor named pipes in folders")


def test_a_check_leaves_nothing_behind(tmp_path):
    check_writable(tmp_path / "a.csv")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "message"), [(".", "is a folder"), ("absent/a.csv", "folder is missing"), ("a" * 999, "cannot be written")]
)
def test_a_place_that_takes_no_file_is_explained(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_whole(tmp_path / name, b"new")


@pytest.mark.parametrize("refused", ["open", "touch", "replace"])
def test_a_locked_file_is_named_and_kept(tmp_path, monkeypatch, refused):
    def refuse(path, *_):
        raise PermissionError(13, "Access is denied", str(path))

    (sheet := tmp_path / "a.csv").write_bytes(b"old")
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"a\.csv: .*Access is denied. Close it"):
        patch.setattr(Path, refused, refuse)
        write_whole(sheet, b"new") if refused == "replace" else check_writable(sheet)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@posix_only
def test_a_private_file_stays_private_when_it_is_written_again(tmp_path):
    (model := tmp_path / "a.morphkey").touch(0o600)
    write_whole(model, b"new")
    assert (model.read_bytes(), model.stat().st_mode & 0o777) == (b"new", 0o600)


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="device or a pipe"):
        write_whole(pipe, b"new")
    assert pipe.is_fifo()


def test_a_file_is_replaced_once_its_reader_has_let_go(tmp_path):
    (sheet := tmp_path / "a.csv").write_bytes(b"old")
    (reader := threading.Timer(0.1, sheet.open("rb").close)).start()
    write_whole(sheet, b"new")
    reader.join()
    assert sheet.read_bytes() == b"new"


@pytest.mark.skipif(os.name != "nt", reason="Other systems take these names")
@pytest.mark.parametrize(("name", "message"), [("nul", "device"), ("at 12:30.csv", "no :"), ("why?.csv", r"no \?")])
def test_a_name_that_windows_will_not_take_is_refused_before_the_job(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        check_writable(name)

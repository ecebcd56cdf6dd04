import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from needs import symlink

from morphkey import InputError
from morphkey.base.kinds import MODEL, kind_of
from morphkey.base.outputs import Output, write_folder, write_together
from morphkey.corpus.kinds import CONVERTED, EXAMPLE
from morphkey.export.kinds import JAVASCRIPT, WORD_LIST
from morphkey.report.kinds import REPORT

MODULE = b"var morphkey = 1"


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def story(tmp_path):
    (tmp_path / "texts").mkdir()
    (path := tmp_path / "texts" / "a.txt").write_bytes(b"iglumi")
    return path


@pytest.mark.parametrize("link", [None, os.link, symlink])
@pytest.mark.parametrize(
    "given", [str, lambda path: path.parent, lambda path: [None, 3, {"a": SimpleNamespace(inputs=[path])}]]
)
def test_an_input_is_never_replaced_under_any_name(tmp_path, story, link, given):
    other = tmp_path / "other" if link else story
    if link:
        try:
            link(story, other)
        except OSError:
            pytest.skip("This system makes no such links")
    for output, read in ((other, story), (story, other)):
        with pytest.raises(InputError, match="files to read"):
            Output(output, CONVERTED, given(read), overwrite=True)


def test_another_file_needs_an_overwrite(story):
    with pytest.raises(InputError, match="overwrite=True"):
        Output(story, JAVASCRIPT)
    Output(story, JAVASCRIPT, overwrite=True).write(MODULE)
    with pytest.raises(InputError, match="overwrite=True"):
        Output(story, MODEL)
    Output(story, JAVASCRIPT, story.parent).write(MODULE + b"2")
    assert story.read_bytes() == MODULE + b"2"


def test_a_file_that_came_during_the_job_is_kept(tmp_path):
    output = Output(tmp_path / "a", JAVASCRIPT)
    (tmp_path / "a").write_bytes(b"mine")
    with pytest.raises(InputError, match="overwrite=True"):
        output.write(MODULE)


@pytest.mark.parametrize(
    ("kind", "data"), [(CONVERTED, b"iglumi\n"), (WORD_LIST, b"# A word list exported by morphkey\n")]
)
def test_an_output_is_replaced_until_somebody_edits_it(tmp_path, kind, data):
    Output(path := tmp_path / "a", kind).write(data + b"1")
    Output(path, kind).write(data)
    path.write_bytes(data + b"mine")
    assert kind_of(path) is None
    with pytest.raises(InputError, match="overwrite=True"):
        Output(path, kind)


@pytest.mark.parametrize("failure", [PermissionError(13, "Access is denied"), KeyboardInterrupt()])
def test_files_change_together_or_not_at_all(tmp_path, monkeypatch, failure):
    for name in "acd":
        (tmp_path / name).write_bytes(MODULE)
    before, replace = files_in(tmp_path), Path.replace

    def fail_last(draft, target):
        if target.name == "d":
            raise failure
        return replace(draft, target)

    contents = {Output(tmp_path / name, JAVASCRIPT): None if name == "c" else b"new" for name in "abcd"}
    with monkeypatch.context() as patch, pytest.raises((InputError, KeyboardInterrupt)):
        patch.setattr(Path, "replace", fail_last)
        write_together(contents)
    assert files_in(tmp_path) == before
    write_together(contents)
    assert files_in(tmp_path) == dict.fromkeys("abd", b"new")


def test_two_results_cannot_share_a_file(tmp_path):
    with pytest.raises(InputError, match="Two results"):
        write_together({Output(tmp_path / "a", MODEL): b"1", Output(tmp_path / "a", REPORT): b"2"})


def test_a_folder_is_written_whole_around_what_is_there_already(story):
    write_folder(story.parent, {"a.txt": b"iglumi", "b.txt": b"1"}, EXAMPLE)
    with pytest.raises(InputError, match="overwrite=True"):
        write_folder(story.parent, {"b.txt": b"2", "a.txt": b"other"}, EXAMPLE)
    assert files_in(story.parent) == {"a.txt": b"iglumi", "b.txt": b"1"}
    with pytest.raises(InputError, match="is a file"):
        write_folder(story, {"b.txt": b"1"}, EXAMPLE)

import json
import os
import subprocess
import sys

import pytest
from keyboards import example_files, example_model


def run(folder, *arguments, stdin=""):
    """In a locale that is not UTF-8, as on Windows."""
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "morphkey", *arguments]
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, encoding="utf-8", env=environment)


@pytest.fixture
def folder(tmp_path):
    example_model().save(tmp_path / "m.morphkey")
    (tmp_path / "test.tsv").write_text(example_files().test.content, encoding="utf-8")
    return tmp_path


def test_learned_words_outlive_the_process_and_can_be_forgotten(folder):
    taught = run(
        folder, "suggest", "m.morphkey", "--jsonl", "--learned", "w.json", stdin='{"learn": "ӄораӈы ama"}\nx\n'
    )
    assert [list(json.loads(line)) for line in taught.stdout.splitlines()] == [["ok"], ["error"]]
    assert (
        "ӄораӈы\tword, not in the corpus" in run(folder, "suggest", "m.morphkey", "ӄор", "--learned", "w.json").stdout
    )
    assert run(folder, "learned", "m.morphkey", "w.json", "--forget", "ӄораӈы").returncode == 0
    assert run(folder, "learned", "m.morphkey", "w.json").stdout == "ama\t1\n"


def test_evaluate_prints_both_kinds_of_score_and_marked_taps(folder):
    printed = run(folder, "evaluate", "m.morphkey", "test.tsv", "--show", "1").stdout
    assert all(part in printed for part in ("Clicks a character", "unseen", "Boundaries, pooled", " ]"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "missing.txt", "-o", "m.morphkey"], "missing.txt"),
        (["build", "m.morphkey", "-o", "other.morphkey"], "m.morphkey"),
        (["build", "test.tsv", "-o", "test.tsv"], "one of the files to read"),
        (["build", "test.tsv", "-o", "nowhere/m.morphkey"], "folder is missing"),
        (["suggest", "test.tsv", "a"], "not a morphkey model"),
        (["suggest", "m.morphkey"], "--jsonl"),
    ],
)
def test_a_fault_gets_a_message_and_changes_no_file(folder, arguments, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = run(folder, *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_help_imports_nothing_heavy():
    code = "import sys, morphkey.cli; print({'numpy', 'numba', 'torch', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

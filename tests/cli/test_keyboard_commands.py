import json
import os
import re
import subprocess
import sys
from threading import Thread

import pytest
from commands import run_command
from keyboards import example_files, example_model

from morphkey import demo_files
from morphkey.cli import app, expand_patterns


def run(folder, *arguments, stdin=""):
    """In a locale that is not UTF-8, as on Windows."""
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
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


def test_a_kill_loses_no_sentence_that_was_answered(folder):
    command = [sys.executable, "-m", "morphkey", "suggest", "m.morphkey", "--jsonl", "--learned", "w.json"]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        # The backlog spans batches, and a request that is half sent holds up no reply.
        backlog = b'{"learn": "ama zuzubeka"}\n' * 1000 + b'{"learn": "vivi'
        # A pipe on Windows holds only 4 kB, so the replies must be read while the backlog is sent.
        sender = Thread(target=process.stdin.write, args=[backlog])
        sender.start()
        assert [process.stdout.readline() for _ in range(1000)] == [b'{"ok": true}\n'] * 1000
        sender.join()
        process.stdin.write(b'deko"}\n')
        assert process.stdout.readline() == b'{"ok": true}\n'
        process.kill()
    memory = example_model().session().memory
    memory.load(folder / "w.json")
    assert memory.words() == {"ama": 1000, "zuzubeka": 1000, "vivideko": 1}


@pytest.mark.parametrize("command", [["convert"], ["segment", "m.morphkey"]])
def test_a_result_goes_to_a_file_as_it_would_to_the_screen(folder, command, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "in.txt").write_bytes("Tönöpelöqmin wöke.\n".encode())
    shown, written = (run_command(*command, "in.txt", *more) for more in ([], ["-o", "out.txt"]))
    assert written.stdout == ""
    assert (folder / "out.txt").read_bytes().decode() == shown.stdout
    assert shown.stdout.replace(">", "") == "Tönöpelöqmin wöke.\n"


def test_help_cuts_no_summary_short_and_names_no_python_type():
    paths = [[], *([name] for name in app), *(["export", name] for name in app["export"])]
    for path in (path for path in paths if not any(name.startswith("-") for name in path)):
        printed = run_command(*path, "-h").stdout
        assert printed.startswith(" ".join(["Usage: morphkey", *path]))
        # The segmenters declare their own settings, which know nothing of a command line.
        assert not re.search(r"…|\b(STR|INT|FLOAT|PATH)\b", printed.partition("─ Segmenters ─")[0]), printed


@pytest.mark.parametrize("arguments", [[], ["biuld"], ["build", "--x[/b]"], ["evaluate", "m", "t", "--show", "-1"]])
def test_a_wrong_command_line_exits_with_2_and_prints_no_result(tmp_path, arguments):
    result = run(tmp_path, *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(("Usage:", "Error:"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "missing.txt", "-o", "m.morphkey"], "missing.txt"),
        (["build", "m.morphkey", "-o", "other.morphkey"], "m.morphkey"),
        (["build", "test.tsv", "-o", "test.tsv"], "one of the files to read"),
        (["build", "x.txt", "--replacements", "test.tsv", "-o", "test.tsv"], "one of the files to read"),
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


def test_the_demo_types_a_sentence_with_word_parts_and_beats_a_word_list(monkeypatch):
    monkeypatch.setattr(demo_files, "__defaults__", (400, 30, 0))
    printed = run_command("demo").stdout
    ours, theirs = map(float, re.findall(r"saves ([\d.]+)%", printed))
    assert (ours > theirs, "…]" in printed, " tap " in printed) == (True, True, True)


def test_patterns_of_files_are_expanded_for_a_shell_that_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b [1].txt", "a.txt", "c.tsv"):
        (tmp_path / name).touch()
    given = ["*.txt", "b [1]*.txt", "*.eaf", "--letters", "*", "a*"]
    assert expand_patterns(given) == ["a.txt", "b [1].txt", "b [1].txt", *given[2:]]


def test_help_imports_nothing_heavy():
    code = "import sys, morphkey.cli; print({'numpy', 'numba', 'torch', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

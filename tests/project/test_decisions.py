import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from commands import run_command
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import drop, lines_in_use, make_project, sent, story

import morphkey
from morphkey import InputError
from morphkey.base.spreadsheet import read_spreadsheet, spreadsheet, workbook
from morphkey.project.folder import Project
from morphkey.project.ledger import all_answers
from morphkey.project.tables import Table


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("a'=-+@\",;ӄ", min_size=1, max_size=4), unique=True))
def test_any_word_comes_back_from_its_table_and_none_is_a_formula(words):
    text = spreadsheet(Table.NEVER.header, [(word, "never") for word in words]).removeprefix("\ufeff")
    assert [row[0] for row in Table.NEVER.parse(read_spreadsheet(text), "")[1:]] == words
    assert not any(line[1] in "=+-@" for line in text.splitlines())


def write(folder, name, content):
    (file := folder / "decisions" / name).parent.mkdir(exist_ok=True, parents=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def test_a_table_that_was_edited_in_a_spreadsheet_keeps_its_notes(tmp_path):
    file = write(tmp_path, "names.csv", "sep=;\nWord;Why;Answer\nSarah;a river;Keep\n;;\nTom\n")
    (project := Project(tmp_path)).decisions.decide(Table.NAMES, {"Sarah": "drop", "Ann": "keep"})
    assert project.decisions.answers(Table.NAMES) == {"Tom": "", "Sarah": "drop", "Ann": "keep"}
    assert '"Sarah","drop","a river"' in file.read_text("utf-8")
    file.write_text("word,answer\nSarah,maybe\n", "utf-8")
    with pytest.raises(InputError, match=r"names.csv, line 2.*keep or drop"):
        project.decisions.decide(Table.NAMES, {"Ann": "keep"})
    assert "maybe" in file.read_text("utf-8")


def test_a_word_may_hold_a_narrow_space_or_another_apostrophe():
    assert Table.PARTS.fault_in("ᐁ\u202fᐚᐸᒫᐟ", "ᐁ\u202f>ᐚᐸᒫᐟ") == Table.PARTS.fault_in("k’ota", "k'o>ta") == ""


def test_decisions_made_at_once_are_all_kept(tmp_path):
    words = [f"w{'a' * size}" for size in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: Project(tmp_path).decisions.decide(Table.NEW_WORDS, {word: "right"}), words))
    assert sorted(Project(tmp_path).decisions.answered(Table.NEW_WORDS, "right")) == words


@pytest.mark.parametrize("content", ["ama\nkisi\n", "word\nama\nkisi\n", "word,answer\nama,never\nkisi\n"])
def test_a_bare_word_in_the_never_table_is_forbidden(tmp_path, content):
    write(tmp_path, "never.csv", content)
    assert Project(tmp_path).decisions.answers(Table.NEVER) == {"ama": "never", "kisi": "never"}


ROWS = [("Sarah", "drop"), ("Tom", "keep"), ("Ann", "keep")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("names (conflicted copy).csv", spreadsheet(Table.NAMES.header, ROWS)),
        ("old/Copy of NAMES.CSV", spreadsheet(Table.NAMES.header, ROWS)),
        ("theirs.csv", spreadsheet(Table.NAMES.header, ROWS)),
        ("names.xlsx", workbook("Names", Table.NAMES.header, ROWS, (9, 9), b"")),
    ],
    ids=range(4),
)
def test_a_second_copy_of_a_table_counts_and_its_conflicts_show(tmp_path, name, content):
    project = Project(tmp_path)
    project.decisions.decide(Table.NAMES, {"Sarah": "keep", "Ann": "keep"})
    project.decisions.decide(Table.NAMES, {"Ann": None})
    write(tmp_path, name, content)
    # What keeps a word out holds, and a copy does not bring back what was taken back.
    assert project.decisions.answers(Table.NAMES) == {"Sarah": "drop", "Tom": "keep", "Ann": ""}
    assert {each.word for each in project.decisions.conflicts()} == {"Sarah", "Ann"}
    project.decisions.decide(Table.NAMES, {"Sarah": "keep", "Ann": None})
    assert project.decisions.answers(Table.NAMES) == {"Sarah": "keep", "Tom": "keep"}
    assert project.decisions.conflicts() == []


@pytest.fixture
def copies(tmp_path):
    ours = make_project(tmp_path / "ours", a_txt=story(0), secret_txt=story(1))
    ours.decisions.decide(Table.NAMES, {"Sarah": "keep", "Tom": "keep"})
    return ours, Project(shutil.copytree(ours.folder, tmp_path / "theirs"))


def test_a_merge_takes_new_answers_and_shows_conflicts(copies, monkeypatch):
    ours, theirs = copies
    ours.set_source("texts/secret.txt", role="unused")
    ours.decisions.decide(Table.NAMES, {"Sarah": None, "Tom": "drop"})
    ours.decisions.decide(Table.NEW_WORDS, {"zuzubeka": "right", "dadadoma": "right"})
    theirs.decisions.decide(Table.NEW_WORDS, {"zuzubeka": "wrong", "vivivoka": "wrong", "dadadoma": "right", "x": ""})
    theirs.set_source("texts/a.txt", role="unused")
    drop(theirs, "One-never.txt", sent("kisi"))
    monkeypatch.chdir(ours.folder)
    printed = run_command("merge", theirs.folder)
    assert "New answers: 1. New files of corrections: 1." in printed.stdout
    assert "zuzubeka  wrong  decisions/new-words (from theirs).csv  holds" in printed.stdout
    assert "texts/a.txt: This is set aside in theirs, but in use here." in printed.stderr

    ours.forget()
    assert ours.decisions.answers(Table.NAMES) == {"Tom": "drop"}, "Their copy began with what we have changed since."
    assert ours.decisions.answers(Table.NEW_WORDS) == {"vivivoka": "wrong", "zuzubeka": "wrong", "dadadoma": "right"}
    assert lines_in_use(ours) == sorted([*story(0).splitlines(), "dadadoma"])
    assert {line.word: line.giver for line in all_answers(ours, "I")} == {
        "kisi": "One",
        "vivivoka": "theirs",
        "zuzubeka": "theirs",
    }


def test_what_was_settled_stays_so_until_they_change_their_mind(copies):
    ours, theirs = copies
    theirs.decisions.decide(Table.NAMES, {"Sarah": "drop", "Ann": "keep"})
    drop(theirs, "One-never.txt", sent("kisi"))
    assert [each.word for each in morphkey.merge_project(theirs.folder, ours.folder).conflicts] == ["Sarah"]
    ours.decisions.decide(Table.NAMES, {"Sarah": "keep", "Ann": None})
    ours.set_source("corrections/One-never.txt", role="unused")
    again = morphkey.merge_project(theirs.folder, ours.folder)
    assert (again.taken, again.corrections, again.conflicts) == (0, 0, [])
    assert sorted(path.name for path in ours.path("decisions").iterdir()) == ["history.csv", "names.csv"]
    theirs.decisions.decide(Table.NAMES, {"Tom": "drop"})
    assert [each.word for each in morphkey.merge_project(theirs.folder, ours.folder).conflicts] == ["Tom"]


def test_a_merge_that_cannot_be_made_changes_nothing(copies, tmp_path):
    ours, theirs = copies
    theirs.decisions.decide(Table.NEW_WORDS, {"zuzubeka": "wrong"})
    write(theirs.folder, "names.csv", "word,answer\nSarah,maybe\n")
    for other, message in [
        (theirs.folder, r"theirs/decisions/names\.csv, line 2"),
        (ours.folder, "the project itself"),
        (tmp_path / "nothing", "neither a project nor a table"),
    ]:
        with pytest.raises(InputError, match=message):
            morphkey.merge_project(other, ours.folder)
    assert Project(ours.folder).decisions.answers(Table.NEW_WORDS) == {}

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import make_project

from morphkey import InputError
from morphkey.base.errors import Change
from morphkey.project import settings as settings_module
from morphkey.project.decisions import Table
from morphkey.project.folder import Project
from morphkey.project.intake import add_file, arriving, take_in
from morphkey.project.remedies import apply_changes
from morphkey.report.spreadsheet import spreadsheet


def test_a_change_keeps_the_comments_and_what_was_written_by_hand(tmp_path):
    written = '# Ours\nversion = 1\ntags = "quc"  # for now\n\n[[source]]\npath = "a.eaf"\ntiers = ["tx"]\n'
    (tmp_path / "morphkey.toml").write_bytes(written.replace("\n", "\r\n").encode("utf-8-sig"))
    Project(tmp_path).set(name="K\"iche'\n[[source]]")
    apply_changes(Project(tmp_path), *(Change("morph_tiers", tier, file="a.eaf") for tier in ("mb@A", "mb@B")))
    now = Project(tmp_path).settings
    assert (now.name, now.tags) == ("K\"iche'\n[[source]]", ("quc",))
    assert [(each.path, each.tiers, each.morph_tiers) for each in now.source] == [("a.eaf", ("tx",), ("mb@A", "mb@B"))]
    assert all(comment in (tmp_path / "morphkey.toml").read_text("utf-8") for comment in ("# Ours", "# for now"))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("name = 'x'", "does not say its version"),
        ("version = 2", "newer morphkey"),
        ("version = 1\nname = ", "not valid TOML"),
        ("version = 1\nautor = 'x'", "Did you mean author"),
        ("version = 1\nedition = 1.1", "text in quotes"),
        ("version = 1\nsource = ['a']", "table is written wrongly"),
        ("version = 1\n[[source]]\npath = 'a'\nrole = 'txt'", "Choose text, gold"),
        ("version = 1\n[segmenter_options]\nsweeps = 'many'", "whole number"),
        ("version = 1\n[[source]]\npath = '../a.txt'", "outside the project"),
        ("version = 1\n[[source]]\npath = 'C:/a.txt'", "outside the project"),
    ],
)
def test_a_fault_in_the_settings_is_named(tmp_path, written, message):
    (tmp_path / "morphkey.toml").write_text(written, "utf-8")
    with pytest.raises(InputError, match=message):
        _ = Project(tmp_path).files


def test_an_older_version_is_migrated_when_read_and_saved_when_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(settings_module, "MIGRATIONS", (lambda table: table.update(name=table.pop("title")),))
    monkeypatch.setattr(settings_module, "VERSION", 2)
    (file := tmp_path / "morphkey.toml").write_text("version = 1\ntitle = 'Ours'\n", "utf-8")
    assert (Project(tmp_path).name, "title" in file.read_text("utf-8")) == ("Ours", True)
    Project(tmp_path).set(author="Us")
    assert (Project(tmp_path).name, "version = 2" in file.read_text("utf-8")) == ("Ours", True)


def test_a_files_own_entry_comes_before_its_folders(tmp_path):
    project = make_project(tmp_path, a_txt="a", b_txt="b")
    (tmp_path / "texts/c.txt").write_text("c", "utf-8")
    (tmp_path / "texts/c.wav").write_text("c", "utf-8")
    assert project.unlisted() == ["texts/c.txt"]
    project.set_source("texts", role="gold", encoding="macintosh")
    project.set_source("texts/c.txt", role="unused")
    assert [(file.role, file.encoding) for file in project.files] == [
        ("text", ""),
        ("text", ""),
        ("unused", "macintosh"),
    ]


def test_a_file_that_is_taken_in_replaces_none_and_stays_inside(tmp_path):
    def take(name, content):
        with arriving(project) as draft:
            draft.write_bytes(content)
            return take_in(project, draft, name)

    project = Project(tmp_path / "project")
    assert [take("a.txt", each) for each in (b"1", b"2", b"1")] == ["texts/a.txt", "texts/a (2).txt", "texts/a.txt"]
    assert [take(name, b"3") for name in ("../../b.txt", "C:\\con.txt")] == ["texts/__/__/b.txt", "texts/C_/_con.txt"]
    assert [path.name for path in tmp_path.iterdir()] == ["project"]
    assert not list(project.folder.glob("*.part"))


def drop(project, name, content):
    with arriving(project) as draft:
        draft.write_bytes(content.encode())
        return add_file(project, draft, name)


@pytest.mark.parametrize("folder", ["", "ours/"])
def test_a_dropped_file_gets_the_role_that_it_looks_like(tmp_path, folder):
    project = Project(tmp_path)
    for name, content in {
        "a.txt": "ka-\n–mi\tin a place\niglu\n",
        "b.txt": "###PREFIXES###\nka\nta\nma\n",
        "c.txt": "-Ama?\n-Kisi tona.\n-Suli taqa.\n",
        "d.dic": "2\nama/A\nkisi\n",
        "e.dic": "ama\nkisi\n",
        "f.txt": "",
        "g.tsv": "\tama\n",
    }.items():
        drop(project, folder + name, content)
    assert [file.role for file in project.files] == ["affixes", "affixes", "text", "speller", *["text"] * 3]


@pytest.mark.parametrize("name", ["a.txt", "ours/a.txt"])
def test_a_corrected_file_takes_the_place_of_its_old_copy(tmp_path, name):
    project = Project(tmp_path)
    assert not drop(project, name, "ama secret")
    project.set_source(f"texts/{name}", role="gold", encoding="macintosh")
    assert [drop(project, name, content) for content in ("ama secre", "ama", "ama")] == [True, True, False]
    (used,) = project.used_files
    assert (project.path(used.path).read_bytes(), used.role, used.encoding) == (b"ama", "gold", "macintosh")
    assert project.path(f"texts/{name}").read_bytes() == b"ama secret"


@pytest.mark.parametrize("role", ["never", "unused"])
def test_a_folder_that_comes_again_lets_nothing_in_that_was_kept_out(tmp_path, role):
    drop(project := Project(tmp_path), "ours/a.txt", "ama")
    project.set_source("texts/ours/a.txt", role=role)
    assert not drop(project, "ours/a.txt", "ama kisi")
    assert [file.role for file in project.files] == [role, role]


def test_corrections_that_were_set_aside_count_when_they_are_added_again(tmp_path):
    project, corrections = Project(tmp_path), "# morphkey: never suggest these\nkisi\n"
    drop(project, "afar.txt", corrections)
    project.set_source("corrections/afar.txt", role="unused")
    drop(project, "afar.txt", corrections)
    assert [(file.path, file.role) for file in project.files] == [("corrections/afar.txt", "never")]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("a'=-+@\",;ӄ", min_size=1, max_size=4), unique=True))
def test_any_word_comes_back_from_its_table_and_none_is_a_formula(words):
    text = spreadsheet(Table.NEVER.header, [(word, "never") for word in words]).removeprefix("\ufeff")
    assert [row[0] for row in Table.NEVER.parse(text)[1:]] == words
    assert not any(line[1] in "=+-@" for line in text.splitlines())


def test_a_table_that_was_edited_in_a_spreadsheet_keeps_its_notes(tmp_path):
    (tmp_path / "decisions").mkdir()
    (file := tmp_path / Table.NAMES.path).write_text("sep=;\nWord;Why;Answer\nSarah;a river;Keep\n;;\nTom\n", "utf-8")
    (project := Project(tmp_path)).decide(Table.NAMES, {"Sarah": "drop", "Ann": "keep"})
    assert project.answers(Table.NAMES) == {"Tom": "", "Sarah": "drop", "Ann": "keep"}
    assert '"Sarah","drop","a river"' in file.read_text("utf-8")
    file.write_text("word,answer\nSarah,maybe\n", "utf-8")
    with pytest.raises(InputError, match=r"names.csv, line 2.*keep or drop"):
        project.decide(Table.NAMES, {"Ann": "keep"})
    assert "maybe" in file.read_text("utf-8")


def test_a_word_may_hold_a_narrow_space_or_another_apostrophe():
    assert Table.PARTS.fault_in("ᐁ\u202fᐚᐸᒫᐟ", "ᐁ\u202f>ᐚᐸᒫᐟ") == Table.PARTS.fault_in("k’ota", "k'o>ta") == ""


def test_decisions_made_at_once_are_all_kept(tmp_path):
    words = [f"w{'a' * size}" for size in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: Project(tmp_path).decide(Table.NEW_WORDS, {word: "right"}), words))
    assert sorted(Project(tmp_path).answered(Table.NEW_WORDS, "right")) == words

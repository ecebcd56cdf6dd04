import shutil
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

import pytest
from projects import drop_folder, lines_in_use, make_project, story

from morphkey import InputError, collect_findings
from morphkey.base.errors import Change
from morphkey.project import settings as settings_module
from morphkey.project.folder import Project
from morphkey.project.remedies import apply_changes
from morphkey.workflows.forbidden import never_entries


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
        ("unused", "macintosh"),
    ]


@pytest.mark.parametrize("name", ["SECRET.txt", "secret (1).txt", "Copy of secret.txt", "inner/other name.txt"])
@pytest.mark.parametrize("is_moved", [True, False])
def test_what_is_set_aside_stays_so_under_any_name(tmp_path, name, is_moved):
    drop_folder(project := Project(tmp_path), "ours", a_txt=story(0), secret_txt=story(1))
    project.set_source("texts/ours/secret.txt", role="unused")
    (target := tmp_path / "texts/ours" / name).parent.mkdir(exist_ok=True)
    with suppress(shutil.SameFileError):
        (shutil.move if is_moved else shutil.copy)(tmp_path / "texts/ours/secret.txt", target)
    assert lines_in_use(project) == sorted(story(0).splitlines())


def test_a_sync_tools_changed_copy_stays_aside_but_another_text_of_a_like_name_does_not(tmp_path):
    drop_folder(project := Project(tmp_path), "ours", a_txt=story(0), tönö_txt=story(1))
    project.set_source("texts/ours/tönö.txt", role="unused")
    folder = tmp_path / "texts/ours"
    (folder / "tönö.txt").rename(folder / normalize("NFD", "Tönö.txt"))
    (folder / "tönö (conflicted copy 2027-01-01).txt").write_text(story(1, "Ama kisi."), "utf-8")
    (folder / "tönö 2.txt").write_text(story(2), "utf-8")
    with collect_findings() as findings:
        assert lines_in_use(project) == sorted((story(0) + story(2)).splitlines())
    assert [(each.kind, "conflicted" in each.source) for each in findings] == [("copy", True)]
    project.set_source("texts/ours/tönö (conflicted copy 2027-01-01).txt", role="text")
    assert "Ama kisi." in lines_in_use(project)


def test_an_entry_may_have_backslashes_and_one_that_matches_nothing_is_reported(tmp_path):
    drop_folder(project := Project(tmp_path), "ours", a_txt=story(0), secret_txt=story(1))
    with (tmp_path / "morphkey.toml").open("a", encoding="utf-8") as file:
        for path in (r"Texts\ours\secret.txt", "texts/ours/secert.txt"):
            file.write(f"\n[[source]]\npath = '{path}'\nrole = 'unused'\n")
    with collect_findings() as findings:
        assert lines_in_use(project) == sorted(story(0).splitlines())
    assert [(each.kind, each.source) for each in findings] == [("missing", "texts/ours/secert.txt")]
    project.set_source("texts/ours/secret.txt", role="text")
    assert (len(project.settings.source), len(project.used_files)) == (3, 2)


def test_no_file_of_a_folder_vanishes_without_a_word(tmp_path):
    project = Project(tmp_path)
    drop_folder(
        project, "ours", History_txt=story(0), Citation_txt=story(1), README_md="In English.", HISTORY_md="Too."
    )
    with collect_findings() as findings:
        assert lines_in_use(project) == sorted((story(0) + story(1)).splitlines())
    assert all(name in findings[0].problem for name in ("README.md", "HISTORY.md"))


def test_a_folder_of_corrections_that_cannot_be_opened_hides_no_other_list(tmp_path, monkeypatch):
    project = make_project(tmp_path, a_txt=story(0))
    (tmp_path / "corrections/shut").mkdir(parents=True)
    (tmp_path / "corrections/ours.txt").write_text("kisi\n", "utf-8")
    entries = Path.iterdir

    def refuse(folder):
        if folder.name == "shut":
            raise PermissionError(13, "Permission denied")
        return entries(folder)

    monkeypatch.setattr(Path, "iterdir", refuse)
    assert never_entries(Project(tmp_path), None) == ["kisi"]
    with pytest.raises(InputError, match="shut: This cannot be read"):
        lines_in_use(project)


def test_another_copy_among_the_texts_is_not_read(tmp_path):
    project = make_project(tmp_path, a_txt=story(0))
    make_project(tmp_path / "texts/theirs", secret_txt=story(1))
    for folder in ("texts/theirs", "texts"):
        project.set_source(folder)
        with collect_findings() as findings:
            assert lines_in_use(project) == sorted(story(0).splitlines())
        assert "another project" in findings[0].problem

import json
import zipfile

import pytest
from commands import run_command
from needs import symlink
from projects import EXAMPLE, built_project, make_project

import morphkey
from morphkey import FileOptions, InputError, ReadOptions
from morphkey.project.decisions import PILES, SKIPPED, Table
from morphkey.project.folder import Project
from morphkey.project.remedies import apply_changes
from morphkey.project.stamps import stamps
from morphkey.project.summary import last_build
from morphkey.workflows.sources import never_entries, project_inputs
from morphkey.workflows.survey import survey

CORRECTIONS = "# morphkey: never suggest these\nkisi\ntaq*\n"


@pytest.fixture
def project(tmp_path_factory, tmp_path):
    return built_project(tmp_path_factory, tmp_path)


def test_a_build_learns_every_answer_and_nothing_that_was_skipped(project):
    before = last_build(project)
    assert before.outdated_by(project) == [], "A copy of a project is as fresh as the original."
    (cut, skipped, *_), (right, wrong, *_), names = (before.waiting(project, pile) for pile in PILES)
    assert [(card.word, card.reason) for card in names] == [("Bongekile", "kept"), ("Sarah", "left-out")]
    project.decide(Table.PARTS, {skipped.word: SKIPPED})
    assert before.outdated_by(project) == []
    project.decide(Table.PARTS, {cut.word: f"{cut.word[:1]}>{cut.word[1:]}"})
    project.decide(Table.NEW_WORDS, {right.word: "right", wrong.word: "wrong"})
    project.decide(Table.NAMES, {"Bongekile": "drop", "Sarah": "keep"})
    (project.folder / "corrections").mkdir()
    (project.folder / "corrections/from-afar.txt").write_text(CORRECTIONS, "utf-8")
    project = Project(project.folder)
    assert before.outdated_by(project) == ["texts", "answers"]

    (model,) = morphkey.build_project(project.folder).models.values()
    assert cut.word.lower() in model.gold_words
    assert skipped.word.lower() not in model.gold_words
    assert model.tables.never.forbids(wrong.word)
    after = last_build(project)
    assert set(after.added.commonest) == {right.word, "Sarah"}
    assert {"Bongekile", "kisi", "taqa"} <= set(after.removed.commonest)
    assert (after.earlier, after.waiting(project, Table.NAMES)) == (before.keyboards, [])


def test_a_build_that_fails_or_is_cancelled_leaves_the_last_one(project):
    def cancel_late(step, *_, **__):
        if step == "Choosing words":
            raise morphkey.Cancelled

    before = {path: path.read_bytes() for path in project.path("build").iterdir()}
    with pytest.raises(morphkey.Cancelled):
        morphkey.build_project(project.folder, segmenter="bpe", progress=cancel_late)
    project.set_source("gone.txt", role="never")
    with pytest.raises(InputError, match=r"gone\.txt: There is no such file"):
        morphkey.build_project(project.folder)
    assert {path: path.read_bytes() for path in project.path("build").iterdir()} == before


def test_a_checked_word_goes_with_the_text_that_had_it(tmp_path):
    project = make_project(tmp_path, a_txt="Inuit nunami.\n", secret_txt="Aanniaqtuq nunami.\n")
    project.set(scripts=["iu-Cans"])
    project.decide(Table.PARTS, {"Aanniaqtuq": "Aanniaq>tuq", "nunami": "nuna>mi", "ᐃᓄᐃᑦ": "ᐃᓄ>ᐃᑦ"})
    assert project_inputs(project, {})["gold"][0].content.count(">") == 3
    project.set_source("texts/secret.txt", role="unused")
    assert project_inputs(project, {})["gold"][0].content.split() == ["nunami", "nuna>mi", "ᐃᓄᐃᑦ", "ᐃᓄ>ᐃᑦ"]


def test_a_right_word_is_learned_even_if_it_looks_like_a_header(tmp_path):
    (project := make_project(tmp_path, a_txt="ama kisi\n")).decide(Table.NEW_WORDS, {"form": "right"})
    assert morphkey.convert(project_inputs(project, {})["files"]) == ["ama kisi", "form"]


def test_an_option_for_one_file_mends_it_and_leaves_the_others_their_own(tmp_path):
    project = make_project(tmp_path, a_txt="tönö kisi\n".encode("cp1252"), b_txt="тона киси\n".encode("cp1251"))
    project.set_source("texts/a.txt", encoding="windows-1252")
    given = ReadOptions(per_file={tmp_path / "texts/b.txt": FileOptions(encoding="windows-1251")})
    inputs = project_inputs(project, {"reading": given})
    assert morphkey.convert(inputs["files"], reading=inputs["reading"]) == ["tönö kisi", "тона киси"]


def test_a_spelling_checker_among_the_sources_judges_the_new_words(project):
    pytest.importorskip("hunspell")
    right, *_ = (card.word for card in last_build(project).waiting(project, Table.NEW_WORDS))
    known = {right, *morphkey.load(project.model_path()).vocabulary.counts}
    project.path("texts/ours.dic").write_text("\n".join([str(len(known)), *known]), "utf-8")
    project.set_source("texts/ours.dic", role="speller")
    assert "ours.aff is missing" in survey(project.folder).files["texts/ours.dic"].findings[0].problem
    before = stamps(project)
    project.path("texts/ours.aff").write_text("SET UTF-8\n", "utf-8")
    assert stamps(project) != before
    # Nor does a damaged model stand in the way of a new one.
    project.model_path().write_bytes(b"damaged")
    morphkey.build_project(project.folder)
    assert [card.word for card in last_build(project).waiting(project, Table.NEW_WORDS)] == [right]


def test_the_choice_of_new_words_reaches_the_keyboard(project):
    assert last_build(project).waiting(project, Table.NEW_WORDS)
    project.set(new_words="none")
    assert last_build(project).outdated_by(project) == ["settings"]
    morphkey.build_project(project.folder)
    assert last_build(project).waiting(project, Table.NEW_WORDS) == []


def test_each_fault_has_a_remedy_that_mends_it_and_changes_no_file(tmp_path):
    lines = EXAMPLE.text.content.splitlines()
    project = make_project(
        tmp_path,
        a_txt=EXAMPLE.text.content + f"This is the story of the man and his dog.\nTоna kisi.\n{lines[0]}\n",
        old_txt="Wökelewq tönö.\n".encode("cp1252"),
        both_csv="".join(f"{lines[row]},{lines[row + 9]}\n" for row in range(20, 29)),
    )
    originals = {path: path.read_bytes() for path in tmp_path.glob("texts/*")}
    found = survey(tmp_path)
    assert [path for path, file in found.files.items() if file.is_read] == ["texts/a.txt"]
    assert {"look-alike", "foreign", "repeated"} <= {finding.kind for finding in found.findings}
    for finding in (*found.findings, *(each for file in found.files.values() for each in file.findings)):
        apply_changes(project, finding.changes[0])
    found = survey(tmp_path)
    assert (found.findings, found.files["texts/old.txt"].sample) == ([], ["Wökelewq tönö."])
    assert all(file.is_read for file in found.files.values())
    assert "d" not in [letter.written for letter in found.letters]
    assert {path: path.read_bytes() for path in originals} == originals


def test_a_link_out_of_the_project_is_not_read(tmp_path):
    (tmp_path / "secret.txt").write_text("secret words", "utf-8")
    project = make_project(tmp_path / "project", a_txt="ama kisi")
    symlink(tmp_path / "secret.txt", project.folder / "texts/link.txt")
    project.set_source("texts")
    assert "secret" not in repr(found := survey(project.folder))
    assert "outside the project" in found.files["texts/link.txt"].findings[0].problem


def test_each_script_gets_its_files_and_no_forbidden_word(tmp_path):
    project = make_project(tmp_path, a_txt="inuit nunami.\nqimmiq nunami.\nᐃᓄᐃᑦ ᐃᒡᓗᒥ.\nnanuq siku.\n", bad_txt=b"\xff")
    project.set(scripts=["iu-Latn", "iu-Cans"], tags=["iu"], author="Us", segmenter="bpe")
    project.decide(Table.NEVER, {"siku": "never"})
    assert never_entries(project, "iu-Cans") == ["siku", "ᓯᑯ"]
    assert "unread" in [finding.kind for finding in morphkey.build_project(tmp_path).findings]
    made = morphkey.share_project(tmp_path)
    lists = {script: project.path(paths["wordlist"]).read_text("utf-8") for script, paths in made.items()}
    assert ("iglumi" in lists["iu-Latn"], "ᓇᓄᖅ" in lists["iu-Cans"], "ᓯᑯ" in lists["iu-Cans"]) == (True, True, False)
    packages = [json.loads(zipfile.ZipFile(project.path(paths["keyman"])).read("kmp.json")) for paths in made.values()]
    assert [each["lexicalModels"][0]["languages"][0]["id"] for each in packages] == ["iu-Latn", "iu-Cans"]
    project.path(made["iu-Latn"]["wordlist"]).write_text("corrected by hand", "utf-8")
    with pytest.raises(InputError, match=r"iu-Latn\.tsv: This file exists.*Rename it"):
        morphkey.share_project(tmp_path)


def test_commands_take_their_files_and_settings_from_the_project(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    built = project.model_path().read_bytes()
    run_command("build", "-o", "copy.morphkey")
    assert (project.folder / "copy.morphkey").read_bytes() == project.model_path().read_bytes() == built
    project.set(tags=["quc"], author="Council", name="Ours")
    assert "council.quc.theirs" in run_command("export", "keyman", "--name", "Theirs", "-o", "a.kmp").stdout
    assert "stories.txt" in run_command("inspect").stdout
    assert "Ama" in run_command("suggest", ".", "Am").stdout
    project.decide(Table.NEVER, {"ama": "never"})
    with pytest.raises(InputError, match="answers have changed"):
        run_command("export", "web", "-o", "a.html")

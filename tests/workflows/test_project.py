import json
import re
import zipfile
from itertools import product

import pytest
from commands import run_command
from field_files import eaf
from needs import symlink
from projects import EXAMPLE, built_project, drop, make_project, sent, story

import morphkey
from morphkey import FileOptions, InputError, ReadOptions
from morphkey.corpus import reading
from morphkey.project.folder import Project
from morphkey.project.recipes import project_stamps
from morphkey.project.remedies import apply_changes
from morphkey.project.summary import last_build
from morphkey.project.tables import PILES, SKIPPED, Table
from morphkey.workflows.forbidden import never_entries
from morphkey.workflows.survey import survey

CORRECTIONS = "# morphkey: never suggest these\nkisi\ntaq*\n"


@pytest.fixture
def project(tmp_path_factory, tmp_path):
    return built_project(tmp_path_factory, tmp_path)


def test_a_build_learns_every_answer_and_nothing_that_was_skipped(project):
    before = last_build(project)
    assert before.outdated_by(project) == [], "A copy of a project is as fresh as the original."
    (cut, skipped, *_), (right, wrong, *_), names = (before.waiting(project, pile) for pile in PILES)
    assert [(card.word, card.reason) for card in names[:2]] == [("Bongekile", "kept"), ("Sarah", "left-out")]
    assert {card.reason for card in names[2:]} == {"start"}
    project.decisions.decide(Table.PARTS, {skipped.word: SKIPPED})
    assert before.outdated_by(project) == []
    project.decisions.decide(Table.PARTS, {cut.word: f"{cut.word[:1]}>{cut.word[1:]}"})
    project.decisions.decide(Table.NEW_WORDS, {right.word: "right", wrong.word: "wrong"})
    project.decisions.decide(Table.NAMES, {"Bongekile": "drop", "Sarah": "keep"})
    (project.folder / "corrections").mkdir()
    (project.folder / "corrections/from-afar.txt").write_text(CORRECTIONS, "utf-8")
    project = Project(project.folder)
    assert before.outdated_by(project) == ["answers"]

    (model,) = morphkey.build_project(project.folder).models.values()
    assert cut.word.lower() in model.gold_words
    assert skipped.word.lower() not in model.gold_words
    assert model.tables.never.forbids(wrong.word)
    after = last_build(project)
    assert set(after.added.commonest) == {right.word, "Sarah"}
    assert {"Bongekile", "kisi", "taqa"} <= set(after.removed.commonest)
    assert after.earlier == before.keyboards
    assert {card.reason for card in after.waiting(project, Table.NAMES)} == {"start"}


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
    project.decisions.decide(Table.PARTS, {"Aanniaqtuq": "Aanniaq>tuq", "nunami": "nuna>mi", "ᐃᓄᐃᑦ": "ᐃᓄ>ᐃᑦ"})
    assert morphkey.convert(tmp_path, words=True) == ["ᐋᓐᓂᐊᖅᑐᖅ\tᐋᓐᓂᐊᖅ>ᑐᖅ", "ᓄᓇᒥ\tᓄᓇ>ᒥ", "ᐃᓄᐃᑦ\tᐃᓄ>ᐃᑦ"]
    project.set_source("texts/secret.txt", role="unused")
    assert morphkey.convert(tmp_path, words=True) == ["ᓄᓇᒥ\tᓄᓇ>ᒥ", "ᐃᓄᐃᑦ\tᐃᓄ>ᐃᑦ"]


def test_a_right_word_is_learned_even_if_it_looks_like_a_header(tmp_path):
    (project := make_project(tmp_path, a_txt="ama kisi\n")).decisions.decide(Table.NEW_WORDS, {"form": "right"})
    assert morphkey.convert(project.folder) == ["ama kisi", "form"]


def test_an_option_for_one_file_mends_it_and_leaves_the_others_their_own(tmp_path):
    project = make_project(tmp_path, a_txt="tönö kisi\n".encode("cp1252"), b_txt="тона киси\n".encode("cp1251"))
    project.set_source("texts/a.txt", encoding="windows-1252")
    given = ReadOptions(per_file={tmp_path / "texts/b.txt": FileOptions(encoding="windows-1251")})
    assert morphkey.convert(project.folder, reading=given) == ["tönö kisi", "тона киси"]


def test_a_spelling_checker_among_the_sources_judges_the_new_words(project):
    pytest.importorskip("hunspell")
    right, *_ = (card.word for card in last_build(project).waiting(project, Table.NEW_WORDS))
    known = {right, *morphkey.load(project.model_path()).vocabulary.counts}
    project.path("texts/ours.dic").write_text("\n".join([str(len(known)), *known]), "utf-8")
    project.set_source("texts/ours.dic", role="speller")
    assert "ours.aff is missing" in survey(project.folder).files["texts/ours.dic"].findings[0].problem
    before = project_stamps(project)
    project.path("texts/ours.aff").write_text("SET UTF-8\n", "utf-8")
    assert project_stamps(project) != before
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
        both_eaf=eaf(("One", None, [("Kisi ama tona.", 0.0)]), ("Two", None, [("Tona ama kisi.", 0.0)])),
    )
    originals = {path: path.read_bytes() for path in tmp_path.glob("texts/*")}
    found = survey(tmp_path)
    assert [path for path, file in found.files.items() if file.is_read] == ["texts/a.txt"]
    assert {"look-alike", "repeated"} <= {finding.kind for finding in found.findings}
    assert [doubt.text for doubt in found.doubts if doubt.is_likely] == ["This is the story of the man and his dog."]
    project.set_listed("leave_out", "foreign", True)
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
    project.decisions.decide(Table.NEVER, {"siku": "never"})
    assert never_entries(project, None, "iu-Cans") == ["siku", "ᓯᑯ"]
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
    project.decisions.decide(Table.NEVER, {"ama": "never"})
    with pytest.raises(InputError, match="answers have changed"):
        run_command("export", "web", "-o", "a.html")


def small_project(folder, **files):
    (project := make_project(folder, **files or {"a_txt": story(0)})).set(segmenter="bpe", tags=["qaa"], author="Us")
    return project


def words_built(project):
    return next(iter(morphkey.build_project(project.folder, report=False).models.values())).vocabulary.counts


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_build_parses_each_text_once_and_gives_the_model_that_the_files_give(tmp_path, monkeypatch):
    project, parsed, parse = (
        small_project(tmp_path, a_txt="inuit nunami.\n", b_txt="ᐃᓄᐃᑦ ᐃᒡᓗᒥ.\n"),
        [],
        reading.read_document,
    )
    project.set(scripts=["iu-Latn", "iu-Cans"])
    monkeypatch.setattr(reading, "read_document", lambda file, into: (parsed.append(file.name), parse(file, into)))
    models = morphkey.build_project(tmp_path).models
    assert parsed == [str(tmp_path / "texts" / name) for name in ("a.txt", "b.txt")]
    for script, model in zip(project.scripts, models.values(), strict=True):
        assert morphkey.build(tmp_path / "texts", segmenter="bpe", write_as=script).to_bytes() == model.to_bytes()


def test_build_and_share_hold_only_the_newest(tmp_path):
    project = small_project(tmp_path, a_txt="inuit nunami.\nqimmiq nunami.\n")
    morphkey.build_project(tmp_path)
    morphkey.share_project(tmp_path)
    project.path("share/qaa.tsv").write_text("corrected by hand", "utf-8")
    project.path("share/How to install.txt").write_text("Ours.", "utf-8")
    project.set(tags=["iu"])
    project.path("editions.json").write_text('{"version": 1, "edition": "1.0", "identities": {}}', "utf-8")
    keyboard = morphkey.share_project(tmp_path)[""]["keys"].removeprefix("share/")
    shared = {"How to install.txt", "index.html", "iu.html", "iu.model.kmp", "iu.tsv", keyboard}
    assert set(names_in(tmp_path / "share")) == shared
    assert project.path("earlier/1/share/qaa.tsv").read_text("utf-8") == "corrected by hand"
    project.set(scripts=["iu-Cans"])
    (tmp_path / f".{'0' * 32}.part").write_text("half a secret", "utf-8")
    morphkey.build_project(tmp_path, report=False)
    assert names_in(tmp_path / "build") == ["keyboard-iu-Cans.morphkey", "last-build.json"]
    assert (names_in(tmp_path / "share"), list(tmp_path.glob(".*.part"))) == (["How to install.txt"], [])


def test_a_stale_model_is_not_exported_however_it_is_named(tmp_path, monkeypatch):
    project = small_project(tmp_path)
    (built,) = morphkey.build_project(tmp_path).models.values()
    loaded = morphkey.load(path := project.model_path())
    assert morphkey.export_wordlist(built, tmp_path / "a.tsv") == morphkey.export_wordlist(loaded, tmp_path / "a.tsv")
    project.decisions.decide(Table.NEVER, {"ama": "never"})
    monkeypatch.chdir(tmp_path / "build")
    with pytest.raises(InputError, match="answers have changed"):
        run_command("export", "js", "keyboard.morphkey", "-o", "../a.mjs")
    exports = [
        lambda model: morphkey.export_js(model, tmp_path / "a.mjs"),
        lambda model: morphkey.export_web(model, tmp_path / "a.html"),
        lambda model: morphkey.export_wordlist(model, tmp_path / "a.tsv"),
        lambda model: morphkey.export_tokenizer(model, tmp_path / "tokenizer"),
        lambda model: morphkey.export_keyman(model, tmp_path / "a.kmp", language="qaa", name="Ours", author="Us"),
    ]
    for export, model in product(exports, (path, built, loaded, loaded.forbidding(["kisi"]))):
        with pytest.raises(InputError, match="answers have changed"):
            export(model)
    morphkey.build_project(tmp_path)
    with pytest.raises(InputError, match="not from the project's last build"):
        morphkey.export_js(loaded, tmp_path / "a.mjs")


@pytest.mark.parametrize("options", [["--keep", "names.txt"], ["--new-words", "all"]])
def test_a_build_with_options_of_its_own_is_not_the_projects(tmp_path, monkeypatch, options):
    project = small_project(tmp_path, a_txt=story(0, "Ama suli Sarah."))
    (tmp_path / "names.txt").write_text("Sarah\n", "utf-8")
    monkeypatch.chdir(tmp_path)
    assert "not the project's" in run_command("build", *options, "--no-report", "-o", "trial.morphkey").stdout
    assert not project.report_path().exists()
    with pytest.raises(InputError, match="options that are not the project's"):
        morphkey.share_project(tmp_path)
    assert "Wrote" in run_command("export", "wordlist", "trial.morphkey", "-o", "trial.tsv").stdout
    run_command("build", "texts/a.txt", "--segmenter", "bpe", "-o", "build/keyboard.morphkey")
    with pytest.raises(InputError, match="not the one that the project made"):
        morphkey.share_project(tmp_path)


def test_the_report_names_the_files_that_could_not_be_read(tmp_path):
    project = small_project(tmp_path, a_txt=story(0), old_txt="tönö".encode("cp1252"))
    morphkey.build_project(tmp_path)
    assert re.search(r"old\.txt</bdi></td><td>not read.*not valid utf-8", project.report_path().read_text("utf-8"))


def test_an_answer_on_a_name_touches_only_the_words_on_its_card(tmp_path):
    lines = [
        "Ama ri kisi.",
        "Kisi ri ama.",
        "Suli ri taqa uRi.",
        "Ama Qasalja kisi.",
        "Taqa Ajqasalja ri.",
        "Qasaljami ri.",
    ]
    project = small_project(tmp_path, a_txt=story(0, *lines))
    words_built(project)
    cards = {card.word: card.words for card in last_build(project).waiting(project, Table.NAMES)}
    assert (cards["Ri"], cards["Qasalja"], cards["Ajqasalja"]) == (("uri",), ("qasalja", "qasaljami"), ("ajqasalja",))
    project.decisions.decide(Table.NAMES, {"Ri": "drop", "Qasalja": "drop", "Ajqasalja": "keep"})
    assert never_entries(project, last_build(project)) == ["qasalja", "qasaljami", "uri"]
    asked = {"ri", "uri", "qasalja", "qasaljami", "ajqasalja"}
    assert asked & words_built(project).keys() == {"ri", "ajqasalja"}

    # The more specific answer wins over a never list too, and an answer outlives its name harmlessly.
    project.decisions.decide(Table.NEVER, {"Qasalja": "never"})
    drop(project, "a.txt", story(0, *lines).replace(" uRi", ""))
    assert asked & words_built(project).keys() == {"ri", "ajqasalja"}


def test_a_speakers_corrections_are_learned_unless_they_are_refused(tmp_path):
    project = small_project(tmp_path, a_txt=story(0, "Wachik ama suli.", "Kisi wachik."))
    corrections = sent("kisi", "suli", "wachik", "# add: zuzubeka", "# add: vivivoka", "# spell: wachik wachik'")
    drop(project, "One-never.txt", corrections)
    project.decisions.decide(Table.REFUSED, {"suli": "refused", "+vivivoka": "refused"})
    project.set_letter("'", True)
    asked = ["kisi", "suli", "zuzubeka", "vivivoka", "wachik", "wachik'"]
    counts = words_built(project)
    assert [word in counts for word in asked[:5]] == [False, True, True, False, False]
    assert counts["wachik'"] == 3, "It inherits the uses of the wrong spelling."
    plain = morphkey.build(
        tmp_path / "texts", never=tmp_path / "corrections", segmenter="bpe", reading=ReadOptions(letters="'")
    )
    assert [word in plain.vocabulary.counts for word in asked] == [False, False, True, True, False, True]


def test_the_advice_names_the_kind_of_text_that_would_help_most(tmp_path):
    lines = morphkey.demo_files(700).text.content.splitlines()
    everyday = "\n".join(lines[550:]).translate(str.maketrans("aeiou", "eioua"))
    project = small_project(tmp_path, book_txt="\n".join(lines[:550]), everyday_txt=everyday)
    project.set_source("texts/everyday.txt", typical=True)
    morphkey.build_project(tmp_path)
    summary = last_build(project)
    assert [each.sources for each in summary.varieties] == [["texts/book.txt"], ["texts/everyday.txt"]]
    assert summary.advice(project)[0] == "more-text" and summary.most_wanted == summary.varieties[1]
    assert summary.keyboards[0].saved == summary.varieties[1].saved
    assert "More text like <bdi>everyday.txt</bdi> would help most" in project.report_path().read_text("utf-8")

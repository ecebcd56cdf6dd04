"""Every command and function that writes keeps the one rule, and no folder reader learns from what they wrote."""

import shutil
from pathlib import Path

import pytest
import toy_language
from commands import run_command

import morphkey
from morphkey import InputError
from morphkey.base.kinds import MODEL, kind_of
from morphkey.corpus.kinds import CONVERTED, REVIEW
from morphkey.export.kinds import JAVASCRIPT, KEYBOARD_PAGE, KEYMAN_PACKAGE, WORD_LIST
from morphkey.report.kinds import COMPARISON, LEXICON, SEGMENTED

QUICK = "story.txt --segmenter bpe --size 0.05"
COMMANDS = {
    "a.morphkey": ("train-segmenter story.txt --method bpe", MODEL),
    "b.morphkey": (f"build {QUICK} --no-report", MODEL),
    "a.mjs": ("export js model", JAVASCRIPT),
    "a.html": ("export web model", KEYBOARD_PAGE),
    "a.kmp": ("export keyman model --language qaa --name a --author b", KEYMAN_PACKAGE),
    "b.kmp": ("export keys model --language qaa --name a --author b", KEYMAN_PACKAGE),
    "a.tsv": ("export wordlist model", WORD_LIST),
    "a.combined": ("export wordlist model --language qaa", WORD_LIST),
    "lexicon.csv": ("lexicon adaptor", LEXICON),
    "b.html": ("compare story.txt --gold gold.tsv --method bpe", COMPARISON),
    "review.csv": ("review story.txt --gold gold.tsv --words 5", REVIEW),
    "review.xlsx": ("review story.txt --gold gold.tsv --words 5", REVIEW),
    "cut.txt": ("segment model story.txt", SEGMENTED),
    "plain.txt": ("convert story.txt", CONVERTED),
}


@pytest.fixture(scope="module")
def material(tmp_path_factory):
    folder = tmp_path_factory.mktemp("material")
    (folder / "story.txt").write_text("\n".join(toy_language.text().content.splitlines()[:30]), "utf-8")
    (folder / "gold.tsv").write_text("\n".join(toy_language.gold().content.splitlines()[:12]), "utf-8")
    morphkey.build(folder / "story.txt", segmenter="bpe", size=0.05, output=folder / "model")
    shutil.copy(Path(__file__).parent / "stored" / "format-1-adaptor.morphkey", folder / "adaptor")
    return folder


@pytest.fixture(autouse=True)
def _in_a_copy(material, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(material, tmp_path / "here"))


def run(command):
    return run_command(*command.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_the_rule_and_its_result_is_not_learned_from(name):
    (command, kind), path = COMMANDS[name], Path(name)
    corpus = morphkey.convert(".")
    path.hardlink_to(next(word for word in command.split() if Path(word).exists()))
    with pytest.raises(InputError, match="files to read"):
        run(f"{command} -o {name} --overwrite")
    path.unlink()
    path.write_bytes(b"mine")
    with pytest.raises(InputError, match="overwrite"):
        run(f"{command} -o {name}")
    assert path.read_bytes() == b"mine"
    run(f"{command} -o {name} --overwrite")
    assert kind_of(path) is kind
    if kind is REVIEW:
        with pytest.raises(InputError, match="corrections"):
            run(f"{command} -o {name}")
    else:
        run(f"{command} -o {name}")
    if kind.signature:
        # Under another name it has no receipt, as on another computer.
        assert kind_of(path.rename(f"moved-{name}")) is kind
    assert (morphkey.convert(".") == corpus) is (kind is not CONVERTED)


def test_a_model_and_its_report_change_together():
    Path("site.html").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"site\.html"):
        run(f"build {QUICK} -o site")
    assert not Path("site").exists()
    run(f"build {QUICK} -o site --overwrite")
    assert Path("site.html").read_bytes().startswith(b"<!doctype")
    run("train-segmenter . --method bpe -o site")
    assert not Path("site.html").exists()


def test_python_never_replaces_what_it_read():
    model = morphkey.build(".", segmenter="bpe", size=0.05)
    for write in (
        lambda: morphkey.build("story.txt", report="story.txt", overwrite=True),
        lambda: morphkey.export_js(morphkey.load("model"), "model", overwrite=True),
        lambda: morphkey.export_wordlist(model, "gold.tsv", overwrite=True),
        lambda: model.save("story.txt", overwrite=True),
    ):
        with pytest.raises(InputError, match="files to read"):
            write()
    morphkey.load("model").save("model")


def test_the_demos_files_go_around_the_users_own():
    example = morphkey.demo_files(3, 3)
    with pytest.raises(InputError, match=r"gold\.tsv"):
        example.save(".")
    assert not Path("text.txt").exists()
    example.save("new")
    example.save("new")


@pytest.mark.parametrize("job", ["build", "train_segmenter", "review"])
def test_inputs_that_come_from_an_iterator_are_not_replaced(job, tmp_path):
    (story := tmp_path / "a.csv").write_text("iglumi nunami")
    with pytest.raises(morphkey.InputError, match="one of the files to read"):
        getattr(morphkey, job)(tmp_path.glob("*.csv"), output=story, overwrite=True)

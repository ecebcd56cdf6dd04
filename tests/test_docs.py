"""The manual's examples run, its other commands parse, and its links lead somewhere."""

import re
import shlex
import tempfile
import webbrowser
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from commands import run_command
from field_files import docx, paragraph

import morphkey
from morphkey.cli import app

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
# Only what a test cannot wait for is changed.
SHRUNK = {"study": ["--segmenter", "crf", "--workers", "1", "--folds", "1", "--no-curve", "--set", "epochs=1"]}


def blocks(page, language=r"\w*"):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [code for tag, code in found if re.fullmatch(language, tag)]


def commands(page, language=r"\w*"):
    lines = "".join(blocks(page, language)).replace("\\\n", " ").splitlines()
    parts = (re.split(r" [|><] ", part)[0] for line in lines for part in line.split(" && "))
    return [shlex.split(part, comments=True)[1:] for part in parts if part.startswith("morphkey ")]


def interlinear(gold):
    def word(analysis):
        morphs = "".join(f'<morph><item type="txt" lang="qaa">{escape(m)}</item></morph>' for m in analysis.split(">"))
        written = analysis.replace(">", "")
        return f'<word><item type="txt" lang="qaa">{written}</item><morphemes>{morphs}</morphemes></word>'

    analyses = (line.split("\t")[1].rstrip(".").split() for line in gold.content.splitlines())
    phrases = "".join(f"<phrase><words>{''.join(map(word, words))}</words></phrase>" for words in analyses)
    body = f"<paragraphs><paragraph><phrases>{phrases}</phrases></paragraph></paragraphs>"
    return f'<document version="2"><interlinear-text>{body}</interlinear-text></document>'


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the files that the tutorials' readers are told to bring."""
    text, gold, test = morphkey.demo_files(sentences=150, analysed=40)
    (tmp_path / "texts").mkdir()
    (tmp_path / "stories.docx").write_bytes(docx("".join(map(paragraph, text.content.splitlines()))))
    for name, content in {
        "stories.txt": text.content,
        "texts/stories.txt": text.content,
        "glossed.flextext": interlinear(gold),
        "test.flextext": interlinear(test),
        "affixes.txt": "-lat\n-let\n-nga\n-nge\n",
        "never.txt": "suli\n",
    }.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    return tmp_path


@pytest.mark.parametrize(
    ("page", "result"),
    [("README.md", "mine.kmp"), ("docs/project.md", "mine.kmp"), ("docs/research.md", "study/report.html")],
)
def test_a_reader_can_follow_the_page(desk, page, result):
    for settings in blocks(ROOT / page, "toml"):
        (desk / "morphkey.toml").write_text(settings, encoding="utf-8")
    for command in commands(ROOT / page, "sh"):
        run_command(*command, *SHRUNK.get(command[0], []))
    assert (desk / result).stat().st_size > 1000


def test_the_python_examples_run(desk):
    names = {}
    exec("".join(blocks(ROOT / "docs/python.md", "python")), names)
    assert names["session"].memory.words() == {"ama": 1}


def test_the_references_name_every_command_and_function():
    python, listed = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("python.md", "commands.md"))
    assert [name for name in morphkey.__all__ if not re.search(rf"\b{name}\b", python)] == []
    assert [name for name in app if name[0] != "-" and f"`{name}" not in listed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_commands_parse_and_links_resolve(page):
    # Commands that need the page's project are run in it, above.
    for arguments in commands(page, "" if blocks(page, "toml") else r"\w*"):
        app.parse_args(arguments)
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_page_is_in_an_index():
    indexes = [ROOT / "README.md", ROOT / "docs/benchmarks/README.md"]
    listed = {
        index.parent / name for index in indexes for name in re.findall(r"\]\(([^)#]+)", index.read_text("utf-8"))
    }
    assert set(PAGES) - listed == {ROOT / "README.md"}

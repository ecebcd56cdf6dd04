import io
import json

import pytest
import toy_language
from commands import run_command
from field_files import docx, flextext, paragraph
from glossed_language import NOUNS, glossed, model, sentences
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import morphkey
from morphkey import InputError, Text
from morphkey.corpus.reading import read_corpus

NOUN, THING = min(NOUNS.items())
IN_IT = f"{NOUN[:-1]}rmi"
PIECES = [IN_IT, "Hevehurmilu", " ", " ", ", ", "\n", "\r\n", "\r", "«", "3", "-", "--", "<&", "\x1a", "a@b.org", "\t"]


def segment(source, style, of=None, **options):
    return "".join(morphkey.segment_text(of or model(), source, style=style, **options))


def test_the_styles():
    text = Text(f"«{IN_IT.capitalize()}», 12 — hevehurmilu!\n\n")
    assert segment(text, "sigmorphon") == f"«{NOUN} @@mi», 12 — hevehuq @@mi @@lu!\n\n"
    assert segment(text, "glossed").split("\n") == [
        f"\\t «{IN_IT.capitalize()}», 12 — hevehurmilu!",
        f"\\m {NOUN}-mi 12 — hevehuq-mi=lu",
        f"\\g {THING}-LOC 12 — ???-LOC=and",
        *("", "\\t ", "\\m ", "\\g ", "", ""),
    ]
    words = json.loads(segment(text, "json").splitlines()[0])["words"]
    assert [word["labels"] for word in words] == [
        [label._asdict() for label in word.labels] for word in model().label(text.content)
    ]
    assert "labels" not in segment(text, "json", toy_language.model())


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
def test_any_text_has_a_token_for_each_token_and_is_well_formed_for_flex(text):
    tiers = segment(Text(text), "glossed").split("\n")[:-1]
    lines = [line.decode().split() for line in text.encode().splitlines()]
    assert [line.split()[1:] for line in tiers[::4]] == lines
    for tier in (tiers[1::4], tiers[2::4]):
        assert [len(line.split()) - 1 for line in tier] == list(map(len, lines))
    root = etree.fromstring(segment(Text(text), "flextext").encode())
    assert root.xpath("//word/item[@type='txt']/text()") == [word.word for word in model().label(text)]


def test_lines_are_labelled_alike_however_they_come():
    lines = [text + "\n" for text, _, _ in sentences(30, 3)]
    pieces = list(morphkey.segment_text(model(), lines, style="glossed"))
    assert len(pieces) == 30
    assert "".join(pieces) == segment(io.BytesIO("".join(lines).encode()), "glossed")


def test_a_flextext_is_marked_as_guessed_and_is_gold_once_approved(tmp_path):
    (tmp_path / "story.txt").write_text(f"{IN_IT}lu, hevehuq.\n", "utf-8")
    model().save(tmp_path / "model")
    run_command(
        "segment", tmp_path / "model", tmp_path / "story.txt", "--language", "qaa", "-o", tmp_path / "a.flextext"
    )
    written = (tmp_path / "a.flextext").read_text("utf-8")
    assert etree.fromstring(written.encode()).xpath("//morph/@type")[:3] == ["stem", "suffix", "enclitic"]
    assert 'lang="qaa" vernacular="true"' in written
    with pytest.raises(InputError, match="only guessed"):
        read_corpus(gold=Text(written))
    [approved] = read_corpus(gold=Text(written.replace("guessByStatisticalAnalysis", "humanApproved"))).passages()
    assert approved.morphemes == (
        (0, ((NOUN, THING, ""), ("mi", "LOC", "-"), ("lu", "and", "="))),
        (1, (("hevehuq", "", ""), ("∅", "ABS", "-"))),
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.flextext", flextext().encode()),
        ("a.txt", glossed(sentences(3, 0)).content.encode()),
        ("a.csv", b"Primary_Text,Translated_Text\nxitotolar sapomi,The houses are here\n"),
        ("a.docx", docx(paragraph("xitotolar sapomi"))),
        ("a.html", b"<!DOCTYPE html><title>Site</title><p>xitotolar <b>sapomi</b></p>"),
        ("a.json", b'{"messages": [{"from": "Ana", "text": "xitotolar sapomi"}]}'),
        ("a.srt", b"1\n00:00:01,000 --> 00:00:02,000\nxitotolar sapomi\n"),
        ("rows.txt", b"My stories\nSentence\tTranslation\n" + b"xitotolar sapomi\tThe houses are here\n" * 2),
    ],
)
def test_a_structured_file_is_read_with_its_reader(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    cutter = toy_language.model()
    expected = segment([passage.text + "\n" for passage in read_corpus(tmp_path / name).passages()], "marks", cutter)
    with morphkey.collect_findings() as findings:
        assert segment(tmp_path / name, "marks", cutter) == expected
        assert segment(tmp_path, "marks", cutter) == expected
    assert "structured" in [finding.kind for finding in findings]
    if not name.endswith((".csv", ".docx")):
        assert (
            segment(io.BytesIO(content), "marks", cutter)
            == segment(Text(content.decode()), "marks", cutter)
            == expected
        )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "word, form\nxitotolar, sapomi, sapomi\n\nsapomi\n"),
        ("a.txt", "\\xitotolar sapomi\n"),
        ("a.tsv", "xitotolar\t12\nsapomi\t3\nsapo\t1\n"),
        ("a.tsv", "xitotolar, sapomi\n" * 3),
    ],
)
def test_plain_text_that_only_resembles_a_format_comes_back_line_for_line(name, content):
    assert segment(Text(content, name), "marks", toy_language.model()).replace(">", "") == content


def test_a_named_format_overrules_the_guess():
    def read_as(content, name):
        return segment(Text(content), "@@", toy_language.model(), reading=morphkey.ReadOptions(format=name))

    with pytest.raises(InputError, match="format='text'"):
        read_as("<b>xitotolar</b>", "")
    assert read_as("<b>xitotolar</b>", "text") == "<b>xi@@ toto@@ lar</b>"
    assert read_as("<b>xitotolar</b>", "html") == "xi@@ toto@@ lar\n"


def test_the_translations_of_a_table_without_a_header_are_not_cut():
    table = Text("xitotolar sapomi,The houses are here\n" * 3, "a.csv")
    with pytest.raises(InputError, match="which column"):
        segment(table, "marks")
    assert segment(table, "marks", reading=morphkey.ReadOptions(tiers="1")).replace(">", "") == "xitotolar sapomi\n" * 3


def test_a_model_without_glosses_says_so():
    with morphkey.collect_findings() as findings:
        assert segment(["xitotolar"], "glossed", toy_language.model()).endswith("xi-toto-lar\n\\g ???-???-???\n\n")
    assert [finding.kind for finding in findings] == ["no glosses"]


def test_evaluate_scores_both_labels(tmp_path):
    rows = [(f"{IN_IT} , hevehurmi {IN_IT}lu", f"{NOUN}-mi , hevehuq-mi {NOUN}-mi-lu", f"{THING}-LOC , new-LOC a-b-c")]
    scores = morphkey.evaluate_model(model(), glossed(rows)).as_json()["boundaries"]
    assert (scores["labels"]["underlying"]["value"], scores["labels"]["glosses"]["value"]) == (75, 50)
    assert scores["shared_task"]["f1"]["value"] == 100
    model().save(tmp_path / "model")
    (tmp_path / "test.txt").write_text(glossed(rows).content, "utf-8")
    assert "Glosses, % of tokens" in run_command("evaluate", tmp_path / "model", tmp_path / "test.txt").stdout


def test_a_keyboard_holds_no_gloss_and_no_underlying_form():
    rows = [(text, forms.replace("q-", "ж-"), glosses) for text, forms, glosses in sentences(40, 0)]
    built = morphkey.build(gold=glossed(rows), segmenter="bpe")
    assert not built.has_labels and b"thing1" not in built.to_bytes() and "ж".encode() not in built.to_bytes()
    assert not model().with_keyboard(built.tables, built.vocabulary).has_labels


def test_labels_keep_nothing_that_few_private_sentences_have():
    others = [text.split()[0].lower() for text, _, _ in sentences(3, 5)]
    common = [(f"{other} ψψψψmi", f"{other} ψψψψ-mi", "other shared-LOC") for other in others]
    rare = [
        *[(f"ωωωωmi {IN_IT}", f"ωωωω-mi {NOUN}-mi", "secret-LOC hidden-LOC")] * 3,
        (f"ψψψψmi {IN_IT}", f"ξξξξ-mi {NOUN}-mi", "whisper-LOC hidden-LOC"),
    ]
    dictionary = Text("\\lx nanuq\n\\ge unspoken\n")

    def train(rows):
        private = glossed(rows)
        gold = [glossed(sentences(30, 0)), private]
        return morphkey.train_segmenter(gold=gold, private=[private, dictionary], method="bpe")

    trained = train(common + rare)
    stored = trained.to_bytes()
    assert trained.label("ψψψψmi")[0].glosses == ("shared", "LOC")
    assert [word for word in ("ωω", "ξξ", "secret", "hidden", "whisper", "unspoken") if word.encode() in stored] == []
    # With the words of each private sentence in another order, nothing changes, so no neighbour was learned.
    turned = [tuple(" ".join(line.split()[::-1]) for line in row) for row in common + rare]
    assert train(turned).labeller.record["context"].tobytes() == trained.labeller.record["context"].tobytes()

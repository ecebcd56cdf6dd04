"""The library as a researcher uses it: plain Python data in, and results that show in a notebook."""

import io
from collections import Counter

import pytest
from keyboards import example_files, example_model

import morphkey
from morphkey import InputError, Segmentation, convert, segment_text

GOLD = ["iglumi\tiglu>mi", "nunait\tnuna>it"]


@pytest.mark.parametrize(
    "gold",
    [
        [("iglumi", ["iglu", "mi"]), ("nunait", ("nuna", "it"))],
        {"iglumi": ["iglu", "mi"], "nunait": "nuna>it"},
        [Segmentation("iglumi", (4,)), Segmentation("nunait", (4,))],
        ["iglu>mi", "nuna>it"],
        zip(["iglumi", "nunait"], ["iglu>mi", "nuna>it"], strict=True),
    ],
)
def test_gold_may_be_pairs_a_mapping_or_lines(gold):
    assert convert(gold=gold) == GOLD


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (["Ama kisi.", "Tona suli."], ["Ama kisi.", "Tona suli."]),
        (["ama kisi"], ["ama kisi"]),
        (["ama", "kisi"], ["ama", "kisi"]),
        (["form", "forma", "formi"], ["form", "forma", "formi"]),
        (["word", "two words", "text"], ["word", "two words", "text"]),
        (["word,count", "ama,3"], ["ama\t3"]),
        ({"ama": 2, "kisi": 3, "total": 5, "#suli": 1}, ["ama\t2", "kisi\t3", "total\t5", "#suli\t1"]),
        ({"ama": 0.75, "kisi": 0.25}, ["ama\t3", "kisi\t1"]),
        ([("word", ["wor", "d"]), ("form", ["form"])], ["word\twor>d", "form\tform"]),
        ([["ama", "kisi"], ["tona", "suli", "ama"]], ["ama kisi", "tona suli ama"]),
        (io.StringIO("ama kisi\ntona suli\n"), ["ama kisi", "tona suli"]),
        (Counter(ama=3, kisi=1), ["ama\t3", "kisi\t1"]),
        ([("ama", 3), ("kisi", 1)], ["ama\t3", "kisi\t1"]),
        ({"ama": 2001, "kisi": 1900, "word": 1850}, ["ama\t2001", "kisi\t1900", "word\t1850"]),
        ([("iglumi", [["iglu", "mi"], ["ig", "lumi"]])], ["iglumi\tiglu>mi\tig>lumi"]),
    ],
)
def test_text_may_be_lines_tokens_or_counts(data, lines):
    assert convert(data) == lines


@pytest.mark.parametrize("names", [["storeis.txt"], ["my storeis.docx", "news.txt"], ["textz"], ["texts/storeis"]])
def test_a_mistyped_path_is_not_learned_as_a_line(names):
    with pytest.raises(InputError, match="no such"):
        convert(names)


@pytest.mark.parametrize("data", [7, [1, 2], b"ama", [("ama", None)]])
def test_other_data_is_refused_with_the_forms_that_will_do(data):
    with pytest.raises(InputError, match="Give paths, lines, pairs"):
        convert(data)


def test_a_keyboard_builds_from_plain_data():
    model = morphkey.build(
        {"kelemi": 3, "kosuta": 9, "kiwano": 5}, never=iter(["kiwano"]), affixes=["-mi"], segmenter="bpe"
    )
    assert model.vocabulary.counts == {"kelemi": 3, "kosuta": 9}


def test_lines_are_cut_one_for_one():
    lines = ["tonalatnga", "", "Tonalatnga, 3\n"]
    assert list(segment_text(example_model(), lines)) == ["tona>lat>nga", "", "Tona>lat>nga, 3\n"]
    assert next(segment_text(example_model(), lines, style="@@")) == "tona@@ lat@@ nga"


def test_scores_show_as_tables_in_a_notebook():
    shown = morphkey.evaluate_model(example_model(), example_files().test.content.splitlines()[:10])._repr_html_()
    assert shown.count("<table>") == 2
    assert "Keystrokes saved" in shown

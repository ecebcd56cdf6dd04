import json

import pytest
import toy_language
from commands import run_command

import morphkey
from morphkey import InputError, Segmentation, Text
from morphkey.evaluate.boundaries import Judged
from morphkey.report.comparison import write_comparison


def test_methods_are_ranked_on_the_same_held_out_words():
    twice = Text(toy_language.gold(80).content * 2)
    best, other = morphkey.compare(gold=twice, methods=["bpe", "crf"]).results
    assert (best.method, best.p_value, other.method) == ("crf", None, "bpe")
    assert other.p_value < 0.01
    assert (best.scores.words, best.scores.words_in_training) == (other.scores.words, 0) == (40, 0)


def test_test_words_that_were_trained_on_are_counted():
    comparison = morphkey.compare(gold=toy_language.gold(), test=toy_language.gold(), methods=["unigram"])
    assert comparison.summary() == "Scored on 60 words, of which 60 are in the training gold too."


def test_too_little_gold_to_split_is_explained():
    with pytest.raises(InputError, match="test="):
        morphkey.compare(gold=toy_language.gold(3))


def test_the_page_marks_errors_and_keeps_text_as_text(tmp_path):
    word = Judged(Segmentation("<b>kami", (3, 4)), ((3, 5),))
    write_comparison(tmp_path / "page.html", "", [["Method"], ["crf"]], {"crf": [[word]]})
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    right, wrong, missed = (f'<span class="cut {mark}</span>' for mark in ('right">·', 'wrong">×', 'missed">^'))
    assert f"&lt;b&gt;{right}k{wrong}a{missed}mi" in page
    assert "<b>" not in page


def test_the_command_prints_a_table_or_json(tmp_path):
    (gold := tmp_path / "gold.tsv").write_text(toy_language.gold().content, encoding="utf-8")
    command = ["compare", "--gold", str(gold), "--method", "bpe,crf", "-o", str(tmp_path / "page.html")]
    assert [line.split()[0] for line in run_command(*command).stdout.splitlines()[2:5]] == [
        "Method",
        "crf",
        "bpe",
    ]
    assert json.loads(run_command(*command, "--json").stdout)["crf"]["words"] == 15
    assert (tmp_path / "page.html").is_file()


def test_a_test_that_lies_in_the_folder_of_texts_stays_unseen(tmp_path):
    for name, text in {"a.txt": toy_language.text(), "gold.tsv": toy_language.gold()}.items():
        (tmp_path / name).write_text(text.content, encoding="utf-8")
    (test := tmp_path / "test.tsv").write_text("ximimi\txi>mi>mi\n", encoding="utf-8")
    for given in ({"files": tmp_path, "gold": tmp_path / "gold.tsv"}, {"files": tmp_path}):
        scores = morphkey.compare(**given, test=test, methods=["bpe"]).results[0].scores
        assert (scores.words, scores.words_in_training) == (1, 0)


def test_a_picked_column_need_not_be_in_the_test_too():
    gold = Text("word\tparts\n" + toy_language.gold().content)
    reading = morphkey.ReadOptions(morph_tiers=["parts"])
    comparison = morphkey.compare(gold=gold, test=toy_language.gold(20, 3), methods=["bpe"], reading=reading)
    assert comparison.results[0].scores.words == 20


def test_twelve_test_words_give_no_interval_and_no_p_value():
    comparison = morphkey.compare(gold=toy_language.gold(), test=toy_language.gold(12, 3), methods=["bpe", "crf"])
    assert [row[2:4] for row in comparison.table()[1:]] == [["-", "-"]] * 2
    assert "need at least 20" in comparison.summary()
    assert "|method:crf|test:given|seed:0|" in comparison.as_json()["crf"]["signature"]

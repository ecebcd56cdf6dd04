"""What users are told of their gold."""

from collections import Counter

import pytest
import toy_language

import morphkey
from morphkey import InputError, Text
from morphkey.segment.data import training_data
from morphkey.segment.gold import usable_analyses
from morphkey.segment.protocol import TrainingData
from morphkey.segment.registry import choose_method, warn_of_unused_settings
from morphkey.workflows.prepare import as_recipe
from morphkey.workflows.prepare import read as read_recipe
from morphkey.workflows.train_segmenter import train_segmenter


def read(gold):
    material = read_recipe(as_recipe(None, gold=Text(gold, "gold.tsv")))
    return training_data(material.corpus, material.orthography)


def test_conflicts_are_reported_with_both_lines_and_kept(caplog):
    data = read("iglumi\tiglu>mi\nnunami\tnuna>mi\tnu>na>mi\nIglumi\tIg>lumi\nnunami\tnuna>mi\n")
    choose_method("bpe", data)
    assert caplog.messages == [
        "gold.tsv, line 3: A word is ig>lumi here, but iglu>mi in line 1. Both are kept as alternatives."
    ]
    assert [word.cuts for word in usable_analyses(data) if word.word == "iglumi"] == [(4,), (2,)]


def test_a_rare_analysis_is_not_learned_from():
    data = TrainingData(Counter(), {"iglumi": Counter({(2,): 1, (4,): 5})})
    assert [word.cuts for word in usable_analyses(data)] == [(4,)]


def test_gold_without_cuts_is_explained_and_counts_as_text(caplog):
    data = read("iglumi\tiglumi\nnunami\tnunami\n")
    assert (choose_method("auto", data), data.gold, list(data.words)) == ("adaptor", {}, ["iglumi", "nunami"])
    assert "gold.tsv: No word of the gold is cut" in caplog.text
    with pytest.raises(InputError, match="cut into morphs"):
        morphkey.train_segmenter(gold=Text("iglumi\tiglumi\nnunami\tnunami\n"), method="crf")


@pytest.mark.parametrize(
    ("cut_words", "text_words", "method", "told"),
    [
        (0, 100, "adaptor", ""),
        (9, 100, "adaptor", "too few"),
        (10, 100, "crf", "wrong cuts"),
        (24, 1000, "adaptor", "too few"),
        (25, 1000, "crf", "wrong cuts"),
        (100, 1000, "crf", ""),
    ],
)
def test_auto_goes_by_how_much_gold_and_text_there_is(cut_words, text_words, method, told, caplog):
    words = [word for word in toy_language.analyses(200, 1) if word.cuts][:cut_words]
    data = TrainingData(Counter(map(str, range(text_words))), {word.word: Counter([word.cuts]) for word in words})
    assert choose_method("auto", data) == method
    assert told in caplog.text
    assert bool(told) == ("morphkey review" in caplog.text)


def test_a_setting_for_another_method_is_pointed_out(caplog):
    warn_of_unused_settings(["crf", "bpe"], {"sweeps": 5, "vocabulary_size": 100, "preset": None})
    assert caplog.messages == ["The setting “sweeps” had no effect: it is for adaptor, not crf, bpe."]


def test_python_callers_hear_of_an_unused_setting_too(caplog):
    train_segmenter(Text("kelemi osuta"), method="bpe", sweeps=5)
    assert caplog.messages == ["The setting “sweeps” had no effect: it is for adaptor, not bpe."]


@pytest.mark.parametrize("setting", [{"sweeps": 0}, {"ensemble": -1}, {"vocabulary_size": 10**7}, {"chains": 10**9}])
def test_a_setting_out_of_range_is_refused_by_name(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        train_segmenter(Text("kelemi osuta"), **setting)

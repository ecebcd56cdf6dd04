"""What every method promises."""

import random
import sys
from collections import Counter

import morfessor
import pytest
import toy_language

import morphkey
from morphkey import InputError, Text
from morphkey.base.progress import silent
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.registry import find_method

METHODS = ["crf", "nms", "ncrf", "morfessor", "bpe", "unigram", "wordpiece"]
ODD_WORDS = ["a", "xi", "ᐃᒡᓗ", "😀😀", "ﬁｘ½", "▁a▁", "##pa##", "<unk>", "[UNK]", "e\u0301ta", "xipatolar" * 34]


def train(method, data=None, **settings):
    return find_method(method).train(data or toy_language.data(), SegmenterSettings(method, **settings), silent)


@pytest.fixture(autouse=True)
def short_training(monkeypatch):
    monkeypatch.setattr("morphkey.segment.neural.ensemble._MOST_EPOCHS", 2)
    monkeypatch.setattr("morphkey.segment.neural.ensemble._EPOCH_BATCHES", 4)


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_gives_one_file_and_it_answers_as_the_model_did(method, tmp_path):
    words = ODD_WORDS + [word.word for word in toy_language.analyses(20, 3)]
    for name in "ab":
        model = morphkey.train_segmenter(toy_language.text(), gold=toy_language.gold(), method=method, seed=5)
        model.save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    found = model.segmenter.segment(words)
    assert morphkey.load(tmp_path / "a").segmenter.segment(words) == found
    assert model.segmenter.segment([]) == []
    for word, analysis in zip(words, found, strict=True):
        assert analysis.word == "".join(analysis.morphs) == word
        assert all(analysis.morphs)
        assert model.segmenter.segment([word])[0].cuts == analysis.cuts


@pytest.mark.parametrize("method", METHODS)
def test_one_word_is_enough_to_train_on(method):
    segmenter = train(method, TrainingData(Counter(ab=1), {"ab": Counter([(1,)])}))
    assert ["".join(found.morphs) for found in segmenter.segment(["ab", "abc"])] == ["ab", "abc"]


@pytest.mark.parametrize("method", ["crf", "nms", "ncrf"])
def test_supervised_methods_learn_to_cut_words_with_new_stems(method, monkeypatch):
    monkeypatch.setattr("morphkey.segment.neural.ensemble._EPOCH_BATCHES", 40)
    assert toy_language.accuracy(train(method, toy_language.data(150), ensemble=1)) > 0.9


@pytest.mark.parametrize("method", ["crf", "nms", "ncrf"])
def test_supervised_methods_ask_for_gold(method):
    with pytest.raises(InputError, match="gold="):
        train(method, TrainingData(Counter(ab=1)))


@pytest.mark.parametrize("method", ["bpe", "unigram", "wordpiece"])
def test_a_larger_vocabulary_cuts_less(method):
    words = list(toy_language.data().words)
    few, many = (sum(len(found.cuts) for found in train(method, vocabulary_size=n).segment(words)) for n in (1, 300))
    assert few == sum(len(word) - 1 for word in words)
    assert many < few / 2


@pytest.mark.parametrize("method", ["bpe", "unigram", "wordpiece"])
def test_the_commonest_word_stays_whole_in_a_small_vocabulary(method):
    words = Counter({analysis.word: 3 for analysis in toy_language.analyses(400, 2)}) + Counter(ri=500)
    assert train(method, TrainingData(words)).segment(["ri"])[0].morphs == ("ri",)


@pytest.mark.parametrize("method", ["bpe", "unigram", "wordpiece"])
def test_huge_counts_do_not_stall_subwords(method):
    segmenter = train(method, TrainingData(Counter(tapa=10**12, tako=1, pako=1)), vocabulary_size=20)
    assert "".join(segmenter.segment(["tapa"])[0].morphs) == "tapa"


def test_morfessor_trains_as_its_library_does_and_leaves_the_global_generator_alone():
    data = toy_language.data()
    state = random.getstate()
    segmenter = train("morfessor", data, seed=3)
    assert random.getstate() == state
    reference = morfessor.BaselineModel()
    reference.load_data([(1, word) for word in data.words])
    random.seed(3)
    reference.train_batch()
    words = [word.word for word in toy_language.analyses(40, 3)]
    assert [list(found.morphs) for found in segmenter.segment(words)] == [
        reference.viterbi_segment(w)[0] for w in words
    ]


def test_without_pytorch_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "morphkey.segment.neural.ncrf", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r'-m pip install "torch>='):
        find_method("ncrf")


def test_unknown_names_list_the_known_ones():
    with pytest.raises(InputError, match="wordpiece"):
        morphkey.train_segmenter(Text("a b"), method="bert")
    with pytest.raises(InputError, match="paper-ckt"):
        train("nms", preset="huge")

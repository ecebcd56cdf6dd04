import numpy as np
import pytest

import morphkey
from morphkey import Text
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.keystrokes import FEWEST_WORDS
from morphkey.keyboard.lm.fitting.holdout import Split
from morphkey.keyboard.lm.fitting.tokens import number_words
from morphkey.text.orthography import Orthography


def texts(*sizes):
    """Each has stems of its own, as if on another topic."""
    return [Text(morphkey.demo_files(size, seed=seed).text.content, f"{seed}.txt") for seed, size in enumerate(sizes)]


def split(files, seed=0):
    return Split(number_words(read_corpus(files), Orthography(), ())[0], np.random.default_rng(seed))


@pytest.mark.parametrize("sizes", [(300, 300), (600, 100), (50,) * 12])
def test_no_training_part_has_any_of_the_tests_files(sizes):
    found = split(texts(*sizes))
    training = found.training_part(1)
    assert found.tests_sources
    assert not set(found.test.source) & set(training.source)
    assert 2 * len(training.token) >= len(found.fold(99, 0.1)[0].token) + len(found.test.token)
    assert len(found.fold(99, 0.1)[0].token) >= len(training.token)


def test_a_scrap_or_a_second_copy_is_no_source():
    [text] = texts(600)
    assert not split(texts(600, 5)).tests_sources
    assert not split([text, Text(text.content, "copy.txt")]).tests_sources


@pytest.mark.parametrize("line_end", [".\n", " "])
def test_a_thousand_words_always_give_a_test(line_end):
    text = Text(texts(345)[0].content.replace(".\n", line_end))
    assert 1000 <= len(text.content.split()) < 1100
    assert all(len(" ".join(split(text, seed).test.sentences()).split()) >= FEWEST_WORDS for seed in range(10))


def test_files_on_other_topics_give_a_lower_estimate_than_the_same_text_in_one_file():
    common = morphkey.demo_files(270, seed=9).text.content.splitlines(keepends=True)
    files = [Text("".join(common[at::3]) + own.content, own.name) for at, own in enumerate(texts(40, 40, 40))]
    apart, joined = (
        morphkey.build(given, segmenter="bpe") for given in (files, Text("".join(each.content for each in files)))
    )
    assert (apart.estimate["kind"], joined.estimate["kind"]) == ("sources", "same text")
    assert apart.estimate["saved_percent"] < joined.estimate["saved_percent"]
    assert not any(each["word"] in apart.vocabulary.counts for each in apart.estimate["new_words"])


def test_repeating_a_few_sentences_earns_no_estimate():
    assert morphkey.build(Text(texts(10)[0].content * 50), segmenter="bpe").estimate is None

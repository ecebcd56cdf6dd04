import pytest
from keyboards import build_from, example_files, example_model

import morphkey
from morphkey import Suggestion, Text
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.evaluate.keystrokes import plain_sentences
from morphkey.evaluate.typist import saved_percent, type_sentences
from morphkey.evaluate.wordlist import WordList
from morphkey.text.orthography import Orthography


class Scripted:
    def __init__(self, answers):
        self.answers = answers

    def suggest(self, context):
        return [Suggestion(insert, delete, "", "word", True) for insert, delete in self.answers.get(context, ())]


def test_the_typist_taps_what_gets_furthest():
    answers = {"k": [("el", 0), ("ele", 0), ("ilo ", 0)], "kele": [("m", 0)], "kelemi o": [("osuta ", 1)]}
    [typed] = type_sentences(Scripted(answers), [Passage("kelemi osuta", "", 1, ((4,),))])
    assert typed.marked() == "k[ele]mi o[suta ]"
    assert (typed.keystrokes, typed.characters, typed.shown, typed.useful) == (7, 13, 5, 3)
    assert typed.word_part_taps == [4]
    assert saved_percent([typed]) == pytest.approx(100 * 6 / 13)


def test_a_typist_who_overlooks_everything_saves_nothing():
    assert saved_percent(type_sentences(WordList({"kelemi": 1}), [Passage("kelemi", "", 1)], overlook=1)) == 0


def test_the_word_list_offers_its_three_commonest():
    words = WordList({"ka": 1, "kelemi": 5, "kilo": 2, "kosuta": 3, "temi": 9})
    assert [each.insert for each in words.suggest("temi k")] == ["elemi ", "osuta ", "ilo "]


def test_a_test_is_typed_as_plain_words_with_its_cuts():
    passage = Passage("Ke\u0301lemi, “Osuta”! Temi 3.", "", 1, ((3, 13),))
    sentences = plain_sentences(Corpus([passage]), Orthography())
    assert [(each.text, each.analyses) for each in sentences] == [("kélemi osuta", ((2, 10),)), ("temi", ((),))]


def test_savings_are_split_by_seen_and_unseen_words():
    scores = morphkey.evaluate_model(build_from("kelemi osuta"), Text("kelemi zuz.")).keystrokes
    assert scores.unseen_percent == 50
    assert scores.word_list.on_seen_words == pytest.approx(100 * 6 / 7)
    assert scores.word_list.on_unseen_words == 0
    assert scores.word_list.clicks_per_character == pytest.approx(5 / 11)


def test_learning_helps_on_a_new_topic():
    test = Text(morphkey.demo_files(sentences=60, seed=1).text.content)
    saved = [morphkey.evaluate_model(example_model(), test, learn=learn).as_json() for learn in (False, True)]
    assert saved[1]["saved_percent"] > saved[0]["saved_percent"] + 3
    assert "boundaries" not in saved[0]


def test_a_segmenter_alone_gets_boundary_scores():
    segmenter = morphkey.train_segmenter(gold=example_files().gold)
    assert list(morphkey.evaluate_model(segmenter, example_files().test).as_json()) == ["boundaries"]

import json

import pytest
import toy_language

import morphkey
from morphkey import InputError, Segmentation, Text
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.boundaries import Judged, score_boundaries, score_judged
from morphkey.evaluate.shared_task import score_morphs


def judged(found, *accepted, in_training=False):
    first, *rest = (Segmentation.from_morphs(analysis.split(">")) for analysis in (found, *accepted))
    return Judged(first, tuple(analysis.cuts for analysis in rest), in_training)


def test_every_score_on_a_worked_example():
    scores = score_judged(
        [
            [judged("ab>cd>ef", "ab>cdef"), judged("a", "a")],
            [judged("abcd", "a>b>cd"), judged("ab>c", "ab>c", in_training=True)],
        ]
    )
    assert (*scores.pooled[:2], scores.pooled.f1.value) == pytest.approx((200 / 3, 50, 400 / 7))
    assert scores.averaged[:2] == pytest.approx((250 / 3, 200 / 3))
    assert scores.morphs[:2] == pytest.approx((400 / 7, 50))
    assert (scores.word_accuracy.value, scores.words, scores.words_in_training) == (50, 4, 1)
    assert scores.pooled_on_new_words.f1.value == pytest.approx(40)


def test_the_closest_alternative_counts():
    scores = score_judged([[judged("a>b>cd", "abc>d", "a>b>cd")]])
    assert scores.pooled.f1 == scores.word_accuracy == (100, None, None)


def test_the_edges_of_words_earn_nothing():
    assert score_judged([[judged("abcd", "ab>cd"), judged("ef", "ef")]]).pooled.f1.value == 0


def test_a_model_is_scored_on_words_as_written_and_its_training_words_are_counted():
    known = next(word for word in toy_language.analyses(60, 1) if word.cuts)
    gold = Text(f"{known.word.upper()}, xitotolar!\t{'>'.join(known.morphs).upper()}, xi>toto>lar!\n")
    scores = json.loads(json.dumps(score_boundaries(toy_language.model(), read_corpus(gold=gold)).as_json()))
    assert (scores["words"], scores["words_in_training"], scores["pooled"]["f1"]["value"]) == (2, 1, 100)


def test_plain_text_cannot_be_scored():
    with pytest.raises(InputError, match="no words cut"):
        score_boundaries(toy_language.model(), read_corpus(toy_language.text()))


def test_no_cuts_have_no_precision():
    scores = score_judged([[judged("abcd", "ab>cd")]])
    assert scores.pooled[:2] == scores.averaged[:2] == (None, 0)
    assert "at least 20" in scores.notes()[0]


def test_the_shared_task_counts_morphs_in_order_and_as_written():
    lines = [("citi es", "city s"), ("a b c d", "b a c"), ("Re do .", "re do .")]
    scores = score_morphs((found.split(), gold.split()) for found, gold in lines)
    assert (*scores[:2], scores.f1.value, scores.distance) == pytest.approx((400 / 9, 50, 800 / 17, (2 + 4 + 1) / 3))


def test_canonical_gold_is_scored_both_ways_and_nobody_is_told_to_mend_it(caplog):
    words = [word.morphs for word in toy_language.analyses(60, 1) if len(word.morphs) == 3][:4]
    gold = Text("".join(f"{''.join(morphs)}\t{' @@'.join(morphs)}h\t100\n" for morphs in words), "dev.tsv")
    scores = morphkey.evaluate_model(toy_language.model(), gold).boundaries
    assert (scores.morphs.f1.value, scores.shared_task.f1.value) == pytest.approx((100, 200 / 3))
    assert scores.signature.startswith("boundaries|gold:aligned|method:crf|morphkey:")
    assert "aligned them" in scores.notes()[-1]
    assert caplog.text == ""

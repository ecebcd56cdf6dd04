import math
import random
from collections import Counter

import numpy as np
import pytest
import toy_language

import morphkey
from morphkey import Text
from morphkey.keyboard.inflections import inflections
from morphkey.segment.adaptor import learning
from morphkey.segment.adaptor import segmenter as adaptor
from morphkey.segment.adaptor.tags import CERTAIN, Marginals
from morphkey.segment.adaptor.vetting import THRESHOLD, Vetter, vetted_threshold
from morphkey.segment.protocol import SegmenterSettings, TrainingData

PLANTED = toy_language.analyses(200, 2)
# These look like two affixes, but are among the commonest words of the text.
PARTICLES = {"ximi": 900, "xigé": 700}
COUNTS = Counter({analysis.word: 1 + number % 5 for number, analysis in enumerate(PLANTED)} | PARTICLES)


def train(gold=(), **settings):
    data = TrainingData(COUNTS, {word: Counter([cuts]) for word, cuts in gold})
    return adaptor.train(data, SegmenterSettings("adaptor", chains=6, **settings), lambda *_: None)


def test_with_the_same_votes_common_short_words_stay_whole_and_most_other_cuts_are_made():
    cuts = {analysis.word: analysis.cuts for analysis in PLANTED} | dict.fromkeys(PARTICLES, (2,))
    words, frequencies = list(COUNTS), np.array(list(COUNTS.values()))
    votes = np.array([160 * (at in cuts[word]) for word in words for at in range(len(word))], dtype=np.uint8)
    vetted = Vetter(words, frequencies, votes, 0.42, False).vetted(words, frequencies, Marginals(votes, votes * 0))
    found = {each.word: each.cuts for each in vetted.segmentations(words, THRESHOLD)}
    assert [found[word] for word in PARTICLES] == [(), ()]
    assert all(set(found[word]) <= set(cuts[word]) for word in words)
    assert sum(map(len, found.values())) > 0.6 * sum(map(len, cuts.values()))


def test_the_gold_and_a_chosen_grammar_are_not_overruled():
    [found] = train([("ximi", (1,))]).segment(["ximi"])
    assert (found.morphs, found.confidence) == (("x", "imi"), (1,))
    assert train(grammar="simple").record["vetted"] is None


def test_the_features_are_those_of_a_slow_count():
    chance = random.Random(0)
    words = list(dict.fromkeys("".join(chance.choices("abж😀", k=chance.randint(1, 6))) for _ in range(80)))
    votes = {word: [CERTAIN, *(chance.randrange(256) for _ in word[1:]), CERTAIN] for word in words}
    uses = {word: chance.randint(1, 50) for word in words[:50]}

    def arrays(some):
        cuts = np.array([vote for word in some for vote in votes[word][:-1]], dtype=np.uint8)
        return some, np.array([uses.get(word, 0) for word in some]), cuts

    places, features = Vetter(*arrays(list(uses)), 0.5, False).features(*arrays(words))
    letters = [(word, cut) for word in words for cut in range(len(word))]
    assert [letters[place] for place in places] == [
        (word, cut) for word, cut in letters if cut and votes[word][cut] > 0.38 * CERTAIN
    ]
    for row, (word, cut) in enumerate(letters[place] for place in places):
        heads = [other for other in uses if other.startswith(word[:cut])]
        tails, shorter = ([other for other in uses if other.endswith(word[at:])] for at in (cut, cut + 1))
        own, is_new = uses.get(word, 1), word not in uses
        expected = {
            "votes after this head": np.mean([votes[each][cut] for each in (word, *heads)]) / CERTAIN - 0.5,
            "votes before this tail": np.mean([votes[each][cut - len(word) - 1] for each in (word, *tails)]) / CERTAIN
            - 0.5,
            "tail hangs together": math.log((len(tails) + is_new) / (len(shorter) + is_new)) * (cut + 1 < len(word)),
            "share of the uses of head or tail": own
            / max(own, min(sum(map(uses.get, each)) for each in (heads, tails))),
        }
        assert {name: features[name][row] for name in expected} == pytest.approx(expected)


def test_a_long_list_without_counts_keeps_its_number_of_cuts():
    vetted, was_made = np.arange(200), np.arange(200) % 4 == 0
    assert np.count_nonzero(vetted > CERTAIN * vetted_threshold(vetted, was_made, np.ones(5000))) == 50
    assert vetted_threshold(vetted, was_made, np.full(5000, 3)) == THRESHOLD
    assert vetted_threshold(vetted, was_made, np.ones(500)) == THRESHOLD


def test_a_keyboard_is_the_same_without_vetting(monkeypatch):
    def build():
        return morphkey.build(toy_language.text(), chains=2, sweeps=5, size=0.05).to_record()

    vetted = build()
    monkeypatch.setattr(learning, "_GUIDING_WORDS", 0)
    plain = build()
    assert vetted.pop("segmenter")["record"]["vetted"] and not plain.pop("segmenter")["record"]["vetted"]
    np.testing.assert_equal(vetted, plain)


def test_a_forbidden_name_is_found_also_between_cuts_that_vetting_gives_up():
    segmenter, orthography = train(), toy_language.model().orthography
    word = next(analysis for analysis in PLANTED if analysis.morphs[0] == "xi" and len(analysis.cuts) == 2)
    segmenter.record["vetted"]["cuts"][:] = 0
    holders = {word.morphs[1]: (word.word,)}
    assert inflections(holders, COUNTS, orthography, segmenter) == holders


def test_what_is_stored_of_the_vetting_follows_from_the_words_that_may_be_stored():
    secret = Text("ωωωωmi ximi\n" + "".join(f"{each.word} ximi\n" for each in PLANTED[:3]))
    segmenter = morphkey.train_segmenter(toy_language.text(), private=secret, chains=2, sweeps=5).segmenter
    record, counts = segmenter.record, segmenter.frequencies()
    assert "ximi" in counts and "ωωωωmi" not in counts
    votes, seeded = Marginals(record["cuts"], record["roles"]), bool(record["seeds"])
    again = learning._vet(list(counts), record["frequencies"], votes, record["threshold"], [], seeded)
    np.testing.assert_equal(record["vetted"], again)

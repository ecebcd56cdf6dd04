import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import toy_language

import morphkey
from morphkey import InputError, Text
from morphkey.corpus.corpus import Affix
from morphkey.segment.adaptor import segmenter as adaptor
from morphkey.segment.adaptor.learning import _threshold
from morphkey.segment.adaptor.pooling import pool_cuts
from morphkey.segment.adaptor.tags import CERTAIN, Marginals
from morphkey.segment.protocol import SegmenterSettings, TrainingData

PLANTED = toy_language.analyses(300, 2)
WORDS = [analysis.word for analysis in PLANTED]
SEEDS = [Affix("xi", "prefix"), Affix("qu'", "prefix"), *(Affix(form, "suffix") for form in ("lar", "ӈыт", "mi", "gé"))]


def train(words=WORDS, gold=None, affixes=(), progress=lambda *_: None, **settings):
    data = TrainingData(Counter(words), gold or {}, list(affixes))
    return adaptor.train(data, SegmenterSettings("adaptor", **{"chains": 6} | settings), progress)


def agreement(segmenter, analyses):
    found = segmenter.segment([analysis.word for analysis in analyses])
    pairs = [(set(guess.cuts), set(right.cuts)) for guess, right in zip(found, analyses, strict=True)]
    return (
        2 * sum(len(guess & right) for guess, right in pairs) / sum(len(guess) + len(right) for guess, right in pairs)
    )


@pytest.mark.parametrize("settings", [{}, {"cascaded": True}, {"affixes": SEEDS}])
def test_a_planted_morphology_is_recovered_also_in_words_with_new_stems(settings):
    segmenter = train(**settings)
    assert agreement(segmenter, PLANTED) > 0.9
    assert agreement(segmenter, toy_language.analyses(60, 3)) > 0.8


def test_results_have_roles_and_confidences():
    word = next(analysis for analysis in PLANTED if analysis.morphs[0] == "xi" and len(analysis.cuts) == 3)
    segmenter = train(affixes=SEEDS)
    [found], [probabilities] = segmenter.segment([word.word]), segmenter.cut_probabilities([word.word])
    assert (found.cuts, found.roles) == (word.cuts, ("prefix", "stem", "suffix", "suffix"))
    assert len(probabilities) == len(word.word) - 1
    [voted] = segmenter.unvetted().segment([word.word])
    assert voted.confidence == pytest.approx([probabilities[cut - 1] for cut in found.cuts], abs=0.006)
    assert all("stem" in found.roles for found in train(["ab", "abc", "cab", "b"]).segment(["ab", "bc", "cabc", "b"]))


def test_a_seed_matches_when_its_last_letter_has_changed():
    words = ["umiarmi", "iglumi", "nunami", "iglu", "nuna", "tuktu", "tuktumi"]
    seeds = [Affix(form, "stem") for form in ("umiaq", "iglu", "nuna", "qajaq")] + [Affix("mi", "suffix")]
    found = train(words, affixes=seeds).segment(["umiarmi", "qajarmi"])
    assert [analysis.morphs for analysis in found] == [("umiar", "mi"), ("qajar", "mi")]


def test_gold_is_kept_even_where_the_grammar_cannot_follow_it(caplog):
    gold = {WORDS[0]: Counter({(1, 2, 3): 2, (1,): 1}), WORDS[1]: Counter([(3,)])}
    assert [found.cuts for found in train(gold=gold, grammar="simple").segment(WORDS[:2])] == [(1, 2, 3), (3,)]
    assert "cannot cut 1 of the gold words" in caplog.text


def test_gold_teaches_how_to_cut_other_words():
    # Left alone, the grammar finds the suffix "lar". This gold divides it.
    def divided(analysis):
        return tuple(sorted({*analysis.cuts, analysis.word.index("lar") + 1}))

    holders = [analysis for analysis in PLANTED if "lar" in analysis.morphs]
    segmenter = train(gold={analysis.word: Counter([divided(analysis)]) for analysis in holders[::2]})
    found = segmenter.segment([analysis.word for analysis in holders[1::2]])
    assert sum("ar" in analysis.morphs for analysis in found) > 0.8 * len(found)


def test_a_seed_gives_one_file_on_any_number_of_cores_and_for_any_order_of_the_words(tmp_path, monkeypatch):
    for name, cores, words, seed in [("a", 1, WORDS, 4), ("b", 5, WORDS[::-1], 4), ("c", 1, WORDS, 5)]:
        monkeypatch.setattr("morphkey.segment.adaptor.ensemble.usable_cores", lambda _, cores=cores: cores)
        model = morphkey.train_segmenter(Text("\n".join(words)), seed=seed, chains=5, sweeps=4)
        model.save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() != (tmp_path / "c").read_bytes()
    asked = [*WORDS[:5], "xinewlar", "ᐃᒡᓗ", "xipatolar" * 34]
    found = morphkey.load(tmp_path / "c").segment_words(asked)
    assert model.method == "adaptor"
    assert found == model.segment_words(asked) == [model.segment(word) for word in asked]
    assert ["".join(analysis.morphs) for analysis in found] == asked
    assert model.segmenter.segment([]) == []


def test_known_words_are_cut_without_numba(tmp_path):
    morphkey.train_segmenter(Text("walk walked talked")).save(tmp_path / "model")
    code = "import morphkey, sys; morphkey.load(sys.argv[1]).segment('walked'); assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, tmp_path / "model"], check=True)


def test_words_outside_the_limits_are_not_sampled_but_are_still_cut(monkeypatch):
    monkeypatch.setattr("morphkey.segment.adaptor.learning.MOST_WORDS", 100)
    segmenter = train([*WORDS, *WORDS[-20:], "xi" * 150], min_letters=7, max_letters=30)
    sampled = list(segmenter.frequencies())[: segmenter.to_record()["sampled"]]
    assert len(sampled) == 100
    assert {word for word in WORDS[-20:] if len(word) >= 7} <= set(sampled)
    assert all(7 <= len(word) <= 30 for word in sampled)
    assert len(segmenter.frequencies()) == len(WORDS) + 1
    assert agreement(segmenter, PLANTED) > 0.7
    with pytest.raises(InputError, match="no words of 40 to 60 letters"):
        train(min_letters=40)


def test_one_word_is_enough():
    assert [found.morphs for found in train(["a"]).segment(["a", "b"])] == [("a",), ("b",)]


def test_words_that_a_grammar_cannot_derive_stay_whole_and_are_reported(tmp_path, caplog):
    (tmp_path / "grammar").write_text("1 1 Word --> Stem Suffix\nStem --> Char Char\nSuffix --> s\n", encoding="utf-8")
    segmenter = train(["abs", "bas", "abba"], affixes=SEEDS, grammar=str(tmp_path / "grammar"))
    assert [found.cuts for found in segmenter.segment(["abs", "abba", "bbs", "bbbbs"])] == [(2,), (), (2,), ()]
    assert "cannot derive 1 of the words" in caplog.text
    assert "has no prefix" in caplog.text
    with pytest.raises(InputError, match="derives none"):
        train(["abba"], grammar=str(tmp_path / "grammar"))


def test_progress_shows_the_log_probability():
    reports = []
    train(progress=lambda *report: reports.append(report), sweeps=3)
    done, total, detail = [report[1:] for report in reports if report[0] == "Learning morphs"][-1]
    assert (done, total) == (18, 18)
    assert detail.startswith("log-probability -")


def test_an_interruption_stops_the_chains():
    def interrupt(step, done=0, *_):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(progress=interrupt, sweeps=10**9)


@pytest.mark.parametrize(("probability", "threshold"), [(0.9, 0.42), (0.36, 0.36), (0.1, 0.3)])
def test_the_threshold_falls_within_bounds_when_morphs_would_be_too_long(probability, threshold):
    cuts = (CERTAIN * np.tile([1, 0, 0, probability, 0, 0], 50)).round().astype(np.uint8)
    assert _threshold(Marginals(cuts, cuts * 0), 0.42) == pytest.approx(threshold, abs=0.005)


def test_pooling_matches_averaging_over_places_with_the_same_letters_around_them():
    words = [*WORDS[:40], "a", "𐐀a"]
    places = [(f"^^{word}$", 2 + offset) for word in words for offset in range(len(word))]
    cuts = np.random.default_rng(0).integers(CERTAIN + 1, size=len(places), dtype=np.uint8)
    expected = 0.6 * cuts
    for reach in (1, 2):
        around = np.array([text[at - reach : at + reach] for text, at in places])
        expected += [0.2 * cuts[around == letters].mean() for letters in around]
    assert pool_cuts(Marginals(cuts, cuts * 0), words).cuts == pytest.approx(expected, abs=0.51)

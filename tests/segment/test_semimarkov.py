from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
import toy_language
from crf_reference import Features

from morphkey.base.progress import silent
from morphkey.corpus.corpus import Affix
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.semimarkov.encoding import encode, find_vowels
from morphkey.segment.semimarkov.evidence import IS_WORD, OCCURRENCES, PREFIX, ROLES, STEM, SUFFIX, gather_evidence
from morphkey.segment.semimarkov.features import build_lattice
from morphkey.segment.semimarkov.inference import WEIGHT_UNIT, infer, pack_weights, with_sums
from morphkey.segment.semimarkov.learning import train
from morphkey.text.segmentation import Segmentation

KINDS = {(PREFIX, PREFIX): 0, (PREFIX, STEM): 1, (STEM, SUFFIX): 2, (SUFFIX, SUFFIX): 3}


def analyses(first, last):
    for count in range(last - first):
        for cuts in combinations(range(first + 1, last), count):
            for stem in range(count + 1):
                yield cuts, [PREFIX] * stem + [STEM] + [SUFFIX] * (count - stem)


def test_probabilities_agree_with_listing_every_analysis():
    words, rows = ["abcab", "a", "bc", "cabbaca"], 2**17
    weights = np.random.default_rng(0).integers(-200, 200, (rows, 4), dtype=np.int16)
    weights[0] = 0
    given = encode(words, "a"), gather_evidence(words, [("ab", STEM)], []), rows
    lattice, packed = build_lattice(*given), pack_weights(weights)
    marginals = infer(build_lattice(*given, packed))
    assert (infer(with_sums(lattice, packed)).cuts == marginals.cuts).all()
    morph_scores, cut_scores = (
        weights[features].sum(axis=1) * WEIGHT_UNIT for features in (lattice.morph_features, lattice.cut_features)
    )
    spans = {span: number for number, span in enumerate(zip(lattice.spans.starts, lattice.spans.ends, strict=True))}
    expected_morphs, expected_cuts = np.zeros_like(marginals.morphs), np.zeros_like(marginals.cuts)
    for first, last in zip(lattice.firsts, lattice.lasts, strict=True):
        listed = []
        for cuts, roles in analyses(first, last):
            morphs = ([spans[span] for span in pairwise((first, *cuts, last))], roles)
            joins = (np.array(cuts, dtype=int), np.array([KINDS[pair] for pair in pairwise(roles)], dtype=int))
            listed.append((np.exp(morph_scores[morphs].sum() + cut_scores[joins].sum()), morphs, joins))
        total = sum(weight for weight, _, _ in listed)
        for weight, morphs, joins in listed:
            expected_morphs[morphs] += weight / total
            expected_cuts[joins] += weight / total
    assert marginals.morphs == pytest.approx(expected_morphs, abs=0.005)
    assert marginals.cuts == pytest.approx(expected_cuts, abs=0.005)


def test_features_agree_with_working_them_out_from_strings():
    corpus = [*(analysis.word for analysis in toy_language.analyses(150, 2)), "xi", "mi", "larmi"]
    gold = [("xi", PREFIX), ("lar", SUFFIX), ("lar", STEM), *[("mi", SUFFIX)] * 9, (corpus[0], STEM)]
    seeds, guesses = [("xi", PREFIX), ("gé", SUFFIX), ("gé", STEM)], {"lar": (3, 90), "xi": (0, 700), "mi": (12, 1)}
    evidence = gather_evidence(corpus, gold, [Affix(form, ROLES[role]) for form, role in seeds])
    uses = np.zeros((len(evidence.table), 2))
    uses[evidence.rows(list(guesses))] = np.array(list(guesses.values())) / 4
    words = [*corpus[:6], max(corpus, key=len), "a", "xiж𐐀larmigé"]
    lattice = build_lattice(encode(words, "aou"), evidence.with_guesses(uses), 2**18)
    reference = Features(corpus, gold, seeds, guesses, "aou", 18)
    spans = list(zip(lattice.spans.starts, lattice.spans.ends, strict=True))
    for word, first in zip(words, lattice.firsts.tolist(), strict=True):
        for start, end in combinations(range(len(word) + 1), 2):
            found = lattice.morph_features[spans.index((first + start, first + end))]
            assert sorted(found[found > 0]) == reference.of_morph(word, start, end)
        for cut in range(1, len(word)):
            found = lattice.cut_features[first + cut]
            assert sorted(found[found > 0]) == reference.of_cut(word, cut)


def test_evidence_counts_the_strings_that_recur():
    words = ["tata", "tak", "ta"]
    evidence = gather_evidence(words, [("ta", STEM), ("ta", STEM), ("k", SUFFIX)], [])
    ta, k, tak = evidence.table[evidence.rows(["ta", "k", "tak"])]
    assert (ta[OCCURRENCES], ta[IS_WORD], ta[STEM], ta[SUFFIX]) == (4, 1, 2, 0)
    assert (k[OCCURRENCES], k[IS_WORD], k[SUFFIX], tak[IS_WORD]) == (0, 0, 1, 1)


def test_vowels_are_found_in_any_alphabet():
    assert set(find_vowels(["мама", "поток", "комар", "рама", "тара"])) == set("ао")


def test_long_words_neither_overflow_nor_lose_their_cuts():
    (probabilities,) = toy_language.model().segmenter.cut_probabilities(["xipato" + "larmi" * 2000])
    assert ((probabilities >= 0) & (probabilities <= 1)).all()
    assert probabilities[1] > 0.5


def test_many_words_come_back_in_order():
    segmenter, words = toy_language.model().segmenter, [word.word for word in toy_language.analyses(1500, 4)]
    assert segmenter.segment(words)[::97] == segmenter.segment(words[::97])


def test_gold_words_are_cut_as_they_most_often_were_even_with_a_very_long_morph():
    data = toy_language.data()
    data.gold |= {"xipatolar": Counter({(2, 6): 1, (1,): 3}), "a" * 30 + "mi": Counter([(30,)])}
    found = train(data, SegmenterSettings(), silent).segment(["xipatolar", "a" * 30 + "mi"])
    assert [word.cuts for word in found] == [(1,), (30,)]


def test_an_affix_list_teaches_suffixes_that_the_gold_lacks():
    random = np.random.default_rng(0)

    def syllables(count):
        return "".join(random.choice(list("ptksmnlrwh")) + random.choice(list("aeiou")) for _ in range(count))

    suffixes = [syllables(2 + number % 2) for number in range(120)]
    words = [Segmentation.from_morphs([syllables(random.integers(2, 5)), suffix]) for suffix in suffixes]
    gold = {word.word: Counter([word.cuts]) for word in words[:80]}

    def right(affixes):
        segmenter = train(TrainingData(Counter(list(gold)), gold, affixes), SegmenterSettings(), silent)
        return sum(segmenter.segment([word.word])[0].cuts == word.cuts for word in words[80:])

    assert right([]) < 30 < 36 < right([Affix(suffix, "suffix") for suffix in suffixes])

import random
from collections import Counter

import numpy as np
import toy_language

from morphkey.base.progress import silent
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.semimarkov import self_training
from morphkey.segment.semimarkov.evidence import gather_evidence
from morphkey.segment.semimarkov.learning import train
from morphkey.text.segmentation import Segmentation


def test_the_text_teaches_affixes_that_five_gold_words_lack():
    planted = toy_language.analyses(400, 2)
    gold = [word for word in planted if word.cuts and not {"qu'", "ӈыт", "gé"} & set(word.morphs)][:5]
    known = {word.word: Counter([word.cuts]) for word in gold}
    alone, helped = (
        train(TrainingData(Counter(word.word for word in words), known), SegmenterSettings(), silent)
        for words in (gold, planted)
    )
    assert toy_language.accuracy(alone) < 0.5 < 0.8 < toy_language.accuracy(helped)


def test_the_gold_teaches_a_convention_that_the_text_cannot_show():
    # The text shows the suffixes nnut, kkut and so on. The gold cuts inside the cluster, also before suffixes it lacks.
    chance = random.Random(0)
    stems = ["".join(chance.choice("ptksnm") + chance.choice("aiu") for _ in range(3)) for _ in range(120)]
    suffixes = ["nut", "kut", "mik", "tuq", "sam", "pik"]
    words = [Segmentation.from_morphs([stem + end[0], end]) for stem in stems for end in chance.sample(suffixes, 3)]
    gold = [word for word in words if word.morphs[1] in suffixes[:4]][::8]
    data = TrainingData(Counter(word.word for word in words), {word.word: Counter([word.cuts]) for word in gold})
    test = [word for word in words if word.morphs[1] in suffixes[4:]]
    found = train(data, SegmenterSettings(), silent).segment([word.word for word in test])
    assert sum(guess.cuts == right.cuts for guess, right in zip(found, test, strict=True)) > 0.9 * len(test)


def test_the_teacher_sees_each_marginal_at_its_own_cut():
    marginals = {"abc": np.array([0.0, 0.9]), "a": np.zeros(0), "cabb": np.array([0.9, 0.0, 0.0])}
    lattice = self_training.teacher_lattice("a", marginals, list(marginals), gather_evidence(["ab"], [], []), 2**17)
    inner = [first + cut for word, first in zip(marginals, lattice.firsts, strict=True) for cut in range(1, len(word))]
    above_a_step = lattice.cut_features[inner, -10:-5] % 2
    assert above_a_step.tolist() == [[int(value > 0)] * 5 for value in np.concatenate(list(marginals.values()))]


def test_enough_gold_or_too_little_text_does_without_the_grammar():
    raw = [word.word for word in toy_language.analyses(200, 2)]
    assert sorted(self_training.sample_words(399, [*raw, "a", "ab" * 50], 0)) == sorted(raw)
    assert self_training.sample_words(400, raw, 0) == self_training.sample_words(50, raw[:100], 0) == []

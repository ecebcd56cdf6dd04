"""A made-up language for the segmenters' tests: an optional prefix, a stem and up to two suffixes."""

import random
from collections import Counter
from functools import cache

import morphkey
from morphkey import Segmentation, Text
from morphkey.segment.protocol import TrainingData

SLOTS = (["", "xi", "qu'"], None, ["", "lar", "ӈыт"], ["", "mi", "gé"])


def analyses(count, seed):
    """Distinct words. Another seed gives other stems."""
    chance, found = random.Random(seed), {}
    stems = [
        "".join(chance.choice("ptksnw") + chance.choice("aou") for _ in range(chance.choice([2, 3])))
        for _ in range(count // 4 + 1)
    ]
    while len(found) < count:
        found[Segmentation.from_morphs(chance.choice(slot or stems) for slot in SLOTS)] = None
    return list(found)


def data(gold=60, raw=100):
    known = {word.word: Counter([word.cuts]) for word in analyses(gold, 1)}
    return TrainingData(Counter([*known, *(word.word for word in analyses(raw, 2))]), known)


def gold(count=60, seed=1):
    return Text("".join(f"{word.word}\t{'>'.join(word.morphs)}\n" for word in analyses(count, seed)), "gold")


def text(count=100, seed=2):
    words = [word.word for word in analyses(count, seed)]
    return Text("".join(" ".join(words[start : start + 4]) + "\n" for start in range(0, count, 4)))


@cache
def model():
    return morphkey.train_segmenter(text(), gold=gold())


def accuracy(segmenter):
    """The share of words with new stems that are cut right."""
    test = analyses(60, 3)
    found = segmenter.segment([word.word for word in test])
    return sum(guess.cuts == right.cuts for guess, right in zip(found, test, strict=True)) / len(test)

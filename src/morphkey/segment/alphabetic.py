"""Finding the morphs of syllabic words in their alphabetic form, where a boundary can fall inside a syllable."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.protocol import Segmenter, TrainingData, UnsureSegmenter
from morphkey.text.segmentation import Cuts, Segmentation
from morphkey.text.transliteration import Transliteration, respelled


def in_letters(data: TrainingData, table: Transliteration) -> TrainingData:
    words: Counter[str] = Counter()
    for word, count in data.words.items():
        words[table.convert(word) or word] += count
    gold: dict[str, Counter[Cuts]] = {}
    for word, analyses in data.gold.items():
        spelled = table.convert(word) or word
        given = [respelled(analysis, spelled) for analysis in data.gold_in_letters.get(word, ())]
        carried = (table.carry(Segmentation(word, cuts)) or Segmentation(word, cuts) for cuts in analyses.elements())
        gold.setdefault(spelled, Counter()).update(analysis.cuts for analysis in given or carried)
    affixes = {affix._replace(form=table.convert(affix.form) or affix.form) for affix in data.affixes}
    return replace(
        data, words=Counter(dict(sorted(words.items()))), gold=dict(sorted(gold.items())), affixes=sorted(affixes)
    )


def segment_in_letters(segmenter: Segmenter, words: Sequence[str], table: Transliteration) -> list[Segmentation]:
    """No cut parts a sign."""
    spelled = [table.convert(word) or word for word in words]
    return [
        found if found.word == word else table.carry_back(found, word)
        for word, found in zip(words, segmenter.segment(spelled), strict=True)
    ]


def pooled_by_sign(
    segmenter: UnsureSegmenter, words: Sequence[str], table: Transliteration
) -> Iterator[NDArray[np.floating]]:
    """Each word's expected cuts. A boundary inside a sign counts as one before it, since a key types it whole."""
    spelled = [table.convert(word) or word for word in words]
    for word, letters, probabilities in zip(words, spelled, segmenter.cut_probabilities(spelled), strict=True):
        if letters == word:
            yield probabilities
            continue
        pooled = np.zeros(len(word) - 1)
        for (cut, start), (_, end) in pairwise(table.edges(word)[1:]):
            pooled[cut - 1] = probabilities[start - 1 : end - 1].sum()
        yield pooled

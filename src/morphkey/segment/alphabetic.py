"""Finding the morphs of syllabic words in their alphabetic form, where a boundary can fall inside a syllable."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from morphkey.segment.protocol import LONGEST_TRAINING_WORD, Segmenter, TrainingData, UnsureSegmenter
from morphkey.text.segmentation import Cuts, Segmentation
from morphkey.text.transliteration import Transliteration, respelled

_LIKELY_IN_SIGN = 0.4
"""With this, a keyboard saves as much on held-out text as one whose morphs are found among the signs themselves."""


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


def with_likely_signs(
    segmenter: UnsureSegmenter, words: Sequence[Segmentation], table: Transliteration
) -> list[Segmentation]:
    """Also cut before each sign that is likely to hold a boundary, although none of its letters is sure of one."""
    # A string too long to be a word would stall the segmenter.
    spelled = [(table.convert(found.word) or found.word)[:LONGEST_TRAINING_WORD] for found in words]
    widened = []
    for found, letters, probabilities in zip(words, spelled, segmenter.cut_probabilities(spelled), strict=True):
        signs = pairwise(table.edges(found.word)[1:] if letters != found.word else [])
        likely = (
            cut for (cut, start), (_, end) in signs if probabilities[start - 1 : end - 1].sum() >= _LIKELY_IN_SIGN
        )
        widened.append(Segmentation(found.word, tuple(sorted({*found.cuts, *likely}))))
    return widened

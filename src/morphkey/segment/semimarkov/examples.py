"""From analysed words to what the CRF trains on."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.corpus.corpus import Affix
from morphkey.segment.semimarkov.encoding import LONGEST_MORPH
from morphkey.segment.semimarkov.evidence import PREFIX, STEM, SUFFIX, Evidence, gather_evidence
from morphkey.text.segmentation import Segmentation

GOLD_MORPH = np.dtype([(name, np.int64) for name in ("start", "end", "role", "evidence_row")])


class Example(NamedTuple):
    word: str
    morphs: NDArray[Any]
    """Of the type GOLD_MORPH."""


class Batch(NamedTuple):
    """Some examples, and the evidence that their features are taken from."""

    examples: list[Example]
    evidence: Evidence


def training_set(analyses: Sequence[Segmentation], words: Sequence[str], affixes: Sequence[Affix]) -> Batch:
    """The analyses in their order, but for those with too long a morph. `words` are all the corpus's."""
    labelled = _label(analyses, affixes)
    evidence = gather_evidence(words, [morph for word in labelled for morph in word], affixes)
    return Batch(_examples(labelled, evidence), evidence)


def _label(gold: Sequence[Segmentation], affixes: Sequence[Affix]) -> list[list[tuple[str, int]]]:
    """Gold does not say which morph is the stem, so take the one that is long and rare."""
    uses = Counter(morph for analysis in gold for morph in analysis.morphs)
    hints = {affix.form: -1.0 for affix in affixes if affix.role != "stem"}
    hints |= {affix.form: hints.get(affix.form, 0) + 1.0 for affix in affixes if affix.role == "stem"}
    labelled = []
    for analysis in gold:
        morphs = analysis.morphs
        likeness = [len(morph) / 2 - math.log(uses[morph]) + hints.get(morph, 0) for morph in morphs]
        stem = likeness.index(max(likeness))
        roles = [PREFIX] * stem + [STEM] + [SUFFIX] * (len(morphs) - stem - 1)
        labelled.append(list(zip(morphs, roles, strict=True)))
    return labelled


def _examples(labelled: list[list[tuple[str, int]]], evidence: Evidence) -> list[Example]:
    rows, examples = iter(evidence.rows([form for word in labelled for form, _ in word]).tolist()), []
    for morphs in labelled:
        forms = [form for form, _ in morphs]
        ends = accumulate(map(len, forms))
        table = [(end - len(form), end, role, next(rows)) for end, (form, role) in zip(ends, morphs, strict=True)]
        if max(map(len, forms)) <= LONGEST_MORPH:
            examples.append(Example("".join(forms), np.array(table, dtype=GOLD_MORPH)))
    return examples

"""The measures of the SIGMORPHON 2023 shared task on glossing (Ginn et al., 2023), for forms and for glosses."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from morphkey.corpus.corpus import Passage
from morphkey.corpus.morphs import has_letters
from morphkey.evaluate.significance import Bootstrap, Interval
from morphkey.model import Model
from morphkey.segment.interlinear import Labelled, tiers
from morphkey.text.labels import form_line, gloss_line


class LabelScores(NamedTuple):
    """Percentages of tokens that are wholly right. As in the task, punctuation that stands alone is a token too."""

    underlying: Interval
    glosses: Interval | None
    """Of the tokens whose morphs the test all glosses. None if there are none."""
    tokens: int


def score_labels(model: Model, passages: Iterable[Passage]) -> LabelScores | None:
    """None unless the model has labels, and the test has too."""
    gold = [passage for passage in passages if passage.morphemes]
    if not gold or not model.has_labels:
        return None
    words, gaps = model.orthography.words_and_gaps("\n".join(passage.text for passage in gold))
    found = tiers(Labelled(model.labelling()(words, gaps), gaps))
    counts = np.array([_count(passage, *lines) for passage, lines in zip(gold, found, strict=True)])
    has_glosses = any(all(each.gloss for each in word) for passage in gold for _, word in passage.morphemes)
    forms, glosses = (
        Bootstrap(columns).percent(lambda right, tokens: 100 * right / np.maximum(tokens, 1))
        for columns in (counts[:, :2], counts[:, 2:])
    )
    return LabelScores(forms, glosses if has_glosses else None, int(counts[:, 1].sum()))


def _count(passage: Passage, text: str, forms: str, glosses: str) -> list[int]:
    """The tokens with the right form and all that have one, and then the same for glosses."""
    found, words = list(zip(forms.split(), glosses.split(), strict=True)), Counter(at for at, _ in passage.morphemes)
    counts = [sum(not has_letters(token) for token in text.split())] * 4
    for token, morphemes in passage.morphemes:
        if words[token] == 1:
            counts[0] += found[token][0] == form_line(morphemes)
            counts[1] += 1
            if all(each.gloss for each in morphemes):
                counts[2] += found[token][1] == gloss_line(morphemes)
                counts[3] += 1
    return counts

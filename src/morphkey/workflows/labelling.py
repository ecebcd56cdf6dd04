"""Training the labeller of a segmenter's model, from as much of the gold as a model may store."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from morphkey.base.progress import Progress
from morphkey.corpus.corpus import Passage
from morphkey.corpus.morphs import bare
from morphkey.keyboard.witnesses import FEWEST_WITNESSES, NO_WITNESS, witnesses
from morphkey.model import Model
from morphkey.segment.labels.examples import Example, LabelData, labelled_words
from morphkey.text.labels import Morpheme
from morphkey.text.orthography import Orthography
from morphkey.text.sampling import spread
from morphkey.workflows.prepare import Material

_MISTYPED_SHARE = 0.02
_MOST_GUESSED_WORDS = 5000


def with_labeller(model: Model, material: Material, seed: int, progress: Progress) -> Model:
    """The model as it is, if the gold has no glosses and its morphs spell its words, and there is no dictionary."""
    corpus, orthography = material.corpus, material.orthography
    passages = [passage for passage in corpus.passages() if passage.morphemes]
    if not corpus.dictionary and not _says_more_than_cuts(passages, orthography):
        return model

    from morphkey.segment.labels.learning import learn

    data = _storable(material, model)
    if data.dictionary and not data.sentences and not data.words:
        # With only a dictionary, the segmenter's cuts show how morphs combine.
        cut = model.segment_words(spread(sorted(model.gold_words or model.word_counts), _MOST_GUESSED_WORDS))
        data = data._replace(words=[Example(each.word, tuple(map(Morpheme, each.morphs))) for each in cut])
    return model.with_labels(learn(data, orthography, seed, progress))


def _says_more_than_cuts(passages: Sequence[Passage], orthography: Orthography) -> bool:
    if any(
        each.gloss or each.mark.strip("-") for passage in passages for _, word in passage.morphemes for each in word
    ):
        return True
    words = [pair for passage in spread(passages, 2000) for pair in labelled_words(passage, orthography) if pair[1]]
    changed = sum(
        orthography.normalise(word) != orthography.normalise("".join(each.form for each in morphemes))
        for word, morphemes in words
    )
    return changed > _MISTYPED_SHARE * len(words)


def _storable(material: Material, model: Model) -> LabelData:
    """Neighbours are learned only from sentences that are public and have no withheld word."""
    corpus, orthography, withheld = material.corpus, material.orthography, model.withheld
    barred = {*material.private_words, *((*withheld.words, *withheld.doubtful_words) if withheld else ())}
    private = corpus.private_sources
    sentences, words, guarded = list[Passage](), list[Example](), list[Passage]()
    for place, passage in enumerate(corpus.passages()):
        if not passage.morphemes:
            continue
        if passage.source in private:
            guarded.append(passage)
        elif place < len(corpus.sentences) and barred.isdisjoint(orthography.words_in(passage.text) if barred else ()):
            sentences.append(passage)
        else:
            words += _examples(passage, orthography)
    words = [
        each
        for each in (*words, *_vouched_for(guarded, orthography))
        if each.morphemes and orthography.normalise(each.word) not in barred
    ]
    entries = (entry._replace(form=corpus.conversion(entry.form)) for entry in corpus.dictionary)
    return LabelData(
        sentences, words, [each for each in entries if orthography.normalise(bare(each.form)) not in barred]
    )


def _examples(passage: Passage, orthography: Orthography) -> Iterator[Example]:
    return (Example(*pair, opens=not place) for place, pair in enumerate(labelled_words(passage, orthography)))


def _vouched_for(passages: Sequence[Passage], orthography: Orthography) -> list[Example]:
    """The uses of each word that enough different sentences give the very same analysis."""
    running = [(number, each) for number, passage in enumerate(passages) for each in _examples(passage, orthography)]
    types: dict[str, int] = {}
    words = [types.setdefault(orthography.normalise(each.word), len(types)) for _, each in running]
    found = witnesses(np.array(words, dtype=np.int64), np.array([number for number, _ in running], dtype=np.int64))
    uses = [(word, each, witness) for word, (_, each), witness in zip(words, running, found.tolist(), strict=True)]
    vouched = {(word, each.morphemes, witness) for word, each, witness in uses if witness != NO_WITNESS}
    sentences = Counter((word, morphemes) for word, morphemes, _ in vouched)
    return [each for word, each, _ in uses if sentences[word, each.morphemes] >= FEWEST_WITNESSES]

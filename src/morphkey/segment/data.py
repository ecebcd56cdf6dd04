"""From a corpus as written to what segmenters train on."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator

from morphkey.corpus.corpus import Affix, Corpus, Passage
from morphkey.segment.protocol import TrainingData
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation


def analysed_words(passage: Passage, orthography: Orthography) -> Iterator[list[Segmentation]]:
    """Each analysed word of the passage, as written, with its distinct analyses in their order."""
    if not passage.analyses:
        return
    unanalysed = set(passage.unanalysed)
    for found in orthography.find_words(passage.text):
        start, end = found.span()
        if passage.text.rfind(" ", 0, start) + 1 not in unanalysed:
            inside = (cuts[bisect_right(cuts, start) : bisect_left(cuts, end)] for cuts in passage.analyses)
            yield [Segmentation(found[0], tuple(cut - start for cut in cuts)) for cuts in dict.fromkeys(inside)]


def training_data(corpus: Corpus, orthography: Orthography) -> TrainingData:
    written: Counter[str] = Counter()
    for passage in corpus.passages():
        for found in orthography.find_words(passage.text):
            written[found[0]] += passage.frequency
    data = TrainingData(Counter())
    for word, count in written.items():
        data.words[orthography.normalise(word)] += count
    for passage in corpus.passages():
        for analyses in analysed_words(passage, orthography):
            for analysis in map(orthography.to_normal, analyses):
                data.gold.setdefault(analysis.word, Counter())[analysis.cuts] += 1
    data.affixes = list(dict.fromkeys(Affix(orthography.normalise(form), role) for form, role in corpus.affixes))
    return data

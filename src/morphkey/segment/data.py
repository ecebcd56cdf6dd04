"""From a corpus as written to what segmenters train on."""

from collections import Counter
from collections.abc import Iterator

from morphkey.base.findings import Finding
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.segment.protocol import TrainingData
from morphkey.text.breaks import split_at_spaces
from morphkey.text.orthography import Orthography, count_tokens
from morphkey.text.segmentation import Cuts, Segmentation, cuts_between

_CONFLICTS_NAMED = 3


def analysed_words(passage: Passage, orthography: Orthography) -> Iterator[list[Segmentation]]:
    """Each analysed word of the passage, as written, with its distinct analyses in their order."""
    if not passage.analyses:
        return
    unanalysed = set(passage.unanalysed)
    for found in orthography.find_words(passage.text):
        start, end = found.span()
        if passage.text.rfind(" ", 0, start) + 1 not in unanalysed:
            inside = (cuts_between(cuts, start, end) for cuts in passage.analyses)
            yield [Segmentation(found[0], cuts) for cuts in dict.fromkeys(inside)]


def training_data(corpus: Corpus, orthography: Orthography) -> TrainingData:
    tokens = count_tokens(passage.text for passage in corpus.passages())
    for passage in corpus.passages():
        for token in split_at_spaces(passage.text) if passage.frequency != 1 else ():
            tokens[token] += passage.frequency - 1
    data = TrainingData(Counter())
    for token, count in tokens.items():
        for word in orthography.words_in(token):
            data.words[word] += count
    _gather_gold(corpus, orthography, data)
    data.words, data.gold = Counter(dict(sorted(data.words.items()))), dict(sorted(data.gold.items()))
    data.affixes = sorted({seed._replace(form=orthography.normalise(seed.form)) for seed in corpus.affixes})
    return data


def _gather_gold(corpus: Corpus, orthography: Orthography, data: TrainingData) -> None:
    first_seen: dict[str, tuple[Passage, list[Cuts]]] = {}
    conflicts: dict[str, Finding] = {}
    for passage in corpus.passages():
        for signs, analysis in passage.in_letters:
            data.gold_in_letters.setdefault(orthography.normalise(signs), []).append(analysis)
        for written in analysed_words(passage, orthography):
            analyses = list(map(orthography.to_normal, written))
            word, cuts = analyses[0].word, list(dict.fromkeys(analysis.cuts for analysis in analyses))
            data.gold.setdefault(word, Counter()).update(cuts)
            earlier, earlier_cuts = first_seen.setdefault(word, (passage, cuts))
            # Alternatives on one line are meant. Two lines that share none may be a slip.
            if word not in conflicts and set(cuts).isdisjoint(earlier_cuts):
                conflicts[word] = _conflict(analyses[0], passage, Segmentation(word, earlier_cuts[0]), earlier)
    data.findings += list(conflicts.values())[:_CONFLICTS_NAMED]
    if len(conflicts) > _CONFLICTS_NAMED:
        problem = f"In all, {len(conflicts):,} words of the gold are cut in more than one way."
        data.findings.append(Finding("conflict", problem, "Each is cut as it most often is there.", "", None))
    if data.gold and not any(cuts for analyses in data.gold.values() for cuts in analyses):
        problem = "No word of the gold is cut, so it says nothing of morphs and counts only as text."
        source = next(iter(first_seen.values()))[0].source
        data.findings.append(Finding("uncut", problem, "Put > between morphs, as in iglu>mi.", source, None))
        data.gold.clear()


def _conflict(here: Segmentation, passage: Passage, there: Segmentation, earlier: Passage) -> Finding:
    place = f"line {earlier.line}" if earlier.source == passage.source else f"{earlier.source}, line {earlier.line}"
    problem = f"A word is {'>'.join(here.morphs)} here, but {'>'.join(there.morphs)} in {place}."
    return Finding("conflict", problem, "Both are kept as alternatives.", passage.source, passage.line)

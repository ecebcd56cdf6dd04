"""Fit the weights with which an adaptor grammar's cuts are vetted, and score them on each language left out in turn.

Only training files are read. A seeded run takes the gold's 120 commonest affixes as its seeds, and scores word types.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from harness import arguments, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.segment.adaptor.tags import CERTAIN, word_starts
from morphkey.segment.adaptor.vetting import Vetter, vetted_threshold
from morphkey.segment.data import analysed_words

# The text, where there is more than the gold's own, and the gold.
LANGUAGES = {
    **{name: (f"{name}/text.txt", f"{name}/gold.tsv") for name in ("quc", "ckt", "hch", "zul")},
    **{name: (None, f"glossed/{name}/train.txt") for name in ("ddo", "lez")},
    **{name: (None, f"{name}/gold.tsv") for name in ("azd", "nah", "mfy")},
    **{name: (None, f"canonical/{name}/train.tsv") for name in ("ces", "mon")},
}
SEEDED = ("ces", "mon", "zul", "ddo", "hch", "ckt")
SEEDS, WORDS_BESIDE_GOLD = 120, 12_000


class Run(NamedTuple):
    name: str
    features: dict
    is_right: np.ndarray
    was_made: np.ndarray
    """Whether each possible cut is made without vetting."""
    owners: np.ndarray
    uses: np.ndarray
    gold_cuts: np.ndarray
    frequencies: np.ndarray

    @property
    def matrix(self):
        return np.column_stack(list(self.features.values()))

    def scores(self, is_made):
        made, right = (np.bincount(self.owners, each, len(self.uses)) for each in (is_made, is_made & self.is_right))
        f1 = 200 * (self.uses @ right) / (self.uses @ (made + self.gold_cuts))
        return float(f1), float(100 * np.average((right == made) & (right == self.gold_cuts), weights=self.uses))


def run_of(name, gold, counts, sampled_cuts, gold_cuts, threshold):
    """The votes are those for the words of `counts`, and for those of `gold`."""
    frequencies = np.array(list(counts.values()))
    vetter = Vetter(list(counts), frequencies, sampled_cuts, threshold, name.endswith("seeded"))
    words = [word for word, _ in gold]
    places, features = vetter.features(words, np.array([counts.get(word, 0) for word in words]), gold_cuts)
    starts = word_starts(words)
    right = [start + cut for start, (_, cuts) in zip(starts, gold, strict=False) for cut in cuts]
    was_made, owners = gold_cuts[places] > threshold * CERTAIN, np.searchsorted(starts, places, side="right") - 1
    sizes = np.array([len(cuts) for _, cuts in gold])
    return Run(
        name, features, np.isin(places, right), was_made, owners, np.array(list(gold.values())), sizes, frequencies
    )


def trained(name, model, gold):
    segmenter = model.segmenter
    counts = dict(list(segmenter.frequencies().items())[: segmenter.record["sampled"]])
    votes = segmenter.votes([word for word, _ in gold]).cuts
    return run_of(name, gold, counts, segmenter.record["cuts"], votes, segmenter.threshold)


def runs(data):
    for name, (text, gold_file) in LANGUAGES.items():
        passages = list(read_corpus(gold=data / gold_file).passages())
        source = data / text if text else morphkey.Text("\n".join(passage.text for passage in passages))
        model = morphkey.train_segmenter(source, method="adaptor")
        analyses = (found[0] for passage in passages for found in analysed_words(passage, model.orthography))
        gold = Counter(model.orthography.to_normal(analysis)[:2] for analysis in analyses)
        yield trained(name, model, gold)
        if name in SEEDED:
            words = {word for word, _ in gold} | set(list(model.word_counts)[: WORDS_BESIDE_GOLD * (len(gold) < 5000)])
            seeded = morphkey.train_segmenter(sorted_text(words), affixes=commonest_affixes(gold), method="adaptor")
            yield trained(f"{name}, seeded", seeded, dict.fromkeys(gold, 1))


def sorted_text(lines):
    return morphkey.Text("\n".join(sorted(lines)))


def commonest_affixes(gold):
    counts = Counter()
    for analysis in gold:
        morphs = morphkey.Segmentation(*analysis).morphs
        stem = morphs.index(max(morphs, key=len))
        counts.update([*(f"{morph}-" for morph in morphs[:stem]), *(f"-{morph}" for morph in morphs[stem + 1 :])])
    return sorted_text(affix for affix, _ in counts.most_common(SEEDS))


def fit(runs, penalty=0.002):
    """Logistic regression by Newton's method. Runs weigh the same, unless their gold is small."""
    matrix, is_right = np.vstack([run.matrix for run in runs]), np.concatenate([run.is_right for run in runs])
    shares = [run.uses[run.owners] ** 0.75 for run in runs]
    share = np.concatenate([each / each.sum() * min(1, len(each) / 2500) for each in shares])
    weights = np.zeros(matrix.shape[1])
    for _ in range(7):
        chance = 1 / (1 + np.exp(-matrix @ weights))
        curvature = (matrix.T * (share * chance * (1 - chance))) @ matrix + penalty * np.eye(len(weights))
        weights += np.linalg.solve(curvature, matrix.T @ (share * (is_right - chance)) - penalty * weights)
    return weights


def report(runs):
    def row(run):
        weights = fit([other for other in runs if other.name[:3] != run.name[:3]])
        vetted = CERTAIN / (1 + np.exp(-run.matrix @ weights))
        threshold = CERTAIN * vetted_threshold(vetted, run.was_made, run.frequencies)
        before, after = run.scores(run.was_made), run.scores(vetted > threshold)
        return run.name, before[0], after[0], before[1], after[1]

    print_table(["left out", "F1, votes", "F1, vetted", "words, votes", "words, vetted"], map(row, runs))
    for name, weight in zip(runs[0].features, fit(runs), strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    report(list(runs(arguments(__doc__).parse_args().data)))

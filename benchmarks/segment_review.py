"""A simulated speaker checks 200 words that `review` chose, or 200 at random. The gold plays the speaker."""

import logging
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from harness import arguments, print_table

from morphkey import Model
from morphkey.base.progress import silent
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.boundaries import score_boundaries
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.selection import choose_words
from morphkey.workflows.prepare import prepare
from morphkey.workflows.train_segmenter import fit_segmenter

WORDS = 200


def rows(folder: Path, known: int, seeds: int) -> Iterator[list[object]]:
    corpus, orthography, _ = prepare(
        {"text": folder / "text.txt", "gold": folder / "gold.tsv"}, reading=None, progress=silent
    )
    data = training_data(corpus, orthography)
    test = read_corpus(gold=folder / "test.tsv")

    def train(checked: list[str], seed: int) -> Model:
        gold = {word: data.gold[word] for word in checked}
        return fit_segmenter(TrainingData(data.words, gold), orthography, SegmenterSettings(seed=seed))

    def f1(checked: list[str], seed: int) -> float:
        return score_boundaries(train(checked, seed), test).pooled.f1.value

    table = []
    for seed in range(seeds):
        shuffled = random.Random(seed).sample(list(data.gold), len(data.gold))
        start, pool = shuffled[:known], Counter({word: data.words[word] for word in shuffled[known:]})
        chosen = choose_words(pool, train(start, seed).segmenter.cut_probabilities(list(pool)), start, WORDS)
        at_random = list(pool)[:WORDS]
        lengths = [fmean(map(len, words)) for words in (at_random, chosen)]
        table.append([f1(start + at_random, seed), f1(start + chosen, seed), *lengths])
        yield [f"seed {seed}", *table[-1]]
    yield ["mean", *map(fmean, zip(*table, strict=True))]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--language", default="zul")
    parser.add_argument("--known", type=int, default=50, help="random words that are checked beforehand")
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    header = ["", "F1, random", "F1, `review`", "letters a word, random", "letters a word, `review`"]
    print_table(header, rows(options.data / options.language, options.known, options.seeds))

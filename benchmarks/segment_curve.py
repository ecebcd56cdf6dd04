"""Boundary F1 of `auto` by the number of gold words, chosen at random or by `review`. The gold plays the speaker.

Where a language has no gold.tsv, every other line of its test.tsv takes that part, and the rest are the test.
"""

import logging
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from harness import arguments, print_table

from morphkey import Model, Text
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.boundaries import count_table, judge, pooled_f1
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.selection import choose_words
from morphkey.workflows.prepare import as_recipe, read
from morphkey.workflows.train_segmenter import fit_segmenter


class Language:
    """The words of the gold are all in the text, but a model has the analyses only of those that were checked."""

    def __init__(self, folder: Path, method: str) -> None:
        gold, test = folder / "gold.tsv", folder / "test.tsv"
        if not gold.exists():
            lines = test.read_text(encoding="utf-8").splitlines(keepends=True)
            gold, test = Text("".join(lines[::2])), Text("".join(lines[1::2]))
        texts = [*folder.glob("words.txt")] or [*folder.glob("text.txt")]
        material = read(as_recipe(texts, gold=gold))
        corpus, self.orthography = material.corpus, material.orthography
        self.data, self.test, self.method = training_data(corpus, self.orthography), read_corpus(gold=test), method

    def train(self, checked: list[str], seed: int) -> Model:
        data = TrainingData(self.data.words, {word: self.data.gold[word] for word in sorted(checked)})
        return fit_segmenter(data, self.orthography, SegmenterSettings(self.method if checked else "auto", seed))

    def f1(self, model: Model) -> float:
        return float(pooled_f1(*count_table(judge(model, self.test)).sum(axis=0)))

    def at_random(self, sizes: list[int], seed: int) -> list[float]:
        shuffled = random.Random(seed).sample(sorted(self.data.gold), len(self.data.gold))
        return [self.f1(self.train(shuffled[:size], seed)) for size in sizes]

    def by_review(self, model: Model, sizes: list[int], seed: int) -> Iterator[float]:
        """Each sitting's words are chosen with the model of the one before."""
        checked: list[str] = []
        for size in sizes:
            pool = {word: self.data.words[word] for word in self.data.gold if word not in checked and len(word) > 1}
            checked += choose_words(pool, model.segmenter.cut_probabilities(list(pool)), checked, size - len(checked))
            yield self.f1(model := self.train(checked, seed))


def rows(name: str, language: Language, sizes: list[int], draws: int, reviews: int) -> Iterator[list[object]]:
    without_gold = language.train([], 0)
    none, whole = language.f1(without_gold), language.f1(language.train(list(language.data.gold), 0))
    curves = {
        "random": [language.at_random(sizes, seed) for seed in range(draws)],
        "`review`": [list(language.by_review(without_gold, sizes, seed)) for seed in range(reviews)],
    }
    for choice in filter(curves.get, curves):
        yield [name, choice, none, *map(fmean, zip(*curves[choice], strict=True)), whole, len(language.data.gold)]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=["azd", "ckt", "hch", "mfy", "nah", "quc", "zul"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[25, 50, 100, 200])
    parser.add_argument("--draws", type=int, default=3, help="runs with random words")
    parser.add_argument("--reviews", type=int, default=1, help="runs with the words that `review` chooses")
    parser.add_argument("--method", default="auto")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    languages = ((name, Language(options.data / name, options.method)) for name in options.languages)
    print_table(
        ["", "words chosen", "0", *map(str, options.sizes), "all", "words in all"],
        (row for language in languages for row in rows(*language, options.sizes, options.draws, options.reviews)),
    )

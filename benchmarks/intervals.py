"""How often a 95% interval covers the truth. Each test is a population, from which small tests are drawn at random."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from harness import arguments, print_table
from keyboard import Bench

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate import significance
from morphkey.evaluate.boundaries import count_table, judge, pooled_f1
from morphkey.evaluate.keystrokes import FEWEST_WORDS, saved_interval, word_counts
from morphkey.evaluate.significance import FEWEST_ROWS, Bootstrap, paired_difference, percent_interval

DRAWS = 1000
PASSAGE_WORDS = 10
random = np.random.default_rng(0)
# Enough for a standard error, and ten times as quick.
significance.RESAMPLES = 200


def coverage(truth: float, draw: Callable[[], tuple[float, ...]]) -> float:
    """A draw that gives no interval claims nothing, and is not counted."""
    intervals = [draw()[1:3] for _ in range(DRAWS)]
    return 100 * float(np.mean([low <= truth <= high for low, high in intervals if low is not None]))


def savings(bench: Bench, language: str) -> Iterator[list[object]]:
    """A test is passages from anywhere in the text, as in a build."""
    keyboard = bench.scores(f"{language}/test.txt").keyboard
    words = word_counts(keyboard.sentences)

    def draw(size: int) -> tuple[float, ...]:
        length = max(PASSAGE_WORDS, size // 40)
        places = random.integers(len(words), size=(size // length, 1)) + np.arange(length)
        return saved_interval(words[places.ravel() % len(words)])

    for size in (FEWEST_WORDS, 1000):
        yield [f"keystrokes saved, {language}", f"{size} words", coverage(keyboard.saved.value, lambda n=size: draw(n))]


def boundaries(bench: Bench, language: str) -> Iterator[list[object]]:
    if not bench.gold(language):
        return
    test = read_corpus(gold=bench.data / language / "test.tsv")
    peer = morphkey.train_segmenter(gold=bench.gold(language), method="bpe")
    ours, theirs = (count_table(judge(model, test)) for model in (morphkey.load(bench.model(language)), peer))
    f1, gap = Bootstrap(ours).value(pooled_f1), paired_difference(ours, theirs, pooled_f1).value

    def draw_f1(size: int) -> tuple[float, ...]:
        return Bootstrap(random.choice(ours, size)).percent(pooled_f1)

    def draw_gap(size: int) -> tuple[float, ...]:
        rows = random.integers(len(ours), size=size)
        return paired_difference(ours[rows], theirs[rows], pooled_f1)

    for size in (FEWEST_ROWS, 100):
        yield [f"boundary F1, {language}", f"{size} lines", coverage(f1, lambda n=size: draw_f1(n))]
        yield [f"its gap to BPE, {language}", f"{size} lines", coverage(gap, lambda n=size: draw_gap(n))]


def trials() -> Iterator[list[object]]:
    """No trial has been run, so people's percentages come from a beta distribution."""

    def draw(mean: int, people: int) -> tuple[float, ...]:
        values = 100 * random.beta(mean / 5, (100 - mean) / 5, people)
        return percent_interval(values.mean(), values.std(ddof=1) / people**0.5, people)

    for mean in (10, 60):
        for people in (2, 6):
            covered = coverage(mean, lambda mean=mean, people=people: draw(mean, people))
            yield [f"a trial's percentage near {mean}", f"{people} people", covered]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=["ckt", "hch", "zul"])
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.data, options.models or Path(scratch), {})
        rows = [row for table in (savings, boundaries) for each in options.languages for row in table(bench, each)]
    print_table(["score", "test", "covered, %"], [*rows, *trials()])


if __name__ == "__main__":
    main()

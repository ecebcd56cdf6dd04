"""`morphkey segment` beside plain CRFsuite, as whole processes, on files in which no word repeats."""

import logging
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import segment_peer
from harness import MORPHKEY, arguments, measure, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.segment.data import training_data
from morphkey.segment.gold import usable_analyses


def distinct_words(words: list[str]) -> Iterator[str]:
    """The corpus's words, and then the first half of one joined to the second half of another."""
    chance, seen = random.Random(0), set(words)
    yield from words
    while True:
        first, second = chance.sample(words, 2)
        if (word := first[: len(first) // 2] + second[len(second) // 2 :]) not in seen:
            seen.add(word)
            yield word


def row(name: str, text: str, *command: object) -> list[object]:
    cost = measure(*command, stdin=text)
    words = len(text.split())
    speed = f"{words / cost.cpu_seconds:,.0f}"
    return [name, f"{words:,}", cost.seconds, cost.cpu_seconds, speed, f"{cost.peak_megabytes:.0f}"]


def in_python(name: str, words: list[str], cut: Callable[[list[str]], object]) -> list[object]:
    start = time.process_time()
    cut(words)
    seconds = time.process_time() - start
    return [name, f"{len(words):,}", "", seconds, f"{len(words) / seconds:,.0f}", ""]


def rows(folder: Path, scratch: Path, most: int) -> Iterator[list[object]]:
    model, running = morphkey.train_segmenter(folder / "text.txt", gold=folder / "gold.tsv"), folder / "text.txt"
    model.save(scratch / "model")
    analyses = usable_analyses(training_data(read_corpus(gold=folder / "gold.tsv"), model.orthography))
    segment_peer.train(((analysis.word, analysis.cuts) for analysis in analyses), scratch / "peer")
    ours, peer = (*MORPHKEY, "segment", scratch / "model"), (sys.executable, segment_peer.__file__, scratch / "peer")
    text = running.read_text(encoding="utf-8")
    words = list(islice(distinct_words(list(dict.fromkeys(text.split()))), most))
    for count in (1, most // 4, most):
        listed = "".join(word + "\n" for word in words[:count])
        yield row("morphkey", listed, *ours)
        yield row("CRFsuite", listed, *peer)
    yield row("morphkey, running text", text, *ours)
    yield in_python("`model.segment_words`", words, model.segment_words)
    yield in_python("`model.segment`, a word a call", words[:1000], lambda some: list(map(model.segment, some)))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--language", default="ckt")
    parser.add_argument("--words", type=int, default=400_000)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        header = ["", "words", "s", "CPU s", "words a CPU second", "MB"]
        print_table(header, rows(options.data / options.language, Path(scratch), options.words))

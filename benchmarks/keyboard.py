"""Keystrokes saved beside a word list, savings against size, and the speed of building and suggesting."""

import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import MORPHKEY, arguments, measure, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.keystrokes import plain_sentences
from morphkey.evaluate.typist import type_sentences
from morphkey.keyboard.lm.fitting.fitter import KeyboardSettings
from morphkey.keyboard_training import build_keyboard

POLYSYNTHETIC = ("iku/test.txt", "ess/test.txt", "hch/test.txt", "ckt/test.tsv")
TYPISTS = {"": {}, "learning": {"learn": True}, "overlooking": {"overlook": 0.25}}
SIZES = (0.1, 0.25, 0.5, 1, 2)


class Bench:
    def __init__(self, data: Path, models: Path) -> None:
        self.data, self.models = data, models

    def gold(self, language: str) -> list[Path]:
        return list((self.data / language).glob("gold.tsv"))

    def tests(self, language: str) -> list[Path]:
        """Gold tests count only if they are sentences."""
        return [path for path in sorted((self.data / language).glob("test.t??"))[::-1] if read_corpus(path).sentences]

    def model(self, language: str) -> Path:
        path = self.models / f"{language}.morphkey"
        if not path.exists():
            morphkey.build(self.data / language / "text.txt", gold=self.gold(language)).save(path)
        return path


def savings(bench: Bench, languages: list[str]) -> None:
    ratios: dict[str, list[float]] = {name: [] for name in TYPISTS}

    def row(language: str, test: Path) -> list[object]:
        model, name = morphkey.load(bench.model(language)), f"{language}/{test.name}"
        scores = {typist: morphkey.evaluate_model(model, test, **how).keystrokes for typist, how in TYPISTS.items()}
        for typist, each in scores.items() if name in POLYSYNTHETIC else ():
            ratios[typist].append(each.keyboard.saved.value / each.word_list.saved.value)
        ours = scores[""].keyboard
        return [
            name,
            scores[""].word_list.saved.value,
            *(each.keyboard.saved.value for each in scores.values()),
            ours.on_unseen_words,
            ours.useful_of_shown,
            f"{ours.on_boundary:.1f} of {ours.word_part_taps}" if ours.on_boundary else "",
        ]

    header = ["test", "word list", "morphkey", "learning", "overlooking", "on unseen words", "useful", "on a boundary"]
    print_table(header, (row(language, test) for language in languages for test in bench.tests(language)))
    if ratios[""]:
        means = [f"{statistics.geometric_mean(each):.2f}" for each in ratios.values()]
        print_table(["", "morphkey", "learning", "overlooking"], [["times the word list's savings", *means]])


def sizes(bench: Bench, languages: list[str]) -> None:
    def row(language: str) -> list[object]:
        segmenter = morphkey.load(bench.model(language))
        corpus = read_corpus(bench.data / language / "text.txt", gold=bench.gold(language))
        models = (build_keyboard(corpus, segmenter, KeyboardSettings(megabytes=size)) for size in SIZES)
        scores = (morphkey.evaluate_model(model, bench.data / language / "test.txt").keystrokes for model in models)
        return [language, *(each.keyboard.saved.value for each in scores)]

    print_table(["language", *(f"{size} MB" for size in SIZES)], map(row, languages))


class Piped:
    """A keyboard in another process, timed from the request to the parsed reply."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process, self.milliseconds = process, []

    def suggest(self, context: str) -> list[morphkey.Suggestion]:
        start = time.perf_counter()
        print(json.dumps({"context": context}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        self.milliseconds.append(1000 * (time.perf_counter() - start))
        return [morphkey.Suggestion(**each) for each in reply["suggestions"]]


def latency(bench: Bench, languages: list[str]) -> None:
    def row(language: str) -> list[object]:
        path = bench.model(language)
        sentences = plain_sentences(read_corpus(bench.data / language / "test.txt"), morphkey.load(path).orthography)
        command = [*MORPHKEY, "suggest", path, "--jsonl"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
            piped = Piped(process)
            list(type_sentences(piped, sentences))
        first, *rest = piped.milliseconds
        megabytes = morphkey.inspect_model(path).bytes_in["keyboard"] / 1e6
        figures = (megabytes, first / 1000, statistics.median(rest), statistics.quantiles(rest, n=100)[-1])
        return [language, *(f"{figure:.2f}" for figure in figures)]

    print_table(
        ["language", "keyboard, MB", "first reply, s", "median, ms", "99th percentile, ms"], map(row, languages)
    )


def building(bench: Bench, languages: list[str]) -> None:
    """The whole command with its report. BPE stands in for the segmenter, since it trains in next to no time."""

    def row(language: str) -> list[object]:
        text = bench.data / language / "text.txt"
        gold = [part for path in bench.gold(language) for part in ("--gold", path)]
        cost = measure(*MORPHKEY, "build", text, *gold, "--segmenter", "bpe", "-o", bench.models / "timed.morphkey")
        return [language, f"{len(text.read_bytes().split()):,}", cost.seconds, round(cost.peak_megabytes)]

    print_table(["language", "words", "seconds", "MB"], map(row, languages))


def main() -> None:
    tables = {table.__name__: table for table in (savings, sizes, latency, building)}
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", help="by default, each that has a text.txt")
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    options = parser.parse_args()
    languages = options.languages or sorted(path.parent.name for path in options.data.glob("*/text.txt"))
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.tables:
            tables[name](Bench(options.data, options.models or Path(scratch)), languages)


if __name__ == "__main__":
    main()

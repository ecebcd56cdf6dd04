"""Keystrokes saved beside a word list, with slips, few offers and more slots too; non-words; size; and speed."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from harness import MORPHKEY, arguments, measure, print_table
from tuning import scaled

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.keystrokes import KeystrokeScores, plain_sentences
from morphkey.evaluate.typist import USUAL_SLIPS, type_sentences
from morphkey.keyboard.lm.fitting.fitter import KeyboardSettings
from morphkey.keyboard.tables import NO_NETWORK

TEXTS = ("text.txt", "words.tsv")
POLYSYNTHETIC = ("iku/test.txt", "ess/test.txt", "hch/test.txt", "ckt/test.tsv")
TYPISTS = {"": {}, "learning": {"learn": True}, "overlooking": {"overlook": 0.25}}
CHANGES = {
    "few": {"offer": "few"},
    "none": {"new_words": "none"},
    "all": {"new_words": "all"},
    "no-network": {"network": NO_NETWORK},
}
MANY_SLOTS = 6
SIZES = (0.1, 0.25, 0.5, 1, 2)


class Bench:
    def __init__(self, data: Path, models: Path, spellers: dict[str, Path]) -> None:
        self.data, self.models, self.spellers = data, models, spellers
        self.scores = cache(self._scores)

    def text(self, language: str) -> Path:
        return next(path for name in TEXTS if (path := self.data / language / name).exists())

    def gold(self, language: str) -> list[Path]:
        return list((self.data / language).glob("gold.tsv"))

    def tests(self, languages: list[str]) -> Iterator[str]:
        """Gold tests count only if they are sentences."""
        for language in languages:
            yield f"{language}/test.txt"
            if (gold := self.data / language / "test.tsv").exists() and read_corpus(gold).sentences:
                yield f"{language}/test.tsv"

    def model(self, language: str, variant: str = "") -> Path:
        """A variant is `speller`, or one of CHANGES."""
        path = self.models / f"{language}{variant and '-'}{variant}.morphkey"
        if path.exists():
            return path
        if variant in ("", "speller"):
            speller = self.spellers[language] if variant else None
            morphkey.build(self.text(language), gold=self.gold(language), speller=speller, output=path)
        else:
            # These need nothing to be learned again.
            usual = morphkey.load(self.model(language))
            tables = replace(usual.tables, **CHANGES[variant])
            usual.with_keyboard(tables, usual.vocabulary).save(path)
        return path

    def _scores(self, test: str, variant: str = "", **typist: object) -> KeystrokeScores:
        language = test.partition("/")[0]
        model, speller = self.model(language, variant), self.spellers.get(language)
        return morphkey.evaluate_model(model, self.data / test, speller=speller, **typist).keystrokes


def savings(bench: Bench, languages: list[str]) -> None:
    ratios: dict[str, list[float]] = {name: [] for name in TYPISTS}

    def row(name: str) -> list[object]:
        scores = {typist: bench.scores(name, **how) for typist, how in TYPISTS.items()}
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
    print_table(header, map(row, bench.tests(languages)))
    if ratios[""]:
        means = [f"{statistics.geometric_mean(each):.2f}" for each in ratios.values()]
        label = f"times the word list's savings, over {len(ratios[''])} polysynthetic tests"
        print_table(["", "morphkey", "learning", "overlooking"], [[label, *means]])


def slips(bench: Bench, languages: list[str]) -> None:
    mended = []

    def row(test: str) -> list[object]:
        scores = bench.scores(test, slips=USUAL_SLIPS)
        ours, theirs = scores.keyboard, scores.word_list
        mended.append(ours.mended_by_a_tap or 0.0)
        clean = bench.scores(test).keyboard.saved.value
        return [test, clean, ours.saved.value, theirs.saved.value, ours.mended_by_a_tap, theirs.mended_by_a_tap]

    def rows() -> Iterator[list[object]]:
        yield from map(row, bench.tests(languages))
        yield ["mean", "", "", "", statistics.fmean(mended), ""]

    header = ["test", "no slips", "with slips", "word list that corrects", "mended by a tap", "by the word list"]
    print_table(header, rows())


def slots(bench: Bench, languages: list[str]) -> None:
    def row(test: str) -> list[object]:
        scores = bench.scores(test, slots=MANY_SLOTS)
        ours, theirs = scores.keyboard.saved.value, scores.word_list.saved.value
        return [test, theirs, ours, ours - theirs]

    print_table([f"test, with {MANY_SLOTS} slots", "word list", "morphkey", "lead"], map(row, bench.tests(languages)))


def few(bench: Bench, languages: list[str]) -> None:
    """Each build's savings, and those after reading."""

    def row(test: str) -> list[object]:
        many = bench.scores(test)
        found = (many.word_list, many.keyboard, bench.scores(test, "few").keyboard)
        return [test, *(f"{each.saved.value:.1f}, {each.after_reading:.1f}" for each in found)]

    print_table(["test", "word list", "`--offer many`", "`--offer few`"], map(row, bench.tests(languages)))


def missed_spaces(bench: Bench, languages: list[str]) -> None:
    def row(test: str) -> list[object]:
        with scaled("missed_space", 1e-30):
            unmended = bench.scores.__wrapped__(test, missed_spaces=USUAL_SLIPS)
        found = (bench.scores(test), unmended, bench.scores(test, missed_spaces=USUAL_SLIPS))
        return [test, *(f"{each.keyboard.saved.value:.2f}" for each in found)]

    print_table(["test", "none missed", "missed, never mended", "missed"], map(row, bench.tests(languages)))


def new_words(bench: Bench, languages: list[str], variants: tuple[str, ...] = ("", "speller")) -> None:
    """For the languages that have a spelling checker: as built by default, and with the checker."""

    def row(language: str, variant: str) -> list[object]:
        test = f"{language}/test.txt"
        scores = bench.scores(test, variant) if variant else bench.scores(test)
        new = scores.new_words
        return [
            language,
            variant or "default",
            scores.keyboard.saved.value,
            new.percent,
            f"{new.non_words_percent:.2f}",
        ]

    rows = (row(language, variant) for language in languages if language in bench.spellers for variant in variants)
    print_table(["language", "build", "saved", "new words", "non-words"], rows)


def other_new_words(bench: Bench, languages: list[str]) -> None:
    new_words(bench, languages, ("none", "all"))


def no_network(bench: Bench, languages: list[str]) -> None:
    new_words(bench, languages, ("no-network",))


def sizes(bench: Bench, languages: list[str]) -> None:
    def row(language: str) -> list[object]:
        segmenter = morphkey.load(bench.model(language))
        corpus = read_corpus(bench.text(language), gold=bench.gold(language))
        models = (segmenter.train_keyboard(corpus, KeyboardSettings(megabytes=size)) for size in SIZES)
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
    def row(language: str, runtime: str) -> list[object]:
        path = bench.model(language)
        sentences = plain_sentences(read_corpus(bench.data / language / "test.txt"), morphkey.load(path).orthography)
        command = [*MORPHKEY, "suggest", path]
        if runtime == "Node":
            command = ["node", path.with_suffix(".mjs")]
            measure(*MORPHKEY, "export", "js", path, "-o", command[1])
        with subprocess.Popen(
            [*command, "--jsonl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        ) as process:
            piped = Piped(process)
            list(type_sentences(piped, sentences))
        first, *rest = piped.milliseconds
        megabytes = morphkey.inspect_model(path).bytes_in["keyboard"] / 1e6
        figures = (megabytes, first / 1000, statistics.median(rest), statistics.quantiles(rest, n=100)[-1])
        return [language, runtime, *(f"{figure:.2f}" for figure in figures)]

    header = ["language", "in", "keyboard, MB", "first reply, s", "median, ms", "99th percentile, ms"]
    print_table(header, (row(language, runtime) for language in languages for runtime in ("Python", "Node")))


def building(bench: Bench, languages: list[str]) -> None:
    """The whole command with its report. The model is kept for the other tables."""

    def row(language: str) -> list[object]:
        gold = [part for path in bench.gold(language) for part in ("--gold", path)]
        path = bench.models / f"{language}.morphkey"
        cost = measure(*MORPHKEY, "build", bench.text(language), *gold, "-o", path)
        words = sum(morphkey.load(path).vocabulary.counts.values())
        return [language, f"{words:,}", cost.seconds, round(cost.peak_megabytes)]

    print_table(["language", "words", "seconds", "MB"], map(row, languages))


def main() -> None:
    order = (
        building,
        savings,
        slips,
        missed_spaces,
        few,
        slots,
        new_words,
        other_new_words,
        no_network,
        sizes,
        latency,
    )
    tables = {table.__name__: table for table in order}
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", help="by default, each that has a test.txt")
    parser.add_argument("--tables", nargs="+", choices=tables, default=list(tables))
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    parser.add_argument("--spellers", nargs="+", default=[], metavar="LANGUAGE=FILE", help="to count non-words")
    options = parser.parse_args()
    languages = options.languages or sorted(path.parent.name for path in options.data.glob("*/test.txt"))
    spellers = {language: Path(path) for language, path in (each.split("=", 1) for each in options.spellers)}
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.data, options.models or Path(scratch), spellers)
        bench.models.mkdir(parents=True, exist_ok=True)
        for name in options.tables:
            tables[name](bench, languages)


if __name__ == "__main__":
    main()

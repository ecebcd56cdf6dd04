"""Reproduces the keyboard's constants, on text that is held out from each language's training files.

It prints what each constant of `keyboard/tuning.py` saves when it is lowered or raised. With --ranker, it instead
takes one step of policy iteration from the present ranker for many or for few offers, and writes
`keyboard/decode/ranker.json`.
"""

import json
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from harness import arguments, print_table
from ranker_fitting import fit_ranker, typing_examples

import morphkey
from morphkey import Model, Text
from morphkey.corpus.corpus import Passage
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.keystrokes import plain_sentences, score_keystrokes
from morphkey.evaluate.typist import USUAL_SLIPS, Typist
from morphkey.keyboard import tuning
from morphkey.keyboard.keyboard import Keyboard

LANGUAGES = ("iku", "ess", "hch", "ckt", "crk", "tur", "zul", "quc")
HELD_OUT_CHARACTERS, HELD_OUT_COUNTS = 20_000, 0.04
SMALL_CORPORA = (3_000, 40_000)
TYPISTS = {"careful": Typist(), "slipping": Typist(slips=USUAL_SLIPS), "learning": Typist(learn=True)}
CACHE_WEIGHTS = [f"{cache}.{feature}" for cache in ("learned", "recent") for feature in tuning.CACHE_FEATURES]


class Language(NamedTuple):
    model: Model
    held_out: list[Passage]
    small: list[Model]
    """Keyboards from the first SMALL_CORPORA characters of the text."""


def prepare(folder: Path, models: Path) -> Language:
    """Held out: the last third of any gold sentences, or else the end of the text, or a share of a list's counts."""
    gold = (folder / "gold.tsv").read_text("utf-8").splitlines() if (folder / "gold.tsv").exists() else []
    if (folder / "text.txt").exists():
        text = (folder / "text.txt").read_text("utf-8").splitlines()
        count = sum(size < HELD_OUT_CHARACTERS for size in accumulate(len(line) + 1 for line in reversed(text)))
        text, held_out = text[:-count], text[-count:]
        if gold and read_corpus(folder / "gold.tsv").sentences:
            gold, held_out = gold[: 2 * len(gold) // 3], gold[2 * len(gold) // 3 :]
    else:
        generator, rows = np.random.default_rng(0), (folder / "words.tsv").read_text("utf-8").splitlines()
        counts = {word: int(count) for word, count in (row.split("\t") for row in rows)}
        drawn = dict(zip(counts, generator.binomial(list(counts.values()), HELD_OUT_COUNTS), strict=True))
        text = [f"{word}\t{count - drawn[word]}" for word, count in counts.items() if count > drawn[word]]
        held_out = generator.permutation(np.repeat(list(drawn), list(drawn.values()))).tolist()
    if not (path := models / f"{folder.name}-tuning.morphkey").exists():
        morphkey.build(Text("\n".join(text)), gold=Text("\n".join(gold)) if gold else None, output=path)
    model = morphkey.load(path)
    starts = ("\n".join(text)[:size].rpartition("\n")[0] for size in SMALL_CORPORA)
    small = [model.train_keyboard(read_corpus(Text(start))) for start in starts]
    return Language(model, plain_sentences(read_corpus(Text("\n".join(held_out))), model.orthography), small)


@contextmanager
def scaled(name: str, factor: float) -> Iterator[None]:
    table = next((each for each in (tuning.SETTINGS, tuning.CHANNEL, tuning.ADAPTATION) if name in each), {name: 0})

    def put(value: float) -> None:
        table[name] = value
        tuning.TUNING[:] = tuple(tuning.SETTINGS.values())

    put(factor * (usual := table[name]))
    yield
    put(usual)


def retuned(model: Model, name: str, factor: float) -> Keyboard:
    """A keyboard reads some constants only when it is made."""
    keyboard = Keyboard(model.tables, model.orthography)
    if name in CACHE_WEIGHTS:
        cache, feature = name.split(".")
        keyboard.language_model.cache_weights[feature][int(cache == "recent")] *= factor
    return keyboard


def row(languages: list[Language], name: str, factor: float) -> list[object]:
    with scaled(name, factor):
        scores = {
            kind: [
                score_keystrokes(retuned(model, name, factor), model.vocabulary.counts, held_out, typist)
                for model, held_out, _ in languages
            ]
            for kind, typist in TYPISTS.items()
        }
    means = [statistics.fmean(each.keyboard.saved.value for each in found) for found in scores.values()]
    new_words = statistics.fmean(each.new_words.percent for each in scores["careful"])
    on_boundary = [each.keyboard.on_boundary for each in scores["careful"] if each.keyboard.on_boundary]
    return [
        name,
        f"{factor:g}",
        *(f"{mean:.2f}" for mean in means),
        new_words,
        statistics.fmean(on_boundary) if on_boundary else "",
    ]


def write_ranker(languages: list[Language], offer: str) -> None:
    """Half of each text is typed without learning, and half with it. Small corpora are common, so they have a say."""
    examples = []
    for model, held_out, small in languages:
        sentences, half = [each.text for each in held_out], len(held_out) // 2
        for part, learn in ((sentences[:half], False), (sentences[half:], True)):
            examples += typing_examples(model.keyboard.plain(), part, learn, offer)
        for each in small:
            examples += typing_examples(each.keyboard.plain(), sentences[: half // 3], False, offer)
    path = Path(str(files("morphkey.keyboard.decode") / "ranker.json"))
    weights = {name: rows.tolist() for name, rows in fit_ranker(examples, offer)._asdict().items()}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {offer: weights}) + "\n", "ascii")


def main() -> None:
    names = [*tuning.SETTINGS, *tuning.CHANNEL, *tuning.ADAPTATION, *CACHE_WEIGHTS]
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    parser.add_argument("--constants", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--factors", nargs="+", type=float, default=[0.7, 1.4])
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    parser.add_argument("--ranker", choices=list(tuning.SLOT_COSTS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (models := options.models or Path(scratch)).mkdir(parents=True, exist_ok=True)
        languages = [prepare(options.data / name, models) for name in options.languages]
    if options.ranker:
        write_ranker(languages, options.ranker)
    else:
        changes = [("as they are", 1.0), *((name, factor) for name in options.constants for factor in options.factors)]
        header = ["constant", "times", *TYPISTS, "new words", "on a boundary"]
        print_table(header, (row(languages, *change) for change in changes))


if __name__ == "__main__":
    main()

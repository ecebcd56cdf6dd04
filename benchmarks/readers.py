"""Counts for real files, the accuracy of alignment, held-out cells of paradigms, and the speed of reading."""

import logging
import random
import re
import sys
import tempfile
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

from harness import MORPHKEY, arguments, measure, print_table

import morphkey
from morphkey.corpus.alignment import _align, align
from morphkey.corpus.limits import KEYBOARD
from morphkey.corpus.reading import read_as_written
from morphkey.text.sampling import share
from morphkey.text.segmentation import Segmentation

Rows = Iterator[list[object]]
VOWELS = "aeiouаеиоуыэюяё"
GOLD_LANGUAGES = ("ckt", "quc", "hch", "nah", "zul")


def counts(formats: Path) -> Rows:
    for path in sorted(formats.iterdir()):
        # The CLDF sample has examples from many languages.
        reading = morphkey.ReadOptions(languages=["lati1261"] if path.name == "cldf" else [])
        found = morphkey.inspect(path, reading=reading)
        [report] = found.files
        numbers = (report.sentences, report.entries, found.words, report.affixes, report.words_with_morphs)
        yield [
            path.name,
            report.format,
            *(f"{n:,}" if n else "" for n in (*numbers, report.words_spelled, report.words_cut)),
        ]


# Each change takes two neighbouring written morphs to what a linguist would give as their underlying forms.
Change = Callable[[str, str, random.Random, str], tuple[str, str] | None]


def elision(left: str, right: str, chance: random.Random, letters: str) -> tuple[str, str] | None:
    vowels = [letter for letter in letters if letter in VOWELS]
    return (left + chance.choice(vowels), right) if left[-1] not in VOWELS and right[0] in VOWELS else None


def consonant_loss(left: str, right: str, chance: random.Random, letters: str) -> tuple[str, str] | None:
    consonants = [letter for letter in letters if letter not in VOWELS]
    return (left + chance.choice(consonants), right) if left[-1] in VOWELS and right[0] not in VOWELS else None


def assimilation(left: str, right: str, chance: random.Random, letters: str) -> tuple[str, str] | None:
    consonants = [letter for letter in letters if letter not in VOWELS + left[-1]]
    return (left[:-1] + chance.choice(consonants), right) if left[-1] not in VOWELS else None


def mutation(left: str, right: str, chance: random.Random, letters: str) -> tuple[str, str] | None:
    consonants = [letter for letter in letters if letter not in VOWELS + right[0]]
    return (left, chance.choice(consonants) + right[1:]) if right[0] not in VOWELS else None


def harmony(left: str, right: str, chance: random.Random, letters: str) -> tuple[str, str] | None:
    vowel = chance.choice([letter for letter in letters if letter in VOWELS])
    changed = re.sub(f"[{VOWELS}]", vowel, right)
    return (left, changed) if changed != right else None


def epenthesis(left: str, right: str, chance: random.Random, letters: str) -> tuple[str, str] | None:
    """The added sound is written as a part of either morph, which nothing in the underlying forms tells."""
    if chance.random() < 0.5:
        return (left[:-1], right) if len(left) > 1 else None
    return (left, right[1:]) if len(right) > 1 else None


CHANGES: dict[str, list[Change]] = {
    "vowel lost before a vowel": [elision],
    "consonant lost before a consonant": [consonant_loss],
    "last consonant changed": [assimilation],
    "first consonant changed": [mutation],
    "vowel harmony": [harmony],
    "sound added between morphs": [epenthesis],
    "any of these, at every boundary": [elision, consonant_loss, assimilation, mutation, harmony, epenthesis],
}


def surface_gold(data: Path) -> Iterator[tuple[list[tuple[str, ...]], str]]:
    """Up to 600 words of each language, as morphs, with its twenty commonest letters."""
    for language in GOLD_LANGUAGES:
        lines = morphkey.convert(gold=data / language / "gold.tsv", words=True)
        words = [tuple(analysis.split(">")) for line in lines if ">" in (analysis := line.split("\t")[1])]
        letters = Counter(letter for morphs in words for letter in "".join(morphs) if letter.isalpha())
        yield random.Random(0).sample(words, min(600, len(words))), "".join(dict(letters.most_common(20)))


def accuracy(data: Path) -> Rows:
    gold = list(surface_gold(data))
    for name, changes in CHANGES.items():
        chance, tally = random.Random(0), Counter[str]()
        for words, letters in gold:
            for written in words:
                morphs = list(written)
                places = chance.sample(range(len(morphs) - 1), len(morphs) - 1)
                for place in places:
                    if changed := chance.choice(changes)(morphs[place], morphs[place + 1], chance, letters):
                        morphs[place : place + 2] = changed
                        if len(changes) == 1:
                            break
                if tuple(morphs) != written:
                    word, truth, _, _ = Segmentation.from_morphs(written)
                    found = set(align(word, morphs).cuts or ())
                    by_length = set(accumulate(map(len, morphs[:-1])))
                    tally.update(words=1, true=len(truth), found=len(found), right=len(found & set(truth)))
                    tally.update(exact=found == set(truth), by_length=by_length == set(truth))
        shares = [("right", "found"), ("right", "true"), ("exact", "words"), ("by_length", "words")]
        yield [name, f"{tally['words']:,}", *(100 * tally[part] / tally[whole] for part, whole in shares)]


def unrelated(data: Path) -> float:
    """The percentage of words that get a cut from the morphs of another word."""
    pairs = [pair for words, _ in surface_gold(data) for pair in pairwise(words)]
    return 100 * sum(bool(align("".join(word), morphs).cuts) for word, morphs in pairs) / len(pairs)


def paradigms(paths: list[Path]) -> Rows:
    """A dictionary lists 100 stems. Sixty of them have tables, from which a fifth of the cells are held out."""
    for path in paths:
        chance, tables = random.Random(0), defaultdict[str, list[tuple[str, str]]](list)
        for lemma, form, tags in (line.split("\t") for line in path.read_text("utf-8").splitlines() if line):
            if len(lemma) > 3 and lemma.islower() and form.isalpha() and lemma in form and lemma != form:
                tables[lemma].append((form, tags))
        stems = chance.sample(sorted(stem for stem in tables if len(set(tables[stem])) >= 5), 100)
        kept = [(stem, *cell) for stem in stems[:60] for cell in tables[stem] if chance.random() > 0.2]
        files = [
            morphkey.Text("\n".join(f"{stem}-" for stem in stems), "dictionary.txt"),
            morphkey.Text("\n".join(f"{form}\t{tags}" for _, form, tags in kept), "paradigms.tsv"),
        ]
        model, seen = morphkey.build(files), {form for _, form, _ in kept}
        row: list[object] = [path.name, f"{len(seen):,}"]
        for part in (stems[:60], stems[60:]):
            held = sorted({form for stem in part for form, _ in tables[stem]} - seen)
            held = chance.sample(held, min(200, len(held)))
            scores = morphkey.evaluate_model(model, morphkey.Text("".join(f"{form}.\n" for form in held))).keystrokes
            assert scores
            row += [100 * share(held, partial(is_offered, model)), scores.keyboard.saved.value]
        yield row


def is_offered(model: morphkey.Model, form: str) -> bool:
    """Whether a suggestion finishes the form before its last letter is typed."""
    session = model.session(learning=False)
    return any(
        (form[: length - each.delete] + each.insert).rstrip() == form
        for length in range(len(form))
        for each in session.suggest(form[:length])
    )


def repeated(path: Path, times: int) -> bytes:
    """The file with its records repeated."""
    data = path.read_bytes()
    for start, end in (
        (b"<paragraphs>", b"</paragraphs>"),
        (b"</header>", b"</lift>"),
        (b"</TIME_ORDER>", b"<LINGUISTIC_TYPE "),
    ):
        if start in data:
            first = data.index(start) + len(start)
            last = data.index(end, first)
            # ELAN's tiers and annotations need names of their own.
            copies = (re.sub(rb'="(a[0-9]+|P-\w+)"', rb'="\1@%d"' % copy, data[first:last]) for copy in range(times))
            return data[:first] + b"".join(copies) + data[last:]
    return (data + b"\n") * times


LAYOUTS = {
    "chat.txt": "12/3/24, 21:{minute:02} - {who}: {line}",
    "chat.json": '{{"from": "{who}", "text": "{line}"}}',
    "page.html": "<p>{line}</p>",
    "page.md": "{line}\n",
    "glossary.txt": "{word} - {meaning}",
    "paradigm.csv": "{meaning},{word}de,{word}ler,{word}in",
}


def laid_out(text: Path, folder: Path) -> Iterator[Path]:
    """A text, and its lines or their first words in the formats that have no published file here."""
    yield text
    lines, chance = text.read_text("utf-8").splitlines(), random.Random(0)
    for name, layout in LAYOUTS.items():
        rows = (
            layout.format(
                line=line,
                word=line.split()[0],
                minute=number % 60,
                who=chance.choice(["Ana", "Kim"]),
                meaning=chance.choice(["house", "small child", "water", "to sleep"]),
            )
            for number, line in enumerate(lines[:5000])
        )
        (folder / name).write_text("\n".join(rows), "utf-8")
        yield folder / name


def cpu_seconds(work: Callable[[], object], runs: int = 3) -> float:
    def once() -> float:
        _align.cache_clear()
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(runs))


def growth(data: Path, folder: Path) -> Rows:
    formats = data / "formats"
    names = (
        "kakabe-toolbox.txt",
        "apalai.flextext",
        "apalai.lift",
        "turkish.eaf",
        "yupik.conllu",
        "1john.SFM",
        "sencoten-wordlist.tsv",
    )
    largest = max(path.stat().st_size for path in formats.iterdir())
    (made := folder / "made").mkdir()
    for path in (*(formats / name for name in names), *laid_out(data / "tur" / "text.txt", made)):
        row: list[object] = [path.name]
        for size in (largest, 10 * largest):
            (copy := folder / path.name).write_bytes(repeated(path, max(1, round(size / path.stat().st_size))))
            seconds = cpu_seconds(partial(read_as_written, copy), runs=1)
            row += [copy.stat().st_size / 1e6, f"{seconds:.2f}"]
        yield [*row, round(measure(*MORPHKEY, "convert", copy).peak_megabytes)]


def large(data: Path, folder: Path) -> Rows:
    """A real text, and one just under the limit. A seventh of its words are spliced, so that its vocabulary grows."""
    real, made = data / "kin" / "text.txt", folder / "text.txt"
    words, chance, size = real.read_text("utf-8").split(), random.Random(0), 0

    def word() -> str:
        first, second = chance.choices(words, k=2)
        return first[: chance.randint(3, 7)] + second[-chance.randint(3, 7) :] if chance.random() < 1 / 7 else first

    with made.open("w", encoding="utf-8") as file:
        while size < 0.99 * KEYBOARD.characters:
            size += file.write(" ".join(word() for _ in range(chance.randint(3, 25))) + "\n")
    for name, path in (("Kinyarwanda", real), ("made from its words", made)):
        costs = [measure(*MORPHKEY, command, path) for command in ("convert", "inspect")]
        figures = (figure for cost in costs for figure in (cost.cpu_seconds, round(cost.peak_megabytes)))
        yield [name, path.stat().st_size / 1e6, *figures]


def peers(formats: Path) -> Rows:
    """Libraries that only parse a format, where one is installed."""
    import conllu

    readers: dict[str, tuple[str, Callable[[Path], object]]] = {
        "yupik.conllu": ("conllu.parse", lambda path: conllu.parse(path.read_text(encoding="utf-8")))
    }
    try:
        import pympi

        readers["turkish.eaf"] = ("pympi.Eaf", lambda path: pympi.Eaf(str(path)))
    except ImportError:
        print("pympi-ling is not installed, so ELAN has no peer.", file=sys.stderr)
    for name, (peer, read) in readers.items():
        times = [1000 * cpu_seconds(partial(each, formats / name), runs=5) for each in (read_as_written, read)]
        yield [name, times[0], peer, times[1]]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["counts", "alignment", "paradigms", "growth", "large", "peers"])
    parser.add_argument("--unimorph", type=Path, nargs="*", default=[], help="tables of lemma, form and tags")
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    formats = given.data / "formats"
    if given.only in (None, "counts"):
        print_table(
            ["file", "format", "sentences", "entries", "words", "seeds", "with several morphs", "spelled", "cut"],
            counts(formats),
        )
    if given.only in (None, "alignment"):
        print_table(["change", "words", "precision", "recall", "words right", "by morph lengths"], accuracy(given.data))
        print(f"Given the morphs of another word, {unrelated(given.data):.1f}% of words get a cut.\n")
    if given.only in (None, "paradigms") and given.unimorph:
        header = ["language", "forms", "other cells: offered", "saved", "other stems: offered", "saved"]
        print_table(header, paradigms(given.unimorph))
    if given.only in (None, "growth"):
        with tempfile.TemporaryDirectory() as folder:
            print_table(["repeated file", *["MB", "CPU s"] * 2, "memory, MB"], growth(given.data, Path(folder)))
    if given.only in (None, "large"):
        with tempfile.TemporaryDirectory() as folder:
            header = ["text", "MB", "`convert`, CPU s", "memory, MB", "`inspect`, CPU s", "memory, MB"]
            print_table(header, large(given.data, Path(folder)))
    if given.only in (None, "peers"):
        print_table(["file", "morphkey, ms", "peer", "peer, ms"], peers(formats))


if __name__ == "__main__":
    main()

"""Keyboards from `export keys`, typed on in Keyman's own engines."""

import subprocess
import tempfile
import unicodedata
import zipfile
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path

from harness import arguments, print_table
from keyman import beginning, build, phone
from keyman_core import Core

import morphkey
from morphkey.export.keys.computer import TURN, Chord, ComputerKeys
from morphkey.export.keys.rules import NO_CAPS_LOCK, RIGHT_ALT, SHIFT, VIRTUAL_KEYS
from morphkey.keyboard.keys.layout import Layout

ABOUT = {"language": "qaa", "name": "Test", "author": "Test"}
ID = "test_qaa_test"
TONES = ("", "\u0301", "\u0300", "\u0303", "\u0309", "\u0304")


def in_persian(line: str) -> str:
    return line.lower().translate(str.maketrans("aceghiklmnopqrstuwö'", "اچهگحیکلمنوپقرستژشآ\u200c"))


def with_tones(line: str) -> str:
    letters = enumerate(line.translate(str.maketrans("öwqg", "ɛọêơ")))
    toned = (letter + TONES[place % len(TONES)] * (letter in "aeiouɛọêơ") for place, letter in letters)
    return unicodedata.normalize("NFC", "".join(toned))


def in_ethiopic(line: str) -> str:
    """A syllable for each pair of letters, which makes well over a hundred."""
    signs = [chr(code) for code in range(0x1200, 0x1348) if chr(code).isalpha()]
    words = line.lower().replace(".", "").split()
    return " ".join("".join(signs[(31 * ord(a) + ord(b)) % len(signs)] for a, b in pairwise(word)) for word in words)


# The demo's language in other letters, for scripts that the data lacks.
RESPELLINGS = {"Persian": in_persian, "tones": with_tones, "Ethiopic": in_ethiopic}


def corpora(
    data: Path, names: list[str], models: Path, characters: int
) -> Iterator[tuple[str, morphkey.Model, list[str]]]:
    for name in names:
        if name in RESPELLINGS:
            demo = morphkey.demo_files(600, 1).text.content.splitlines()
            lines = list(map(RESPELLINGS[name], demo))
            model, test = morphkey.build(morphkey.Text("\n".join(lines[:550])), segmenter="bpe"), "\n".join(lines[550:])
        else:
            model, test = build(data / name, models), (data / name / "test.txt").read_text(encoding="utf-8")
        yield name, model, [" ".join(line[:80].split()[:8]) + " " for line in beginning(test, characters)]


def every_letter(layout: Layout) -> list[str]:
    """What the corpus's letters and their capitals write, each after a space so that none joins another."""
    letters = [*layout.letters.own, *sorted(layout.letters.foreign)]
    texts = [*map(layout.written, letters), *filter(None, map(layout.capital, letters) if layout.has_capitals else ())]
    return [piece for text in [*texts, *"0123456789.,?!", *layout.own_digits] for piece in (text, " ")]


def strokes_for(text: str, keys: ComputerKeys) -> list[tuple[int, int]]:
    """By the chart: one chord, or an earlier letter and the key that turns it, or a letter and its accents."""

    def stroke(chord: Chord) -> tuple[int, int]:
        return VIRTUAL_KEYS[chord.key][1], RIGHT_ALT * chord.alt | SHIFT * chord.shift

    chords = {written: chord for chord, written in keys.writes.items()} | {" ": Chord(" ")}
    if text in chords:
        return [stroke(chords[text])]
    if earlier := next((first for first, turned in keys.turns.items() if turned == text), None):
        return [*strokes_for(earlier, keys), stroke(TURN)]
    return [stroke(chords[part]) for part in unicodedata.normalize("NFD", text)]


def unpacked(package: Path) -> Path:
    with zipfile.ZipFile(package) as archive:
        archive.extractall(package.with_suffix(""))
    return package.with_suffix("")


def check_keys(
    name: str, model: morphkey.Model, lines: list[str], options: Namespace, scratch: Path
) -> Iterator[list[object]]:
    layout, keys = model.layout, ComputerKeys(model.layout)
    morphkey.export_keys(model, scratch / "keys.kmp", **ABOUT)
    model_id = morphkey.export_keyman(model, scratch / "words.kmp", **ABOUT)
    builds, dictionary = (
        {"package": unpacked(scratch / "keys.kmp")},
        unpacked(scratch / "words.kmp") / f"{model_id}.model.js",
    )
    if options.compiler:
        morphkey.export_keys(model, scratch / "project", source=True, licence="MIT", overwrite=True, **ABOUT)
        builds["source"] = scratch / "project/source"
        subprocess.run(
            [*options.compiler.split(), builds["source"] / f"{ID}.kmn", builds["source"] / f"{ID}.kmx"], check=True
        )
    # Accents are typed by themselves where they have keys.
    marks = {key.letter for row in layout.rows for key in row if unicodedata.combining(key.letter[0])}
    sentences = [[piece for letter in line for piece in pieces_of(letter, marks, layout)] for line in lines]
    texts = [every_letter(layout), *sentences]
    wanted = [unicodedata.normalize(layout.form, "".join(pieces)) for pieces in texts]
    strokes = [[strokes_for(piece, keys) for piece in pieces] for pieces in texts]

    def right(typed: list[str]) -> str:
        for one, other in zip(typed, wanted, strict=True):
            if one != other:
                print(f"{name}: {one!r} for {other!r}")
        return f"{sum(map(str.__eq__, typed, wanted))} of {len(wanted)}"

    for kind, folder in builds.items():
        core = Core(folder / f"{ID}.kmx")
        # Keyman Core remembers only the last 64 characters, so it gets a few pieces at a time.
        in_core = [
            "".join(core.type(chain(*each[start:end])) for start, end in spans(pieces))
            for each, pieces in zip(strokes, texts, strict=True)
        ]
        yield [name, kind, "Core", "", right(in_core), "", ""]
        for engine in options.engine:
            with phone(engine, folder / f"{ID}.js", dictionary) as page:
                results = {}
                for way in ("touch", "hardware"):
                    results[way] = [
                        page.evaluate(
                            "([pieces, how]) => write(phone, pieces, how)",
                            [
                                pieces,
                                {"strokes": way == "hardware" and with_locks(each), "takesSuggestions": place > 0},
                            ],
                        )
                        for place, (pieces, each) in enumerate(zip(texts, strokes, strict=True))
                    ]
                typed = [right([each["text"] for each in found]) for found in results.values()]
                counts = [
                    sum(each[count] for found in results.values() for each in found) for count in ("held", "taps")
                ]
                yield [name, kind, engine.name, *typed, *counts]


def pieces_of(letter: str, marks: set[str], layout: Layout) -> list[str]:
    parts = unicodedata.normalize("NFD", letter)
    base = unicodedata.normalize("NFC", "".join(part for part in parts if part not in marks))
    return [*map(layout.written, base), *(part for part in parts if part in marks)]


def spans(pieces: list[str]) -> Iterator[tuple[int, int]]:
    ends = [place + 1 for place, piece in enumerate(pieces) if piece == " "]
    return zip([0, *ends], ends, strict=False)


def with_locks(strokes: list[list[tuple[int, int]]]) -> list[list[tuple[int, int, int]]]:
    return [[(key, modifiers, NO_CAPS_LOCK) for key, modifiers in each] for each in strokes]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="*", default=["ckt", "hch", "quc", "tur", *RESPELLINGS])
    parser.add_argument("--engine", type=Path, nargs="+", default=[], help="folders of Keyman's engine")
    parser.add_argument("--compiler", help="a command that takes FILE.kmn and FILE.kmx, and also writes FILE.js")
    parser.add_argument("--models", type=Path, help="a folder that keeps LANGUAGE.morphkey between runs")
    parser.add_argument("--characters", type=int, default=400, help="how much of each test text to type")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        found = list(corpora(options.data, options.languages, options.models or scratch, options.characters))
        layouts = {name: model.layout for name, model, _ in found}
        print_table(
            ["language", "letters", "at one touch %", "widest row, with Shift and Backspace"],
            (
                [
                    name,
                    len(each.letters.own) + len(each.letters.foreign),
                    100 * each.share_at_one_touch,
                    widest_row(each),
                ]
                for name, each in layouts.items()
            ),
        )
        header = ["language", "from", "engine", "right by touch", "right by hardware", "long presses", "suggestions"]
        print_table(header, (row for each in found for row in check_keys(*each, options, scratch)))


def widest_row(layout: Layout) -> int:
    return max(*map(len, layout.rows), len(layout.rows[-1]) + 1 + layout.has_capitals)


if __name__ == "__main__":
    main()

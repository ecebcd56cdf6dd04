"""Suggestions in Keyman's engine on keyboards for syllabics, where a vowel's key rewrites the consonant's sign."""

import json
import random
import re
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from harness import arguments, print_table
from keyman import build, phone
from playwright.sync_api import Page

from morphkey.export.keyman import keyman_script
from morphkey.text.syllabics import TABLES

CREE_Y = "\u1540"
"""What Keyman's keyboard for Plains Cree shows for y until its vowel comes."""
FEW_WORDS = 25

Case = dict[str, Any]


def written(keys: str, table: str | None) -> str:
    """Without a table, in Roman letters."""
    return (TABLES[table].convert(keys) or "") if table else keys


def inuktitut_words(test: str, table: str | None) -> Iterator[tuple[str, str]]:
    """The keys of each word, after the text before it."""
    for line in test.splitlines():
        tokens = [TABLES["iu-Latn"].convert(word) or "" for word in line.split()]
        for place, keys in enumerate(tokens):
            if keys.isascii() and keys.isalpha():
                yield "".join(written(each, table) + " " for each in tokens[:place]), keys


def slips(test: str, table: str | None) -> Iterator[Case]:
    chance = random.Random(0)
    for before, keys in inuktitut_words(test, table):
        if len(keys) >= 6:
            place, choice = chance.randrange(1, len(keys) - 2), chance.random()
            yield case(before, keys, keys[: place + 3], keys[: place + 1], table) | {"place": place, "choice": choice}


def before_g(pattern: str, test: str, table: str | None) -> Iterator[Case]:
    for before, keys in inuktitut_words(test, table):
        if found := re.search(pattern, keys):
            yield case(before, keys, keys[: found.end() - 1], keys[: found.end()], table)


def before_cree_vowel(test: str, table: str | None) -> Iterator[Case]:
    for word in test.split():
        if (found := re.search("(?<=.)y[aeioâêîô]", word)) and written(word, "crk-Cans"):
            reached = word[: found.end()]
            yield case("", word, written(reached, table)[:-1] + CREE_Y * bool(table), reached, table)


def case(before: str, word: str, keys: str, reached: str, table: str | None) -> Case:
    """After these keys, a right suggestion must write the word at least as far as `reached`."""
    length = len(before + written(reached, table))
    return {"before": before, "target": before + written(word, table), "keys": list(keys), "length": length}


def count(page: Page, function: str, cases: list[Case]) -> str:
    right = page.evaluate(f"(cases) => {function}(phone, JSON.parse(cases))", json.dumps(cases))
    return f"{right} of {len(cases)}"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--engine", type=Path, nargs="+", required=True, help="folders of Keyman's engine")
    parser.add_argument("--keyboard", type=Path, required=True, help="the script of inuktitut_pirurvik")
    parser.add_argument("--words", type=int, default=110, help="how many get a slip, and how many have a Cree y")
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    options = parser.parse_args()
    inuktitut, cree = ((options.data / name).read_text("utf-8") for name in ("iku/test-syllabics.txt", "crk/test.txt"))
    measures = {
        "iku": [
            ("a slip", "countMended", partial(slips, inuktitut), options.words),
            ("nn, before g", "countOffered", partial(before_g, "nng", inuktitut), FEW_WORDS),
            ("n, before g", "countOffered", partial(before_g, "(?<!n)ng", inuktitut), FEW_WORDS),
        ],
        "crk": [("y, before a vowel", "countOffered", partial(before_cree_vowel, cree), options.words)],
    }

    def rows(scratch: Path) -> Iterator[list[object]]:
        for language, table in [("iku", "iu-Cans"), ("crk", "crk-Cans"), ("iku", None), ("crk", None)]:
            model = build(options.data / language, options.models or scratch, table)
            (script := scratch / "model.js").write_text(keyman_script(model), encoding="ascii")
            for engine in options.engine if table else options.engine[:1]:
                with phone(engine, options.keyboard if table else engine / "sil_euro_latin.js", script) as page:
                    for name, function, cases, most in measures[language]:
                        yield [table or language, name, engine.name, count(page, function, list(cases(table))[:most])]

    with tempfile.TemporaryDirectory() as folder:
        print_table(["language", "after", "engine", "a right suggestion"], rows(Path(folder)))


if __name__ == "__main__":
    main()

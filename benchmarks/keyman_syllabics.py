"""Suggestions in Keyman's engine on keyboards for syllabics, where a vowel's key rewrites the consonant's sign."""

import json
import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import arguments, print_table
from keyman import build, phone
from playwright.sync_api import Page

from morphkey.export.keyman import keyman_script
from morphkey.text.syllabics import TABLES

CREE_Y = "\u1540"
"""What Keyman's keyboard for Plains Cree shows for y until its vowel comes."""

Case = dict[str, Any]


def in_signs(keys: str, table: str = "iu-Cans") -> str:
    return TABLES[table].convert(keys) or ""


def words_of(test: str) -> Iterator[tuple[str, str, str]]:
    """Each Inuktitut word with the text before it and its keys."""
    for line in test.splitlines():
        for place, word in enumerate(tokens := line.split()):
            keys = TABLES["iu-Latn"].convert(word) or ""
            if keys.isascii() and keys.isalpha():
                yield "".join(each + " " for each in tokens[:place]), word, keys


def slips(test: str) -> Iterator[Case]:
    chance = random.Random(0)
    for before, word, keys in words_of(test):
        if len(keys) >= 6:
            signs = [len(in_signs(keys[:end])) for end in range(1, len(keys) + 1)]
            where = {"place": chance.randrange(1, len(keys) - 2), "choice": chance.random()}
            yield {"before": before, "word": {"text": word, "signsTo": signs}, "keys": list(keys), **where}


def before_g(test: str, pattern: str) -> Iterator[Case]:
    for before, word, keys in words_of(test):
        if found := re.search(pattern, keys):
            typed = keys[: found.end() - 1]
            yield {"before": before, "word": word, "keys": list(typed), "signs": len(in_signs(f"{typed}g"))}


def before_cree_vowel(test: str) -> Iterator[Case]:
    for word in test.split():
        if (found := re.search("(?<=.)y[aeioâêîô]", word)) and in_signs(word, "crk-Cans"):
            signs = in_signs(word[: found.end()], "crk-Cans")
            yield {"before": "", "word": in_signs(word, "crk-Cans"), "keys": [*signs[:-1], CREE_Y], "signs": len(signs)}


def count(page: Page, function: str, cases: list[Case]) -> str:
    right = page.evaluate(f"(cases) => {function}(phone, JSON.parse(cases))", json.dumps(cases))
    return f"{right} of {len(cases)}"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--engine", type=Path, nargs="+", required=True, help="folders of Keyman's engine")
    parser.add_argument("--keyboard", type=Path, required=True, help="the script of inuktitut_pirurvik")
    parser.add_argument("--words", type=int, default=150, help="how many get a slip, and how many have a Cree y")
    parser.add_argument("--models", type=Path, help="a folder that keeps the models between runs")
    options = parser.parse_args()
    inuktitut, cree = ((options.data / name).read_text("utf-8") for name in ("iku/test-syllabics.txt", "crk/test.txt"))
    measures = {
        ("iku", "iu-Cans"): [
            ("a slip", "countMended", list(slips(inuktitut))[: options.words]),
            ("nn, before g", "countOffered", list(before_g(inuktitut, "nng"))[:25]),
            ("n, before g", "countOffered", list(before_g(inuktitut, "(?<!n)ng"))[:25]),
        ],
        ("crk", "crk-Cans"): [("y, before a vowel", "countOffered", list(before_cree_vowel(cree))[: options.words])],
    }

    def rows(scratch: Path) -> Iterator[list[object]]:
        for (language, table), each in measures.items():
            model = build(options.data / language, options.models or scratch, table)
            (script := scratch / "model.js").write_text(keyman_script(model), encoding="ascii")
            for engine in options.engine:
                with phone(engine, options.keyboard, script) as page:
                    for name, function, cases in each:
                        yield [language, name, engine.name, count(page, function, cases)]

    with tempfile.TemporaryDirectory() as folder:
        print_table(["language", "after", "engine", "a right suggestion"], rows(Path(folder)))


if __name__ == "__main__":
    main()

"""Keystrokes saved in each script, from a corpus in one script and from one that is half in each."""

from collections.abc import Iterator
from pathlib import Path

from harness import arguments, print_table

import morphkey
from morphkey import Text

LANGUAGES = {"iku": ("iu", "text.txt"), "crk": ("crk", "words.tsv")}
CORPORA = ("roman", "mixed", "unconverted")


def rows(data: Path, languages: list[str], corpora: list[str], scripts: list[str]) -> Iterator[list[object]]:
    for language in languages:
        tag, name = LANGUAGES[language]
        roman, signs = (morphkey.convert(data / language / name, write_as=f"{tag}-{to}") for to in ("Latn", "Cans"))
        halves = [Text("\n".join(roman[::2])), Text("\n".join(signs[1::2]))]
        for corpus in corpora:
            for script in scripts:
                write_as = None if corpus == "unconverted" else f"{tag}-{script}"
                model = morphkey.build(data / language / name if corpus == "roman" else halves, write_as=write_as)
                scores = morphkey.evaluate_model(model, test_text(data / language, tag, script)).keystrokes
                yield [language, corpus, script, scores.keyboard.saved.value, scores.word_list.saved.value]


def test_text(folder: Path, tag: str, script: str) -> Path | Text:
    if script == "Cans" and (given := folder / "test-syllabics.txt").exists():
        return given
    return Text("\n".join(morphkey.convert(folder / "test.txt", write_as=f"{tag}-{script}")))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--languages", nargs="+", default=list(LANGUAGES), choices=LANGUAGES)
    parser.add_argument("--corpora", nargs="+", default=CORPORA, choices=CORPORA)
    parser.add_argument("--scripts", nargs="+", default=["Cans", "Latn"], choices=["Cans", "Latn"])
    given = parser.parse_args()
    header = ["language", "corpus", "typed in", "morphkey", "word list"]
    print_table(header, rows(given.data, given.languages, given.corpora, given.scripts))

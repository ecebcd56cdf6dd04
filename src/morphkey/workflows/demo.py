"""The demo. Its language is synthetic: a small regular grammar with vowel harmony, which nobody speaks."""

import random
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from morphkey.base.files import StrPath
from morphkey.base.outputs import write_folder
from morphkey.base.progress import Progress, silent
from morphkey.corpus.kinds import EXAMPLE
from morphkey.corpus.sources import Text

if TYPE_CHECKING:
    from morphkey.model import Model

# A, U and O take the stem's vowel class: a, u, o after back vowels and e, i, ö after front ones.
_HARMONY = {"back": str.maketrans("AUO", "auo"), "front": str.maketrans("AUO", "eiö")}
_STEM_VOWELS = {"back": "aauo", "front": "eeiö"}
_CONSONANTS = ("k", "t", "p", "m", "n", "s", "l", "r", "w", "h", "k'", "t'")

# Each slot lists its morphs, commonest first. An empty one leaves the slot out.
_NOUN_SLOTS = (("", "", "chUk", "pAlOq"), ("", "lAt"), ("", "mUn", "sUn", "wAq"))
_CASES = ("ngA", "tOk", "mAnU", "kkUt", "rAsU")
_VERB_SLOTS = (
    ("", "", "tUr", "gAllA", "rUmA"),
    ("", "", "", "ngUt"),
    ("lAwq", "", "nUAr", "sUmA"),
    ("tOq", "tUngA", "tUgUt", "tUtUt", "pAt"),
)
_PARTICLES = ("ama", "kisi", "taqa", "ilaa", "suli")

Item = TypeVar("Item")


class DemoFiles(NamedTuple):
    text: Text
    gold: Text
    test: Text

    def save(self, folder: StrPath, *, overwrite: bool = False) -> None:
        write_folder(folder, {text.name: text.content.encode() for text in self}, EXAMPLE, overwrite=overwrite)


class _Grammar:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._nouns, self._verbs = self._stems(260), self._stems(140)
        # Each verb favours a few objects and one case, as real ones do.
        self._frames = {verb: (self._random.sample(self._nouns, 12), self._pick(_CASES)) for verb in self._verbs}

    def sentence(self) -> list[list[str]]:
        """Words, each as its morphs."""
        verb = self._pick(self._verbs)
        objects, case = self._frames[verb]
        words = [[self._pick(_PARTICLES)]] if self._random.random() < 0.4 else []
        if self._random.random() < 0.6:
            words.append(self._word(self._pick(self._nouns), _NOUN_SLOTS))
        return [*words, self._word(verb, _VERB_SLOTS), self._word(self._pick(objects), (*_NOUN_SLOTS, (case,)))]

    def _word(self, stem: tuple[str, str], slots: tuple[tuple[str, ...], ...]) -> list[str]:
        form, vowels = stem
        return [form, *(morph.translate(_HARMONY[vowels]) for slot in slots if (morph := self._pick(slot)))]

    def _stems(self, count: int) -> list[tuple[str, str]]:
        stems = []
        for vowels in self._random.choices(list(_HARMONY), k=count):
            syllables = list(map("".join, product(_CONSONANTS, _STEM_VOWELS[vowels])))
            stems.append(("".join(self._random.choices(syllables, k=self._random.choice((2, 2, 3)))), vowels))
        return stems

    def _pick(self, ranked: Sequence[Item]) -> Item:
        """By Zipf's law."""
        return self._random.choices(ranked, [1 / rank for rank in range(1, len(ranked) + 1)])[0]


def demo_files(sentences: int = 2000, analysed: int = 200, seed: int = 0) -> DemoFiles:
    """Synthetic text, gold sentences and a gold test. Each seed gives other stems."""
    grammar = _Grammar(seed)

    def written(words: list[list[str]], mark: str = "") -> str:
        return " ".join(map(mark.join, words)).capitalize() + "."

    def gold(name: str) -> Text:
        drawn = [grammar.sentence() for _ in range(analysed)]
        return Text("".join(f"{written(words)}\t{written(words, '>')}\n" for words in drawn), name)

    text = "".join(written(grammar.sentence()) + "\n" for _ in range(sentences))
    return DemoFiles(Text(text, "text.txt"), gold("gold.tsv"), gold("test.tsv"))


def demo(progress: Progress = silent, *, output: StrPath | None = None, overwrite: bool = False) -> "Model":
    """A model of the synthetic language."""
    from morphkey.workflows.build import build

    files = demo_files()
    return build(files.text, gold=files.gold, output=output, overwrite=overwrite, progress=progress)

"""How a language is written: which characters make words, and which spellings are the same word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import Literal

import regex

from morphkey.base.storage import Record
from morphkey.text.addresses import without_addresses
from morphkey.text.segmentation import Segmentation

APOSTROPHES = "'’ʼ‘ʻ´`′ʹꞌꞋ"
HYPHENS = "-‐‑"
INVISIBLES = "\u00ad\u200b\u200e\u200f\u2060\ufeff"

# Punctuation is context for the keyboard: these two tokens stand for all that ends a sentence, and for all that
# pauses one. A number is a GAP, as is anything else that must not be learned.
STOP, PAUSE, GAP = "\n", "\t", "\0"
STOPS = r"[\p{Sentence_Terminal}…\n]"
PAUSES = r"[\p{Terminal_Punctuation}—–]"

GRAPHEME = regex.compile(r"\X")
_JOINS_A_NEIGHBOUR = regex.compile(r"[^\p{Grapheme_Cluster_Break=Other}\n]")
_TYPED_DASH = regex.compile(r"--+")

Capitals = Literal["none", "sentences", "all"]


@dataclass(frozen=True)
class Orthography:
    """Unicode's letters and marks always make words. These fields say what else does, and how text is written.

    Models see words in *normal* spelling: lower case, composed, replacements made, and one code point for all
    apostrophes and for all hyphens.
    """

    initial: str = ""
    """Symbols that may begin a word."""
    medial: str = ""
    """Symbols that may stand inside a word. This includes every initial and final one."""
    final: str = ""
    """Symbols that may end a word."""
    apostrophe: str = "'"
    """The look-alike that the corpus prefers."""
    capitals: Capitals = "none"
    """Whether the corpus capitalises nothing as a rule, the start of each sentence, or everything."""
    dotless_i: bool = False
    """Whether I and İ are the capitals of ı and i."""
    decomposed: bool = False
    """Whether the corpus writes accents as separate code points."""
    replacements: tuple[tuple[str, str], ...] = ()
    """Wrong spellings of letters, each with the right one."""

    def to_record(self) -> Record:
        return asdict(self)

    @classmethod
    def restore(cls, record: Record) -> "Orthography":
        unpacked: Record = {"replacements": tuple(map(tuple, record["replacements"]))}
        return cls(**record | unpacked)

    def find_words(self, text: str) -> Iterator[regex.Match[str]]:
        return self._word.finditer(self._plain(text))

    def words_in(self, token: str) -> list[str]:
        """The words of a short text, in normal spelling."""
        if token.isalpha():
            return [self.normalise(token)]
        return [self.normalise(found[0]) for found in self.find_words(token)]

    def tokens(self, text: str) -> list[str]:
        """The words of a text as written, with STOP, PAUSE and GAP for what stands between them."""
        found = self._token.findall(self._plain(text))
        return [word or (STOP if stop else PAUSE if pause else GAP) for word, stop, pause in found]

    def split(self, text: str) -> list[str]:
        """What stands before the first word, then each word as written and what follows it."""
        return self._word_apart.split(self._plain(text))

    def word_at_end(self, text: str) -> str:
        """The word being typed. It may end in any symbol that words hold, since more letters can follow."""
        found = self._unfinished_word.match(text)
        return found[0] if found else ""

    def normalise(self, word: str) -> str:
        word = self._fold(word)
        return self._misspelling.sub(lambda found: self.mended[found[0]], word) if self.replacements else word

    def lower(self, word: str) -> str:
        if self.dotless_i:
            word = unicodedata.normalize("NFC", word).replace("I", "ı")
        return word.replace("İ", "i").replace("I\u0307", "i").lower()

    def upper(self, word: str) -> str:
        # A letter such as ß, whose capital is two letters, would change the word.
        letters = word.replace("i", "İ") if self.dotless_i else word
        return "".join(capital if len(capital := letter.upper()) == 1 else letter for letter in letters)

    def to_normal(self, written: Segmentation) -> Segmentation:
        """Carry cuts from a written word to its normal spelling."""
        normal = self.normalise(written.word)
        offsets = self._offsets(written.word, normal)
        return written._replace(word=normal) if offsets is None else written.moved(normal, offsets)

    def to_written(self, normal: Segmentation, word: str) -> Segmentation:
        """Carry cuts from a normal spelling back to the word as written. None falls inside a grapheme."""
        offsets = self._offsets(word, normal.word)
        if offsets is None:
            return normal if word == normal.word else normal._replace(word=word)
        return normal.moved(word, {there: here for here, there in offsets.items()})

    def _offsets(self, written: str, normal: str) -> dict[int, int] | None:
        """Where each place that may be cut lies in the normal spelling, or None if every place stays where it is."""
        if len(written) == len(normal) and not self.replacements and not _JOINS_A_NEIGHBOUR.search(written):
            return None
        offsets: dict[int, int] = {}
        graphemes = GRAPHEME.findall(written)
        for here in accumulate(map(len, graphemes[:-1])):
            start = self.normalise(written[:here])
            there = len(start)
            if (
                0 < there < len(normal)
                and there not in offsets.values()
                and (not self.replacements or start + self.normalise(written[here:]) == normal)
            ):
                offsets[here] = there
        return offsets

    def _plain(self, text: str) -> str:
        """The text without addresses and typed dashes. Offsets stay as they are."""
        if "--" in text:
            text = _TYPED_DASH.sub(lambda found: "—".ljust(len(found[0])), text)
        return without_addresses(text, self.medial)

    def _fold(self, word: str) -> str:
        return unicodedata.normalize("NFC", self.lower(fold_look_alikes(word)))

    @cached_property
    def mended(self) -> dict[str, str]:
        """The replacements in normal spelling."""
        return {self._fold(wrong): self._fold(right) for wrong, right in self.replacements}

    @cached_property
    def _misspelling(self) -> regex.Pattern[str]:
        return regex.compile("|".join(map(regex.escape, sorted(self.mended, key=len, reverse=True))))

    @cached_property
    def letter_classes(self) -> tuple[str, str, str]:
        """The initial, medial and final symbols, with their look-alikes and those that replacements turn to letters."""
        replaced = "".join(char for wrong in self.mended for char in wrong if not char.isalpha())
        initial = "".join(wrong[0] for wrong in self.mended if not wrong[0].isalpha())
        return (
            _with_look_alikes(self.initial + initial),
            _with_look_alikes(self.medial + replaced) + INVISIBLES + "\u200c\u200d",
            _with_look_alikes(self.final + replaced) + "\u200c\u200d",
        )

    @cached_property
    def _word(self) -> regex.Pattern[str]:
        initial, medial, final = map(_one_of, self.letter_classes)
        # The look-behind keeps a long run of symbols from being scanned again from each of them.
        return regex.compile(rf"(?:(?<!{initial}){initial}++)?\p{{L}}(?:{medial}*+[\p{{L}}\p{{M}}]++)*+{final}*+")

    @cached_property
    def _word_apart(self) -> regex.Pattern[str]:
        return regex.compile(f"({self._word.pattern})")

    @cached_property
    def _token(self) -> regex.Pattern[str]:
        return regex.compile(rf"({self._word.pattern})|({STOPS})|({PAUSES})|\p{{N}}")

    @cached_property
    def _unfinished_word(self) -> regex.Pattern[str]:
        initial, medial, _ = map(_one_of, self.letter_classes)
        return regex.compile(rf"(?r){initial}*(?:\p{{L}}(?:{medial}|[\p{{L}}\p{{M}}])*)?")


_LOOK_ALIKES = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-") | dict.fromkeys(INVISIBLES))
_FOLDED = re.compile(f"[{''.join(chr(code) for code, folded in _LOOK_ALIKES.items() if folded != chr(code))}]")


def fold_look_alikes(text: str) -> str:
    # Most words hold none, and looking costs a fraction of translating.
    return text.translate(_LOOK_ALIKES) if _FOLDED.search(text) else text


def count_tokens(lines: Iterable[str]) -> Counter[str]:
    """What stands between spaces, in order of first use. No word spans a space, so each need be parsed only once."""
    return Counter(chain.from_iterable(map(str.split, lines)))


def _with_look_alikes(symbols: str) -> str:
    return symbols.replace("'", APOSTROPHES).replace("-", HYPHENS)


def _one_of(symbols: str) -> str:
    return f"[{regex.escape(symbols, special_only=False)}]" if symbols else "(?:(?!))"

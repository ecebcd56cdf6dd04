"""How a language is written: which characters make words, and which spellings are the same word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise
from typing import ClassVar, Literal

import regex

from morphkey.base.storage import Migration, Record
from morphkey.text.addresses import without_addresses
from morphkey.text.breaks import SEPARATORS, ZERO_WIDTH_SPACE, split_at_spaces
from morphkey.text.segmentation import Segmentation
from morphkey.text.transliteration import Rows, Transliteration
from morphkey.text.variants import Variants, in_first_ways

APOSTROPHES = "'’ʼ‘ʻ´`′ʹꞌꞋ"
HYPHENS = "-‐‑"
STROKES = "\u0640\u07fa"
"""These only stretch the join between two letters of Arabic or N'Ko."""
INVISIBLES = "\u00ad\u200b\u200e\u200f\u2060\ufeff" + STROKES
"""These mean nothing, so normal spelling lacks them."""
SHAPERS = "\u200c\u200d\u180e"
"""These show nothing, but change the shapes of letters: the two joiners and the Mongolian vowel separator."""
IN_WORD_MARKS = "՛՜՞"
"""Armenian writes these on a vowel, so to Unicode they are punctuation that parts no word."""

# Punctuation is context for the keyboard: these two tokens stand for all that ends a sentence, and for all that
# pauses one. A number is a GAP, as is anything else that must not be learned.
STOP, PAUSE, GAP = "\n", "\t", "\0"
STOPS = r"[\p{Sentence_Terminal}…\n]"
TERMINALS = r"\p{Terminal_Punctuation}՝"
"""What ends a clause, as the inside of a character class. Unicode's list lacks the Armenian comma."""
PAUSES = rf"(?![{SEPARATORS}])[{TERMINALS}—–]"

GRAPHEME = regex.compile(r"\X")
_JOINS_A_NEIGHBOUR = regex.compile(r"[^\p{Grapheme_Cluster_Break=Other}\n]")
_TYPED_DASH = regex.compile(r"--+")
# Carrying cuts between spellings takes time in proportion to the square of this. A longer word stays whole.
_LONGEST_RESPELLED_WORD = 300

Capitals = Literal["none", "sentences", "all"]


def _from_version_1(record: Record) -> Record:
    """A zero-width space never parted its words."""
    return record | {
        "medial": record["medial"] + ZERO_WIDTH_SPACE,
        "abbreviations": [],
        "stand_ins": [],
        "alphabetic": [],
    }


def _from_version_2(record: Record) -> Record:
    """Its only variants were one set of accents."""
    others = {name: value for name, value in record.items() if name != "accents"}
    return others | {"variants": [list(record["accents"])] if record.get("accents") else []}


@dataclass(frozen=True)
class Orthography:
    """Unicode's letters and marks always make words. These fields say what else does, and how text is written.

    Models see words in *normal* spelling: lower case, composed, replacements made, one code point for all
    apostrophes and for all hyphens, and the usual way for all the variants of a letter.
    """

    MIGRATIONS: ClassVar[tuple[Migration, ...]] = (_from_version_1, _from_version_2)

    initial: str = ""
    """Symbols that may begin a word."""
    medial: str = ""
    """Symbols that may stand inside a word. This includes every initial and final one."""
    final: str = ""
    """Symbols that may end a word."""
    apostrophe: str = "'"
    """The look-alike that the corpus prefers."""
    second_apostrophe: str = ""
    """A look-alike that is another letter, as Uzbek and Skolt Sami have. Normal spelling keeps it."""
    capitals: Capitals = "none"
    """Whether the corpus capitalises nothing as a rule, the start of each sentence, or everything."""
    dotless_i: bool = False
    """Whether I and İ are the capitals of ı and i."""
    caseless: str = ""
    """Capitals that the corpus writes in place of their small letters too, as most do the palochka. They stay so."""
    decomposed: bool = False
    """Whether the corpus writes accents as separate code points."""
    replacements: tuple[tuple[str, str], ...] = ()
    """Wrong spellings of letters, each with the right one."""
    separator: str = " "
    """What follows a finished word."""
    double_hyphens: bool = False
    """Whether two hyphens may stand inside a word. Otherwise they are a dash."""
    abbreviations: tuple[str, ...] = ()
    """The words that own their dots, as written."""
    variants: Variants = ()
    """The ways in which the corpus writes one letter or one accent, the usual way first."""
    stand_ins: tuple[tuple[str, str], ...] = ()
    """What the user has declared may be typed, each with the spelling that it stands for."""
    alphabetic: Rows = ()
    """Signs, each with its letters in the script in which morphs are found. Empty if the corpus needs no other."""

    def to_record(self) -> Record:
        return asdict(self)

    @classmethod
    def restore(cls, record: Record) -> "Orthography":
        unpacked: Record = {
            name: tuple(map(tuple, record[name])) for name in ("replacements", "variants", "stand_ins", "alphabetic")
        }
        unpacked["abbreviations"] = tuple(record["abbreviations"])
        return cls(**record | unpacked)

    def find_words(self, text: str) -> Iterator[regex.Match[str]]:
        return self._word.finditer(self._plain(text))

    def words_in(self, token: str) -> list[str]:
        """The words of a short text, in normal spelling."""
        if token.isalpha() and token[0] not in STROKES:
            return [self.normalise(token)]
        return [self.normalise(found[0]) for found in self.find_words(token)]

    def tokens(self, text: str) -> list[str]:
        """The words of a text as written, with STOP, PAUSE and GAP for what stands between them."""
        found = self._token.findall(self._plain(text))
        return [word or (STOP if stop else PAUSE if pause else GAP) for word, stop, pause in found]

    def split(self, text: str) -> list[str]:
        """What stands before the first word, then each word as written and what follows it."""
        return self._word_apart.split(self._plain(text))

    def words_and_gaps(self, text: str) -> tuple[list[str], list[str]]:
        """The words, and what stands before each and after the last. Together they are the whole text."""
        parts = self.split(text)
        if "".join(parts) != text:
            parts = [text[start:end] for start, end in pairwise(accumulate(map(len, parts), initial=0))]
        return parts[1::2], parts[::2]

    def word_at_end(self, text: str) -> str:
        """The word being typed. It may end in any symbol that words hold, since more letters can follow."""
        found = self._unfinished_word.match(text)
        return found[0] if found else ""

    def normalise(self, word: str) -> str:
        word = self._fold(word)
        return self._misspelling.sub(lambda found: self.mended[found[0]], word) if self.replacements else word

    def in_letters(self, normal: str) -> str:
        """The spelling that segmenters see."""
        return (self.to_letters and self.to_letters.convert(normal)) or normal

    def lower(self, word: str) -> str:
        if self.dotless_i:
            word = unicodedata.normalize("NFC", word).replace("I", "ı")
        word = word.replace("İ", "i").replace("I\u0307", "i").lower()
        for letter in self.caseless:
            word = word.replace(letter.lower(), letter)
        return word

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
        if len(written) == len(normal) and not self.respells and not _JOINS_A_NEIGHBOUR.search(written):
            return None
        offsets: dict[int, int] = {}
        graphemes = GRAPHEME.findall(written) if len(written) <= _LONGEST_RESPELLED_WORD else []
        for here in accumulate(map(len, graphemes[:-1])):
            start = self.normalise(written[:here])
            there = len(start)
            if (
                0 < there < len(normal)
                and there not in offsets.values()
                and (not self.respells or start + self.normalise(written[here:]) == normal)
            ):
                offsets[here] = there
        return offsets

    def _plain(self, text: str) -> str:
        """The text without addresses and typed dashes. Offsets stay as they are."""
        if "--" in text and not self.double_hyphens:
            text = _TYPED_DASH.sub(lambda found: "—".ljust(len(found[0])), text)
        return without_addresses(text, self.medial)

    def _fold(self, word: str) -> str:
        if word.isascii() and word.isalpha() and not (self.dotless_i or self.caseless or self.respells):
            return word if word.islower() else word.lower()
        second = self.second_apostrophe
        word = self.lower(second.join(map(fold_look_alikes, word.split(second))) if second else fold_look_alikes(word))
        return unicodedata.normalize("NFC", in_first_ways(word, self.variants))

    @cached_property
    def respells(self) -> bool:
        """Whether normal spelling may have other letters than a word as it is written, and not only other accents."""
        return bool(self.replacements) or not all(
            unicodedata.combining(way[0]) for ways in self.variants for way in ways
        )

    @cached_property
    def to_letters(self) -> Transliteration | None:
        return Transliteration(self.alphabetic) if self.alphabetic else None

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
        ways = (way for ways in self.variants for way in ways if not unicodedata.combining(way[-1]))
        replaced = "".join(char for spelling in (*self.mended, *ways) for char in spelling if not char.isalpha())
        initial = "".join(wrong[0] for wrong in self.mended if not wrong[0].isalpha())
        return (
            _with_look_alikes(self.initial + initial),
            _with_look_alikes(self.medial + replaced)
            + INVISIBLES.replace(ZERO_WIDTH_SPACE, "")
            + SHAPERS
            + IN_WORD_MARKS,
            _with_look_alikes(self.final + replaced) + SHAPERS,
        )

    @cached_property
    def dotted_words(self) -> list[str]:
        """The abbreviations in each of their cases, longest first."""
        cases = (str, self.lower, self.upper, str.capitalize)
        return _longest_first(case(word) for word in self.abbreviations for case in cases)

    @cached_property
    def dotted_prefixes(self) -> list[str]:
        """Their prefixes that hold a dot, longest first."""
        return _longest_first(word[: end + 1] for word in self.dotted_words for end in range(word.find("."), len(word)))

    @cached_property
    def _word(self) -> regex.Pattern[str]:
        initial, medial, final = map(_one_of, self.letter_classes)
        dotted = rf"(?=[^\s.]{{1,9}}\.){_any_of(self.dotted_words)}|" if self.abbreviations else ""
        # The look-behind keeps a long run of symbols from being scanned again from each of them.
        opening = rf"(?:(?<!{initial}){initial}++)?(?![{STROKES}])\p{{L}}"
        return regex.compile(rf"{dotted}{opening}(?:{medial}*+[\p{{L}}\p{{M}}]++)*+{final}*+")

    @cached_property
    def _word_apart(self) -> regex.Pattern[str]:
        return regex.compile(f"({self._word.pattern})")

    @cached_property
    def _token(self) -> regex.Pattern[str]:
        return regex.compile(rf"({self._word.pattern})|({STOPS})|({PAUSES})|\p{{N}}")

    @cached_property
    def _unfinished_word(self) -> regex.Pattern[str]:
        initial, medial, _ = map(_one_of, self.letter_classes)
        dotted = rf"(?<![\p{{L}}\p{{M}}]){_any_of(self.dotted_prefixes)}|" if self.abbreviations else ""
        return regex.compile(rf"(?r){dotted}{initial}*(?:\p{{L}}(?:{medial}|[\p{{L}}\p{{M}}])*)?")


_LOOK_ALIKES = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-") | dict.fromkeys(INVISIBLES))
_FOLDED = re.compile(f"[{''.join(chr(code) for code, folded in _LOOK_ALIKES.items() if folded != chr(code))}]")


def fold_look_alikes(text: str) -> str:
    # Most words hold none, and looking costs a fraction of translating.
    return text.translate(_LOOK_ALIKES) if _FOLDED.search(text) else text


def count_tokens(lines: Iterable[str]) -> Counter[str]:
    """What stands between spaces, in order of first use. No word spans a space, so each need be parsed only once."""
    return Counter(all_tokens(lines))


def all_tokens(lines: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(split_at_spaces, _in_batches(lines)))


def count_letters(words: Mapping[str, int]) -> Counter[str]:
    """The uses of each code point, given those of each word."""
    by_count: dict[int, list[str]] = {}
    for word, count in words.items():
        by_count.setdefault(count, []).append(word)
    letters: Counter[str] = Counter()
    for count, group in by_count.items():
        letters.update({letter: times * count for letter, times in Counter("".join(group)).items()})
    return letters


def count_graphemes(words: Iterable[str]) -> Counter[str]:
    """The uses of each letter with its accents."""
    batches = (GRAPHEME.findall(text) if _JOINS_A_NEIGHBOUR.search(text) else text for text in _in_batches(words))
    counts = Counter(chain.from_iterable(batches))
    del counts["\n"]
    return counts


def _in_batches(lines: Iterable[str]) -> Iterator[str]:
    """Many short lines are searched far more quickly together than one by one."""
    rest = iter(lines)
    while batch := list(islice(rest, 100)):
        yield "\n".join(batch)


def _with_look_alikes(symbols: str) -> str:
    return symbols.replace("'", APOSTROPHES).replace("-", HYPHENS)


def _longest_first(texts: Iterable[str]) -> list[str]:
    return sorted(set(texts), key=lambda text: (-len(text), text))


def _any_of(texts: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(regex.escape, texts))})"


def _one_of(symbols: str) -> str:
    return f"[{regex.escape(symbols, special_only=False)}]" if symbols else "(?:(?!))"

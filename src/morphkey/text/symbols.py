"""Which digits, signs and punctuation marks a corpus uses as letters, and at which places in a word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import regex

from morphkey.text.breaks import NARROW_SPACE
from morphkey.text.orthography import TERMINALS

SYMBOL = regex.compile(r"[^\p{L}\p{M}\p{C}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\s]|\p{Co}")
_RUN = regex.compile(rf"({SYMBOL.pattern}|{NARROW_SPACE})\1*")
_LETTER = regex.compile(r"[\p{L}\p{M}]")
_LAST_LETTER = regex.compile(r"(?r)[\p{L}\p{M}]")
_NEVER = regex.compile(r"[\p{Quotation_Mark}\p{Ps}\p{Pe}…—–―<>¿¡]")
_PUNCTUATION = regex.compile(rf"[{TERMINALS}/\\|]")
_NUMBER = regex.compile(r"\p{N}")
_AROUND_WORD = regex.compile(r"^[^\p{L}\p{M}]+|(?<=[\p{L}\p{M}])[^\p{L}\p{M}]++$")
_HEBREW = regex.compile(r"\p{Hebrew}")
_DOUBLE_HYPHEN = regex.compile(r"(?<=[\p{L}\p{M}])--(?=\p{L})")
# These mark emphasis, footnotes, tags, names, items and intonation, so standing beside a word proves nothing.
_MARKUP = regex.compile(r"[*_#@%~^•§†‡¶\p{Other_Symbol}\p{Block=Arrows}]")
_LONGEST_TOKEN = 200


class Places(NamedTuple):
    initial: bool
    medial: bool
    final: bool


_NOWHERE, _ANYWHERE = Places(False, False, False), Places(True, True, True)


class _Use(NamedTuple):
    """A token, parted at a symbol."""

    before: str
    after: str


@dataclass
class _Uses:
    initial: set[_Use] = field(default_factory=set)
    medial: set[_Use] = field(default_factory=set)
    final: set[_Use] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.initial) + len(self.medial) + len(self.final)


class SymbolEvidence:
    """Counts are of distinct tokens, so that one frequent oddity proves nothing."""

    def __init__(self, tokens: Counter[str], lines: Sequence[str]) -> None:
        self.tokens, self.lines = tokens, lines
        self.uses: defaultdict[str, _Uses] = defaultdict(_Uses)
        self.vocabulary = 0
        for token in tokens:
            if token.isalpha():
                self.vocabulary += 1
            elif (
                len(token) <= _LONGEST_TOKEN
                and (first := _LETTER.search(token))
                and (last := _LAST_LETTER.search(token))
            ):
                self.vocabulary += 1
                for found in _RUN.finditer(token):
                    uses, start = self.uses[found[1]], found.start()
                    place = (
                        uses.initial if start < first.start() else uses.final if start > last.start() else uses.medial
                    )
                    place.add(_Use(token[:start], token[found.end() :]))

    def places(self) -> dict[str, Places]:
        digits = {symbol: uses for symbol, uses in self.uses.items() if _NUMBER.match(symbol)}
        others = {symbol: self._place(symbol, uses) for symbol, uses in self.uses.items() if symbol not in digits}
        return others | self._digits(digits)

    def has_double_hyphens(self, tokens: Iterable[str]) -> bool:
        """Whether two hyphens mostly join what is one word, or short syllables where single hyphens often do so."""
        uses = [
            _Use(token[: found.start()], token[found.end() :])
            for token in tokens
            if "--" in token and len(token) <= _LONGEST_TOKEN
            for found in _DOUBLE_HYPHEN.finditer(token)
        ]
        hyphenated = len(self.uses["-"].medial) if "-" in self.uses else 0
        syllables = sum(len(before.rpartition("-")[2] + _word(after).partition("-")[0]) <= 10 for before, after in uses)
        # Where a dash parts words, they occur without it too.
        alone = {_word(token) for token in tokens if "--" not in token} if uses else set()
        new = sum(
            _word(before) not in alone and _word(after) not in alone and not _restarts(before, after)
            for before, after in uses
        )
        inside = syllables if self._often(hyphenated, 1, 10) else min(new, syllables)
        return self._often(inside, self._few, 500) and inside >= 0.7 * len(uses)

    @property
    def _few(self) -> int:
        """One word is evidence only where there are hardly any."""
        return 1 if self.vocabulary < 20 else 2

    def _often(self, count: int, least: int, one_in: int) -> bool:
        return count >= max(least, self.vocabulary / one_in)

    def _place(self, symbol: str, uses: _Uses) -> Places:
        if symbol == "'":
            # Quotation marks are gone by now, but for strays, whose words are known without them.
            opens = sum(self._owns("'" + after, after) for _, after in uses.initial)
            closes = sum(self._owns(before + "'", before) for before, _ in uses.final if before[-1] not in ".,!?;")
            return Places(self._often(opens, 1, 2000), True, self._often(closes, 1, 5000))
        if symbol == "-":
            return Places(False, bool(uses.medial), False)
        if symbol in '"”' + NARROW_SPACE:
            # Unicode joins words at a narrow space, and Hebrew ones at a double quote.
            is_joined = symbol == NARROW_SPACE
            inside = sum(
                bool(_HEBREW.match(use.after))
                or (is_joined and not self._are_known(*use))
                or not self._is_two_words(*use)
                for use in uses.medial
                if _LETTER.match(use.before[-1]) and _LETTER.match(use.after)
            )
            return Places(False, self._often(inside, self._few, 1000) and inside >= 0.5 * len(uses.medial), False)
        if _NEVER.match(symbol):
            return _NOWHERE
        if _PUNCTUATION.match(symbol):
            return self._punctuation(symbol, uses)
        if _MARKUP.match(symbol):
            inside = self._inside(uses)
            return _ANYWHERE if self._often(inside, 1, 2000) and inside >= 0.25 * len(uses) else _NOWHERE
        # Other signs, such as + and ¸, have no business beside letters unless they are letters, or go with a number.
        edges = sum(not _NUMBER.search(before[-1:] + after[:1]) for before, after in uses.initial | uses.final)
        is_letter = (uses.medial and len(uses.medial) >= 0.15 * len(uses)) or self._often(edges, 2, 300)
        return _ANYWHERE if is_letter else _NOWHERE

    def _punctuation(self, symbol: str, uses: _Uses) -> Places:
        """Punctuation follows words. It is inside one only when a space was forgotten, and never begins one."""
        inside = self._inside(uses)
        after_acronyms = sum(len(before) > 1 and before.isupper() and after.islower() for before, after in uses.medial)
        if symbol == ":" and after_acronyms >= max(1, inside / 2):
            # It joins a suffix, as in NRK:s.
            return Places(False, True, False)
        opens = sum(not before and after[0].isalpha() for before, after in uses.initial)
        is_medial = self._often(inside, 4 if symbol in ".,;" else 2, 200) and inside >= max(
            0.5 * len(uses.medial), 0.1 * len(uses.final)
        )
        is_initial = (
            symbol not in ".,;:"
            and opens >= 1
            and (is_medial or (self._often(opens, 3, 100) and opens > 0.5 * len(uses.final)))
        )
        if is_medial or is_initial:
            return Places(is_initial, True, self._ends_words(symbol, uses))
        # A mark of length or a glottal stop may stand only at the end, where other punctuation then follows it.
        followed = sum(after[:1] in (".", ",") for _, after in uses.final)
        return Places(False, True, True) if symbol == ":" and self._often(followed, 2, 200) else _NOWHERE

    def _ends_words(self, symbol: str, uses: _Uses) -> bool:
        """Whether a mark that is a letter inside words is one at their end too, or is punctuation there."""
        if symbol in ":,;":
            # As a letter it follows the same few letters everywhere, and its words are not known without it.
            usual = {before[-1].lower() for before, _ in uses.medial}
            own = sum(
                (before[-1].lower() in usual or len(uses.medial) < 50) and self._owns(before + symbol, before)
                for before, _ in uses.final
            )
            return own >= 0.7 * len(uses.final) and (own > 0 or symbol == ":")
        ending = regex.compile(rf"(?<=[\p{{L}}\p{{M}}]){regex.escape(symbol)}(?:( \p{{Ll}}|[.,])|$| )")
        goes_on = [
            bool(found[1]) or " " not in line
            for line in self.lines
            if symbol in line
            for found in ending.finditer(line)
        ]
        return sum(goes_on) > 0.4 * len(goes_on) and symbol != "."

    def _digits(self, digits: dict[str, _Uses]) -> dict[str, Places]:
        """A digit is a letter if it works inside words or far outdoes the other digits. Tones follow syllables."""
        after_letters = {
            digit: [use for use in uses.medial | uses.final if _ends_syllable(use)] for digit, uses in digits.items()
        }
        toned = sum(map(len, after_letters.values()))
        toned_tokens = {
            (use.before + digit + use.after).lower() for digit, uses in after_letters.items() for use in uses
        }
        has_tones = self._often(len(toned_tokens), 4, 5)
        alone = {
            digit: sum(
                not _NUMBER.search(before[-1:] + after[:1]) for before, after in uses.initial | uses.medial | uses.final
            )
            for digit, uses in digits.items()
        }
        places = {}
        for digit, uses in digits.items():
            inside = sum(
                bool(_LETTER.match(before[-1]) or before[-1] == "'")
                and not _NUMBER.match(after)
                and not _restarts(before, after)
                for before, after in uses.medial
            )
            works_inside = self._often(inside, self._few, 500) and inside >= 0.25 * len(uses)
            stands_out = self._often(alone[digit], 3, 100) and alone[digit] >= 0.8 * sum(alone.values())
            if has_tones and len(after_letters[digit]) >= toned / 500 and after_letters[digit] and not stands_out:
                # Verse numbers stand before words, and tones do not. A letter among the tones does both.
                begins = sum(not before and after[0].islower() for before, after in uses.initial)
                places[digit] = Places(self._often(begins, 1, 200) and works_inside, True, True)
            elif works_inside or stands_out:
                places[digit] = _ANYWHERE
        return places

    def _inside(self, uses: _Uses) -> int:
        return sum(not self._is_two_words(*use) for use in uses.medial)

    def _are_known(self, before: str, after: str) -> bool:
        return _word(before) in self._words and _word(after) in self._words

    def _is_two_words(self, before: str, after: str) -> bool:
        left, right = _word(before), _word(after)
        is_abbreviation = (
            len(left) <= 2 and len(right.partition(".")[0]) == 1 and (before.isupper() or after.endswith("."))
        )
        is_known = [len(half) > 1 and half in self._words for half in (left, right)]
        is_long = (
            min(len(left), len(right)) >= 3
            and len(left + right) >= (1.3 if any(is_known) else 1.7) * self._usual_length
        )
        return (
            is_abbreviation
            or _restarts(before, after)
            or all(is_known)
            or is_long
            or bool(_NUMBER.search(before[-1] + after[0]))
        )

    def _owns(self, marked: str, bare: str) -> bool:
        """Whether a word is written with a mark more often than plainly without it."""
        return max(1, self._folded[marked.lower()]) > self._folded[bare.lower()]

    @cached_property
    def _folded(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for token, count in self.tokens.items():
            counts[token.lower()] += count
        return counts

    @cached_property
    def _words(self) -> set[str]:
        return {token if token.isalpha() else _word(token) for token in self._folded}

    @cached_property
    def _usual_length(self) -> float:
        return sum(map(len, self._words)) / len(self._words)


def _word(token: str) -> str:
    return _AROUND_WORD.sub("", token[:_LONGEST_TOKEN]).lower()


def _restarts(before: str, after: str) -> bool:
    return after[:1].isupper() and not before.isupper()


def _ends_syllable(use: _Use) -> bool:
    """Whether a digit is part of a short number straight after a letter, with no new sentence joined to it."""
    stem = use.before.rstrip("0123456789⁰¹²³⁴⁵⁶⁷⁸⁹")
    return (
        bool(stem)
        and len(use.before) - len(stem) <= 2
        and bool(_LETTER.match(stem[-1]) or stem[-1] in "':")
        and not _restarts(*use)
    )

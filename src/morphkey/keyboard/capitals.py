"""What the capitals of a text show.

A capital is *telling* unless its place explains it, and the corpus itself shows which places do.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.witnesses import FEWEST_WITNESSES, count_witnesses, witnesses
from morphkey.text.inner_capitals import LETTER_SHARE, inner_capitals
from morphkey.text.orthography import STOPS, Orthography

_LONGEST_TITLE = 4

_STOP = regex.compile(STOPS)
_DIGITS = regex.compile(r"\p{N}+")
_CASED = regex.compile(r"[\p{Lu}\p{Ll}]")
# In UBongekile, the first capital belongs to the prefix.
_CAPITAL = regex.compile(r"(?!\p{Lu}\p{Lu}\p{Ll}{2})\p{Lu}")
_TITLE_CASE = regex.compile(r"\p{Lu}(?<!\p{Lu}\p{M}*.)\p{M}*+\p{Ll}\p{M}*+\p{Ll}")


def name_in(written: str, skip_initial: bool = False, letters: Collection[str] = ()) -> str:
    """The word from its first capital on, or nothing. The capitals in `letters` do not count."""
    first = _CASED.search(written)
    start = first.end() if first and skip_initial and not written.isupper() else 0
    found = (written[capital.start() :] for capital in _CAPITAL.finditer(written, start) if capital[0] not in letters)
    return name if len(name := next(found, "")) > 1 else ""


class RunningText:
    """The words of a corpus's sentences, and what stands before each. The arrays have an entry for each word."""

    def __init__(self, corpus: Corpus, orthography: Orthography) -> None:
        forms: defaultdict[str, int] = defaultdict(count().__next__)
        gaps: defaultdict[str, int] = defaultdict(count().__next__)
        form_at, gap_at, sizes, trail = list[int](), list[int](), list[int](), "."
        for passage in corpus.sentences:
            pieces = orthography.split(passage.text)
            pieces[0] = f"{trail[-2:]}\n{pieces[0]}"
            form_at += map(forms.__getitem__, pieces[1::2])
            gap_at += map(gaps.__getitem__, pieces[:-1:2])
            sizes.append(len(pieces) // 2)
            trail = pieces[-1]
        self._forms, self._form = list(forms), np.array(form_at, dtype=np.int64)
        self._normal = list(map(orthography.normalise, forms))
        self.numbers = {word: number for number, word in enumerate(dict.fromkeys(self._normal))}
        self._word = self._by_form([self.numbers[word] for word in self._normal], np.int64)
        # Where all is in capitals, as Cherokee is to Unicode, only a name from another spelling can stand out.
        is_all_capitals = orthography.capitals == "all"
        self._is_small = self._by_form(
            [not _TITLE_CASE.search(form) if is_all_capitals else form == form.lower() for form in forms]
        )
        self._passage = np.repeat(np.arange(len(sizes)), sizes)
        self._source = np.repeat(_numbered(passage.source for passage in corpus.sentences), sizes)
        self._gap = _numbered(_DIGITS.sub("0", gap) for gap in gaps)[gap_at]
        self._after_space = np.array([gap.isspace() and "\n" not in gap for gap in gaps], dtype=bool)[gap_at]
        self._after_dot = np.array([gap.strip(" ") == "." for gap in gaps], dtype=bool)[gap_at]
        self._after_stop = np.array([bool(_STOP.search(gap)) for gap in gaps], dtype=bool)[gap_at]
        self._sentence = np.cumsum(self._after_stop)
        self._witness = witnesses(self._word, self._sentence)

    def small_words(self, sentences: int = 2) -> set[str]:
        """The words that so many sentences write without a capital."""
        return self._words_in(sentences, self._is_small)

    def usually_small(self) -> set[str]:
        votes = np.where(self._is_small, 1, np.where(self._expects_capital(), 0, -1))
        margins = np.bincount(self._word, votes, len(self.numbers)).tolist()
        return {word for word, margin in zip(self.numbers, margins, strict=True) if margin > 0}

    def recurring_words(self) -> set[str]:
        return self._words_in(FEWEST_WITNESSES, np.ones_like(self._is_small))

    def capitalised(self) -> dict[str, tuple[str, int]]:
        """Each word that has a telling capital, with the name in it and the number of the first passage to show it."""
        is_upper = self._by_form([len(form) > 1 and form.isupper() for form in self._forms])
        is_shouted = (_shares(self._sentence, is_upper) > 0.5) & is_upper
        places = np.flatnonzero(~self._is_small & ~is_shouted)
        uses, first = np.unique((2 * self._form + self._expects_capital())[places], return_index=True)
        letters, found = self._capital_letters, dict[str, tuple[str, int]]()
        for place, use in sorted(zip(places[first].tolist(), uses.tolist(), strict=True)):
            form, is_expected = divmod(use, 2)
            if name := name_in(self._forms[form], bool(is_expected), letters):
                found.setdefault(self._normal[form], (name, int(self._passage[place])))
        return found

    def never_small(self) -> dict[str, tuple[str, int]]:
        """Each word that always has a capital, telling or not, with its first form and that passage's number."""
        is_ever_small = np.bincount(self._word, self._is_small) > 0
        words, places = np.unique(self._word, return_index=True)
        letters, found = self._capital_letters, dict[str, tuple[str, int]]()
        for place in places[~is_ever_small[words]].tolist():
            if name_in(written := self._forms[self._form[place]], letters=letters):
                found[self._normal[self._form[place]]] = (written, int(self._passage[place]))
        return found

    def sentences_with(self, families: Collection[list[str]]) -> list[int]:
        """How many different sentences have a word of each family."""
        family_of = np.full(len(self.numbers), len(families))
        for number, words in enumerate(families):
            family_of[[self.numbers[word] for word in words]] = number
        return list(count_witnesses(family_of[self._word], self._witness, len(families) + 1)[:-1].tolist())

    @cached_property
    def _capital_letters(self) -> str:
        return inner_capitals(self._forms, LETTER_SHARE)

    def _expects_capital(self) -> NDArray[np.bool_]:
        """Whether a file gives capitals to ordinary words after this punctuation, as after a stop or a quote."""
        context = np.unique_inverse(self._source * len(self._gap) + self._gap).inverse_indices
        has_capital = ~self._is_small
        is_ordinary = np.bincount(self._word, self._is_small)[self._word] > 0
        of_ordinary = _shares(context, has_capital & is_ordinary) / np.maximum(_shares(context, is_ordinary), 1e-9)
        after_stop = (of_ordinary > 0.1) | (_shares(context, has_capital) > 0.5)
        return np.where(self._after_stop, after_stop & ~self._after_title(), (of_ordinary > 0.5) & ~self._after_space)

    def _after_title(self) -> NDArray[np.bool_]:
        """Whether the word follows a short one that always has a capital and a dot, as Dr. and an initial do."""
        is_short = self._by_form([len(name_in(form) or form) <= _LONGEST_TITLE for form in self._forms])
        looks_so = is_short & ~self._is_small & np.roll(self._after_dot, -1)
        return np.roll(_shares(self._word, looks_so) > 0.8, 1) & self._after_dot

    def _words_in(self, sentences: int, counted: NDArray[np.bool_]) -> set[str]:
        counts = count_witnesses(self._word[counted], self._witness[counted], len(self.numbers)).tolist()
        return {word for word, found in zip(self.numbers, counts, strict=True) if found >= sentences}

    def _by_form(self, values: list[Any], dtype: Any = bool) -> NDArray[Any]:
        return np.array(values, dtype=dtype)[self._form]


def _numbered(keys: Iterable[str]) -> NDArray[np.int64]:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, keys), dtype=np.int64)


def _shares(group: NDArray[np.int64], holds: NDArray[np.bool_]) -> NDArray[np.float64]:
    """For each entry, the share of its group for which something holds."""
    return np.bincount(group, holds)[group] / np.bincount(group)[group]

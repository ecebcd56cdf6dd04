"""Finding probable names by their capitals, so that a keyboard can leave out those that few sentences have.

A *name* is a word from its first telling capital on, so uBongekile and no-Bongekile are two forms of one. A capital is
telling unless its place explains it, and the corpus itself shows which places do.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.never import DISTINCTIVE, JOINERS, words_against
from morphkey.keyboard.witnesses import count_witnesses, witnesses
from morphkey.text.orthography import STOPS, Orthography, fold_look_alikes

FEWEST_SENTENCES = 3
"""A name is learned only if so many different sentences have it."""
COMMON_STEM = 3
"""A name that stands without its capital in so many words is also an ordinary stem."""

# Capitals mark something else, such as nouns, where over this share of at least so many recurring words have them.
_MOST_NAMES, _ENOUGH_WORDS = 0.3, 40
# A capital is a letter of its own, as K is in Labrador, if it has this share of that letter's uses inside words, before
# at least so many different endings.
_LETTER_SHARE, _LETTER_ENDINGS = 0.2, 10
_LONGEST_TITLE = 4
_SHORTEST_SENTENCE = 3

_STOP = regex.compile(STOPS)
_DIGITS = regex.compile(r"\p{N}+")
_CASED = regex.compile(r"[\p{Lu}\p{Ll}]")
# In UBongekile, the first capital belongs to the prefix.
_CAPITAL = regex.compile(r"(?!\p{Lu}\p{Lu}\p{Ll}{2})\p{Lu}")
_TITLE_CASE = regex.compile(r"\p{Lu}(?<!\p{Lu}\p{M}*.)\p{M}*+\p{Ll}\p{M}*+\p{Ll}")
_JOINED_SUFFIX = regex.compile(rf"[{regex.escape(JOINERS)}]\P{{Lu}}+$")


class Name(NamedTuple):
    written: str
    sentences: int
    """How many different sentences have it."""
    words: tuple[str, ...]
    """The corpus's words that hold it, in normal spelling."""
    kept: bool
    source: str
    line: int
    """Where it is first written with its capital."""


def name_in(written: str, skip_initial: bool = False, letters: Collection[str] = ()) -> str:
    """The word from its first capital on, or nothing. The capitals in `letters` do not count."""
    first = _CASED.search(written)
    start = first.end() if first and skip_initial and not written.isupper() else 0
    found = (written[capital.start() :] for capital in _CAPITAL.finditer(written, start) if capital[0] not in letters)
    return name if len(name := next(found, "")) > 1 else ""


def find_names(corpus: Corpus, orthography: Orthography, keep: Collection[str] = ()) -> list[Name]:
    """The probable names of the running text, in alphabetical order. `keep` has names or forms in normal spelling."""
    corpus = _with_listed_sentences(corpus)
    if all(passage.text == passage.text.lower() for passage in corpus.sentences):
        return []
    text = _RunningText(corpus, orthography)
    ordinary = text.small_words() | _listed_small(corpus, orthography)
    places = {word: found for word, found in text.capitalised().items() if word not in ordinary}
    recurring = text.recurring_words()
    if len(recurring) >= _ENOUGH_WORDS and len(recurring & places.keys()) > _MOST_NAMES * len(recurring):
        return []

    spellings = {orthography.normalise(name) for name, _ in places.values()}
    families: defaultdict[str, list[str]] = defaultdict(list)
    first_seen: dict[str, tuple[str, int]] = {}
    for word, (name, passage) in places.items():
        if orthography.normalise(bare := _JOINED_SUFFIX.sub("", fold_look_alikes(name))) in spellings:
            name = bare
        families[normal := orthography.normalise(name)].append(word)
        first_seen.setdefault(normal, (name, passage))
    for normal in families.keys() & text.numbers.keys() - ordinary - places.keys():
        families[normal].append(normal)

    sentences = dict(zip(families, text.sentences_with(families.values()), strict=True))
    rare = {
        name
        for name, words in families.items()
        if sentences[name] < FEWEST_SENTENCES and not any(form in keep for form in (name, *words))
    }
    listed = (word for entry in corpus.entries for word in orthography.words_in(entry.text))
    others = {*text.numbers, *listed} - ordinary - {word for words in families.values() for word in words}
    for word, name in _unmarked_forms(families, others).items():
        families[name].append(word)
    names = []
    for name, (written, passage) in sorted(first_seen.items()):
        place, forms = corpus.sentences[passage], tuple(sorted(families[name]))
        names.append(Name(written, sentences[name], forms, name not in rare, place.source, place.line))
    return names


def usually_small(corpus: Corpus, orthography: Orthography) -> set[str]:
    """The words that are written in small letters more often than with a capital that their place does not explain."""
    corpus = _with_listed_sentences(corpus)
    return _RunningText(corpus, orthography).usually_small() if corpus.sentences else set()


def _with_listed_sentences(corpus: Corpus) -> Corpus:
    """A file of single words, such as most gold, may hold a few sentences too."""
    found = [entry for entry in corpus.entries if entry.text.count(" ") >= _SHORTEST_SENTENCE - 1]
    others = [entry for entry in corpus.entries if entry.text.count(" ") < _SHORTEST_SENTENCE - 1]
    return Corpus(corpus.sentences + found, others)


def _listed_small(corpus: Corpus, orthography: Orthography) -> set[str]:
    """Gold is often put into small letters, but a dictionary is not."""
    entries = (entry.text for entry in corpus.entries if entry.text.islower() and not entry.analyses)
    return {word for entry in entries for word in orthography.words_in(entry)}


def _unmarked_forms(names: Iterable[str], words: Iterable[str]) -> dict[str, str]:
    """The words that hold a name with no capital to show it, as at the start of a sentence, each with its longest."""
    rules = {name if len(name) >= DISTINCTIVE else f"|{name}|": name for name in names}
    holders = {rules[rule]: found for rule, found in words_against(rules, words).items() if len(found) < COMMON_STEM}
    return {word: name for name in sorted(holders, key=lambda name: (len(name), name)) for word in holders[name]}


class _RunningText:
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

    def small_words(self) -> set[str]:
        """The words that several sentences write without a capital."""
        return self._words_in(FEWEST_SENTENCES - 1, self._is_small)

    def usually_small(self) -> set[str]:
        votes = np.where(self._is_small, 1, np.where(self._expects_capital(), 0, -1))
        margins = np.bincount(self._word, votes, len(self.numbers)).tolist()
        return {word for word, margin in zip(self.numbers, margins, strict=True) if margin > 0}

    def recurring_words(self) -> set[str]:
        return self._words_in(FEWEST_SENTENCES, np.ones_like(self._is_small))

    def capitalised(self) -> dict[str, tuple[str, int]]:
        """Each word that has a telling capital, with the name in it and the number of the first passage to show it."""
        is_upper = self._by_form([len(form) > 1 and form.isupper() for form in self._forms])
        is_shouted = (_shares(self._sentence, is_upper) > 0.5) & is_upper
        places = np.flatnonzero(~self._is_small & ~is_shouted)
        uses, first = np.unique((2 * self._form + self._expects_capital())[places], return_index=True)
        letters, found = _capital_letters(self._forms), dict[str, tuple[str, int]]()
        for place, use in sorted(zip(places[first].tolist(), uses.tolist(), strict=True)):
            form, is_expected = divmod(use, 2)
            if name := name_in(self._forms[form], bool(is_expected), letters):
                found.setdefault(self._normal[form], (name, int(self._passage[place])))
        return found

    def sentences_with(self, families: Collection[list[str]]) -> list[int]:
        """How many different sentences have a word of each family."""
        family_of = np.full(len(self.numbers), len(families))
        for number, words in enumerate(families):
            family_of[[self.numbers[word] for word in words]] = number
        return list(count_witnesses(family_of[self._word], self._witness, len(families) + 1)[:-1].tolist())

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


def _capital_letters(forms: list[str]) -> set[str]:
    insides = [form[1:] for form in forms if not form.isupper()]
    uses, endings = Counter("".join(insides)), defaultdict[str, set[str]](set)
    for inside in insides:
        for capital in () if inside.islower() else _CAPITAL.finditer(inside):
            endings[capital[0]].add(inside[capital.end() :][:3])
    return {
        capital
        for capital, found in endings.items()
        if len(found) >= _LETTER_ENDINGS and uses[capital] >= _LETTER_SHARE * (uses[capital] + uses[capital.lower()])
    }

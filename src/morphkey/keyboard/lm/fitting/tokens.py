"""A corpus as one array of numbered words, which can be cut into parts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.progress import UNMETERED, Meter
from morphkey.corpus.corpus import Corpus, FileReport
from morphkey.keyboard.lexicon import LONGEST_WORD
from morphkey.keyboard.session.casing import usual_patterns
from morphkey.keyboard.witnesses import FEWEST_WITNESSES, NO_WITNESS, count_witnesses, retold, witnesses
from morphkey.text.orthography import GAP, PAUSE, STOP, Orthography, count_tokens

MARKS = (GAP, STOP, PAUSE)
"""The tokens that are not words: punctuation marks, and what must not be learned."""
GAP_TOKEN, STOP_TOKEN, PAUSE_TOKEN = range(len(MARKS))


@dataclass(frozen=True)
class Tokens:
    """Each sentence follows a STOP, and each entry of a word list a GAP."""

    types: list[str]
    """The MARKS, then the words in normal spelling. They are sorted, since their order of appearance recites a text."""
    token: NDArray[np.int32]
    frequency: NDArray[np.float32]
    counted: NDArray[np.bool_]
    """Whether its n-grams count. If not, it is only a witness to them."""
    running: NDArray[np.bool_]
    """Whether the token belongs to a sentence, not to a word list."""
    witness: NDArray[np.int32]
    """The sentence or entry that vouches for the token: see `witnesses`."""
    private: NDArray[np.bool_]
    """Whether it is from private text, and is no word that a speaker has kept."""
    source: NDArray[np.int32]
    """The number of the file that the token is from, among the corpus's `sources`."""
    typical: NDArray[np.bool_]
    second_language: NDArray[np.bool_]
    variety: NDArray[np.uint8]

    def select(self, kept: NDArray[np.bool_] | NDArray[np.int64]) -> "Tokens":
        return Tokens(self.types, *(column[kept] for column in self._columns()))

    @classmethod
    def joined(cls, parts: Sequence["Tokens"]) -> "Tokens":
        if len(parts) == 1:
            return parts[0]
        return cls(parts[0].types, *map(np.concatenate, zip(*(part._columns() for part in parts), strict=True)))

    def with_entries(self, numbers: range) -> "Tokens":
        """With these types as more entries of the variety that has most, for which no sentence vouches."""
        variety = np.bincount(self.variety, ~self.running & ~self.second_language).argmax()
        token = np.column_stack([np.full(len(numbers), GAP_TOKEN), numbers]).ravel().astype(np.int32)
        yes, no = np.ones(len(token), dtype=bool), np.zeros(len(token), dtype=bool)
        entries = Tokens(
            types=self.types,
            token=token,
            frequency=np.ones(len(token), dtype=np.float32),
            counted=yes,
            running=no,
            witness=np.full(len(token), NO_WITNESS, dtype=np.int32),
            private=no,
            source=np.zeros(len(token), dtype=np.int32),
            typical=no,
            second_language=no,
            variety=np.full(len(token), variety, dtype=np.uint8),
        )
        return Tokens.joined([self.select(self.variety <= variety), entries, self.select(self.variety > variety)])

    def _columns(self) -> list[NDArray[Any]]:
        return [column for column in vars(self).values() if isinstance(column, np.ndarray)]

    @property
    def has_words(self) -> bool:
        return bool(self.is_word.any())

    @property
    def is_word(self) -> NDArray[np.bool_]:
        return self.token >= len(MARKS)

    def lengths(self) -> NDArray[np.int32]:
        """The symbols in each token, with its space."""
        return np.array([len(word) + 1 for word in self.types], dtype=np.int32)[self.token]

    def own_language(self) -> "Tokens":
        return self.select(~self.second_language) if self.second_language.any() else self

    def word_counts(self) -> dict[str, int]:
        counts = np.bincount(self.token, self.frequency, len(self.types))[len(MARKS) :].tolist()
        return {word: int(total) for word, total in zip(self.types[len(MARKS) :], counts, strict=True) if total}

    def private_words(self) -> frozenset[str]:
        """Those that only private text has, and in too few sentences to be stored."""
        if not self.private.any():
            return frozenset()
        public, private = (np.bincount(self.token, kind, len(self.types)) > 0 for kind in (~self.private, self.private))
        is_rare = private & ~public & (count_witnesses(self.token, self.witness, len(self.types)) < FEWEST_WITNESSES)
        return frozenset(self.types[token] for token in np.flatnonzero(is_rare).tolist()).difference(MARKS)

    def stored_counts(self) -> dict[str, int]:
        private = self.private_words()
        return {word: total for word, total in self.word_counts().items() if word not in private}

    def pair_counts(self, most: int) -> NDArray[np.int64]:
        """The commonest pairs of neighbouring words that enough sentences have, as rows of two tokens and a count."""
        first, second = self.token[:-1].astype(np.int64), self.token[1:]
        both_words = (first >= len(MARKS)) & (second >= len(MARKS))
        pairs, _, pair_at, counts = np.unique_all((first * len(self.types) + second)[both_words])
        counts *= count_witnesses(pair_at, self.witness[1:][both_words], len(pairs)) >= FEWEST_WITNESSES
        best = np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]
        return np.column_stack([*np.divmod(pairs[best], len(self.types)), counts[best]])

    def sentences(self) -> Iterator[str]:
        """The sentences as words alone."""
        for is_stop, tokens in groupby(self.token[self.running].tolist(), STOP_TOKEN.__eq__):
            if not is_stop and (words := [self.types[token] for token in tokens if token >= len(MARKS)]):
                yield " ".join(words)


def number_words(
    corpus: Corpus,
    orthography: Orthography,
    left_out: Collection[str] = (),
    kept: Collection[str] = (),
    meter: Meter = UNMETERED,
) -> tuple[Tokens, dict[str, str], dict[str, int]]:
    """Number the corpus's words, and find the usual written form and the pattern of capitals of those that have any.

    The words that are `left_out` become gaps, and those that are `kept` are not private wherever they stand.
    """
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    for mark in MARKS:
        numbers[mark]
    flat: list[int] = []
    sizes: list[int] = []
    for passage in meter.over(list(corpus.passages())):
        found = orthography.tokens(passage.text)
        flat.append(STOP_TOKEN if len(sizes) < len(corpus.sentences) else GAP_TOKEN)
        flat += map(numbers.__getitem__, found)
        sizes.append(len(found) + 1)
    written = np.array(flat, dtype=np.int32)

    normal = [word if word in MARKS else orthography.normalise(word) for word in numbers]
    learned = (word for word in normal[len(MARKS) :] if word not in left_out and len(word) <= LONGEST_WORD)
    types = dict(zip([*MARKS, *sorted(set(learned))], count(), strict=False))
    token = np.array([types.get(word, GAP_TOKEN) for word in normal], dtype=np.int32)[written]
    files = {source: number for number, source in enumerate(corpus.sources)}
    source = np.repeat(np.array([files[passage.source] for passage in corpus.passages()], dtype=np.int32), sizes)
    told = {report.source: report for report in corpus.files}
    reports = [told.get(name) or FileReport(name) for name in files]
    is_kept, witness = np.array([word in kept for word in types]), _witnesses(token, sizes)
    tokens = Tokens(
        types=list(types),
        token=token,
        frequency=np.repeat(np.array([passage.frequency for passage in corpus.passages()], dtype=np.float32), sizes),
        counted=~_retold(token, witness),
        running=np.repeat(np.arange(len(sizes)) < len(corpus.sentences), sizes),
        witness=witness,
        private=np.array([report.is_private for report in reports], dtype=bool)[source] & ~is_kept[token],
        source=source,
        typical=np.array([report.is_typical for report in reports], dtype=bool)[source],
        second_language=np.array([report.is_second_language for report in reports], dtype=bool)[source],
        variety=np.zeros(len(token), dtype=np.uint8),
    )
    # A capital says nothing about a word that begins a sentence, or in a list that capitalises every entry.
    telling = (np.roll(written, 1) != STOP_TOKEN) | (orthography.capitals == "all")
    if orthography.capitals == "sentences":
        telling &= tokens.running
    uses = Counter(dict(zip(numbers, np.bincount(written, telling * tokens.frequency).tolist(), strict=False)))
    normal_of = dict(zip(numbers, normal, strict=True))
    usual = {normal_of[word]: word for word, used in reversed(uses.most_common()) if used}
    unusual = {word: form for word, form in usual.items() if form != word or orthography.capitals == "all"}
    varied = {word for form, word in normal_of.items() if form != word or word in unusual}
    patterns = usual_patterns({form: used for form, used in uses.items() if normal_of[form] in varied}, orthography)
    return tokens.select(~_redundant_marks(tokens.token)), unusual, patterns


def private_words(corpus: Corpus, orthography: Orthography, kept: Collection[str]) -> dict[str, set[int]]:
    """Those that no part of a model may store, each with its witnesses. One that is too long to number has none."""
    private, tokens = corpus.private_sources, number_words(corpus, orthography, kept=kept)[0]
    stored = tokens.stored_counts()
    written = count_tokens(passage.text for passage in corpus.passages() if passage.source in private)
    found = {word: set[int]() for each in written for word in orthography.words_in(each) if word not in stored}
    is_found = np.array([word in found for word in tokens.types])
    rare = tokens.select(is_found[tokens.token] & (tokens.witness != NO_WITNESS))
    for token, witness in zip(rare.token.tolist(), rare.witness.tolist(), strict=True):
        found[tokens.types[token]].add(witness)
    return found


def _witnesses(token: NDArray[np.int32], passage_sizes: list[int]) -> NDArray[np.int32]:
    sentence = np.cumsum(token == STOP_TOKEN) + np.repeat(np.arange(len(passage_sizes)), passage_sizes)
    is_word = token >= len(MARKS)
    found = np.append(NO_WITNESS, witnesses(token[is_word], sentence[is_word])).astype(np.int32)
    # A mark goes with the word before it.
    return found[np.cumsum(is_word)]


def _retold(token: NDArray[np.int32], witness: NDArray[np.int32]) -> NDArray[np.bool_]:
    is_word = token >= len(MARKS)
    found = np.zeros_like(is_word)
    found[is_word] = retold(token[is_word], witness[is_word])
    return found


def _redundant_marks(token: NDArray[np.int32]) -> NDArray[np.bool_]:
    """A mark that another follows: of a run of punctuation, only the last counts."""
    is_mark = token < len(MARKS)
    return is_mark & np.append(is_mark[1:], False)

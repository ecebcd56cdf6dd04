"""Parsing new words with a learned grammar."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.adaptor.chart import Chart, empty_chart, working_space
from morphkey.segment.adaptor.compiling import MAX_LETTERS, MAX_TOKENS, CompiledGrammar
from morphkey.segment.adaptor.grammar import ANY_LETTER, UNKNOWN_LETTER, WORD_END, WORD_START
from morphkey.segment.adaptor.learned import LearnedGrammar
from morphkey.segment.adaptor.outside import ANALYSIS, Lexicon, add_tag_marginals
from morphkey.segment.adaptor.tags import TAGS
from morphkey.segment.adaptor.yields import TOKEN_BITS, Tokens, letters_among, number_substrings

# A longer word is parsed in windows. So many letters at each inner end of a window are left to its neighbour.
_OVERLAP = 15
# Every analysis pays the same for a new letter, so this need only keep a word of them from underflowing.
_UNKNOWN_SHARE = 1e-3


class Parser:
    def __init__(self, learned: LearnedGrammar) -> None:
        letter_weight = sum(rule.weight for rule in learned.grammar.rules if rule.parent == ANY_LETTER)
        grammar = learned.grammar.with_letters(UNKNOWN_LETTER, _UNKNOWN_SHARE * letter_weight)
        compiled = CompiledGrammar(grammar)
        self._edges = grammar.edges()
        self._letters = np.unique(Tokens.of([*grammar.terminals()]).codes)
        self._letters = self._letters[~np.isin(self._letters, [ord(WORD_START), ord(WORD_END)])]
        entries = list(learned.caches)
        tokens = Tokens.of([entry.tokens for entry in entries] + [literal.letters for literal in compiled.literals])
        yields = number_substrings(tokens, 0)
        cached, literals = np.split(yields.of_strings(tokens), [len(entries)])
        self._chart, _ = empty_chart(compiled, yields, literals)

        symbols = self._chart.symbols
        parents = np.array([compiled.numbers[entry.parent] for entry in entries], dtype=np.int64)
        probabilities = np.array(list(learned.caches.values()))
        np.add.at(self._chart.mass, symbols["offset"][parents] + symbols["stride"][parents] * cached, probabilities)
        self._chart.holders[cached] = 1
        symbols["total"][compiled.adapted] = 1
        symbols["new_table_mass"] = np.maximum(1 - np.bincount(parents, probabilities, len(symbols)), 1e-9)

        tag_counts = np.array([len(entry.tags) for entry in entries], dtype=np.int64)
        analyses = np.zeros(len(entries), dtype=ANALYSIS)
        analyses["symbol"], analyses["probability"] = parents, probabilities
        analyses["first_tag"] = np.cumsum(tag_counts) - tag_counts
        order = np.argsort(cached, kind="stable")
        order = order[tag_counts[order] > 0]
        numbers = np.arange(yields.up_to_length[-1] + 1)
        self._lexicon = Lexicon(
            yields.keys,
            np.searchsorted(yields.keys, numbers << TOKEN_BITS),
            analyses[order],
            np.searchsorted(cached[order], numbers),
            np.frombuffer(b"".join(entry.tags for entry in entries), dtype=np.uint8).copy(),
        )

    def tag_marginals(self, words: Sequence[str]) -> NDArray[np.float32]:
        """For each letter of the words, end to end, the probability of each tag."""
        windows, kept = list(words), None
        if any(len(word) > MAX_LETTERS for word in words):
            parts = [(word, *window) for word in words for window in _windows(len(word))]
            windows = [word[seen.start : seen.stop] for word, seen, _ in parts]
            kept = np.array([offset in used for _, seen, used in parts for offset in seen])
        probabilities = self._parse(windows)
        return probabilities if kept is None else probabilities[kept]

    def _parse(self, words: Sequence[str]) -> NDArray[np.float32]:
        before, after = self._edges
        tokens = Tokens.of([before + word + after for word in words])
        letters = letters_among(tokens.starts, before, after)
        tokens.codes[letters & ~np.isin(tokens.codes, self._letters)] = ord(UNKNOWN_LETTER)
        chart = self._own_chart()
        probabilities = np.zeros((len(letters), TAGS), dtype=np.float32)
        add_tag_marginals(chart, self._lexicon, tokens, np.empty_like(chart.inside), probabilities)
        return probabilities[letters]

    def _own_chart(self) -> Chart:
        """Each call has its own working space, so that threads can share a parser."""
        numbers, first = np.zeros(MAX_TOKENS**2, dtype=np.int32), np.zeros(MAX_TOKENS, dtype=np.int64)
        return self._chart._replace(numbers=numbers, first=first, **working_space(len(self._chart.symbols)))


def _windows(length: int) -> list[tuple[range, range]]:
    """The offsets that each window sees, and those for which its result is used."""
    if length <= MAX_LETTERS:
        return [(range(length), range(length))]
    step = MAX_LETTERS - 2 * _OVERLAP
    return [
        (range(max(0, start - _OVERLAP), min(length, start + step + _OVERLAP)), range(start, start + step))
        for start in range(0, length, step)
    ]

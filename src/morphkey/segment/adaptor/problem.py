"""A grammar and the words to analyse with it, prepared once for all chains."""

from collections.abc import Iterable, Sequence

import numpy as np

from morphkey.segment.adaptor.compiling import CompiledGrammar
from morphkey.segment.adaptor.grammar import Grammar
from morphkey.segment.adaptor.yields import Integers, Tokens, letters_among, number_substrings
from morphkey.text.segmentation import Cuts


class Problem:
    """Chains share this and never change it. No word may be empty or have more than MAX_LETTERS."""

    def __init__(self, grammar: Grammar, words: Sequence[str]) -> None:
        self.words = words
        self.compiled = CompiledGrammar(grammar.with_letters(sorted(set("".join(words)))))
        self._before, after = grammar.edges()
        strings = [self._before + word + after for word in words]
        self.text = "".join(strings)
        tokens = Tokens.of(strings + [literal.letters for literal in self.compiled.literals])
        self.starts = tokens.starts[: len(words) + 1]
        self.letters = letters_among(self.starts, self._before, after)
        self.yields = number_substrings(tokens, len(words))
        self.literals = self.yields.of_strings(tokens)[len(words) :]

    def pins(self, analyses: Iterable[Cuts]) -> Integers:
        """Analyses of the first words, each as the cuts of a table."""
        shift, sizes = len(self._before), np.diff(self.starts).tolist()
        bits = (
            sum(1 << (shift + cut) for cut in (0, *cuts, len(word))) | 1 | 1 << size
            for cuts, word, size in zip(analyses, self.words, sizes, strict=False)
        )
        return np.fromiter(bits, dtype=np.int64)

"""A keyboard's tables, unpacked from a model. They never change."""

from collections.abc import Iterable
from copy import copy

import numpy as np

from morphkey.base.storage import Record
from morphkey.keyboard.alphabet import Alphabet
from morphkey.keyboard.lexicon import LONGEST_WORD, unpack_lexicon
from morphkey.keyboard.lm.automaton import unpack_automaton
from morphkey.keyboard.never import NeverList
from morphkey.keyboard.trie import OUTSIDE, follow_all
from morphkey.keyboard.tuning import CACHE_FEATURES, as_records
from morphkey.text.orthography import GAP, Orthography


class Keyboard:
    def __init__(self, record: Record, orthography: Orthography) -> None:
        self.orthography = orthography
        self.alphabet = Alphabet(record["letters"])
        self.ngrams = unpack_automaton(record["ngrams"])
        self.lexicon = unpack_lexicon(record["lexicon"])
        self.patterns: list[int] = record["lexicon"]["patterns"]
        self.cache_weights = as_records(CACHE_FEATURES, record["trust"])
        self.attested_only: bool = record["attested_only"]
        self.never = NeverList.restore(record["never"])

    def attests(self, prefix: str) -> bool:
        """Whether a word of the corpus, with its closing space, begins with this normal text."""
        return follow_all(self.lexicon, np.array(self.alphabet.encode(prefix), dtype=np.int64)) != OUTSIDE

    def spell_out(self, tokens: Iterable[str]) -> str:
        """Normal tokens as the n-grams have them, each with its space. What must not be offered becomes a GAP."""
        return "".join(
            [(GAP if self.never.forbids(word) or len(word) > LONGEST_WORD else word) + " " for word in tokens]
        )

    def plain(self) -> "Keyboard":
        """The same keyboard for text in normal spelling, so that capitals and look-alikes play no part in a score."""
        symbols = "".join(letter for letter in self.alphabet.letters if not letter.isalpha())
        written = Orthography(initial=symbols, medial=symbols, final=symbols, dotless_i=self.orthography.dotless_i)
        plain = copy(self)
        plain.orthography, plain.patterns = written, [0] * len(self.patterns)
        return plain

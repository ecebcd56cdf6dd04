"""A keyboard's tables, unpacked from a model. They never change."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property

from morphkey.keyboard.alphabet import Alphabet
from morphkey.keyboard.decode.channel import Channel
from morphkey.keyboard.lexicon import LONGEST_WORD, unpack_lexicon
from morphkey.keyboard.lm.language_model import LanguageModel
from morphkey.keyboard.stand_ins import known_letters, signs_for_letters, stand_ins, without_unknown_marks
from morphkey.keyboard.tables import KeyboardTables
from morphkey.keyboard.trie import OUTSIDE, ROOT, Trie, follow_all
from morphkey.keyboard.tuning import AMPLE_GOLD, SETTINGS
from morphkey.text.orthography import GAP, Orthography


class Keyboard:
    def __init__(self, tables: KeyboardTables, orthography: Orthography, keys: Mapping[str, str] | None = None) -> None:
        """`keys` has the neighbours of each letter on the keyboard's own layout."""
        self._tables, self.orthography = tables, orthography
        self.alphabet = Alphabet(tables.letters)
        self.stand_ins = stand_ins(tables.letters, orthography)
        self.signs = signs_for_letters(self.stand_ins)
        self.known_letters = frozenset(known_letters(tables.letters, self.stand_ins, orthography))
        self.channel = Channel(self.alphabet, self.stand_ins, keys or {})
        self.patterns = tables.lexicon.patterns
        self.least_new_word = {"none": 2.0, "sure": SETTINGS["sure"], "all": 0.0}[tables.new_words]
        gold_share = min(1, tables.gold_words / AMPLE_GOLD)
        self.stray_cost = SETTINGS["stray_cost"] + SETTINGS["gold_stray_cost"] * gold_share**2
        self.attested_only, self.never, self.offer = tables.attested_only, tables.never, tables.offer

    # The tries are unpacked on first use, since an export needs none of them.
    @cached_property
    def lexicon(self) -> Trie:
        return unpack_lexicon(self._tables.lexicon)

    @cached_property
    def accepted(self) -> Trie:
        return unpack_lexicon(self._tables.accepted)

    @cached_property
    def language_model(self) -> LanguageModel:
        return LanguageModel.of(self._tables, self.lexicon)

    def attests(self, prefix: str) -> bool:
        """Whether a word of the corpus, with its closing space, begins with this normal text."""
        return follow_all(self.lexicon, self.alphabet.encode_array(prefix), ROOT) != OUTSIDE

    def readable(self, normal: str) -> str:
        """A word without the marks that the corpus omits."""
        is_known = self.known_letters.issuperset(normal)
        return normal if is_known else without_unknown_marks(normal, self.known_letters) or normal

    def spell_out(self, tokens: Iterable[str]) -> str:
        """Normal tokens as the n-grams have them, each with its space. What must not be offered becomes a GAP."""
        return "".join(
            [(GAP if self.never.forbids(word) or len(word) > LONGEST_WORD else word) + " " for word in tokens]
        )

    def plain(self) -> "Keyboard":
        """The same keyboard for text in normal spelling, so that capitals and look-alikes play no part in a score."""
        symbols = "".join(letter for letter in self.alphabet.letters if not letter.isalpha())
        names = ("second_apostrophe", "dotless_i", "caseless", "double_hyphens", "variants")
        kept = {name: getattr(self.orthography, name) for name in names}
        written = Orthography(initial=symbols, medial=symbols, final=symbols, **kept)
        plain = copy(self)
        plain.orthography, plain.patterns = written, [0] * len(self.patterns)
        return plain

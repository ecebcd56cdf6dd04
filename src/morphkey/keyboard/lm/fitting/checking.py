"""Asking a spelling checker, while a keyboard is built, about the words that it is likeliest to make."""

from collections.abc import Mapping

from morphkey.base.progress import UNMETERED, Meter
from morphkey.keyboard.alphabet import Alphabet
from morphkey.keyboard.lexicon import unpack_lexicon
from morphkey.keyboard.lm.fitting.generation import likeliest_words
from morphkey.keyboard.lm.language_model import LanguageModel
from morphkey.keyboard.tables import KeyboardTables
from morphkey.text.orthography import Orthography
from morphkey.text.spellers import Speller

CHECKS_A_WORD = 30
"""So many words are made and checked for each word of the corpus, within the next two bounds."""
FEWEST_CHECKS, MOST_CHECKS = 10_000, 1_800_000
_BATCH = 10_000
_NEARLY_ALL, _MADE_AGAIN = 0.9, 0.1
"""After a keyboard of nearly all the same text, only this share of the words is made again, and the others are kept."""


class SpellingCheck:
    """Remembers its verdicts, since the keyboards of an estimate and the final one make mostly the same words."""

    def __init__(self, speller: Speller, orthography: Orthography) -> None:
        self._speller, self._orthography = speller, orthography
        self._verdicts: dict[str, bool] = {}
        self._accepted: dict[str, float] = {}
        self._corpus_words = 0

    def accepted_words(
        self, tables: KeyboardTables, counts: Mapping[str, int], meter: Meter = UNMETERED
    ) -> dict[str, float]:
        """The words that `counts` lacks and the checker accepts, in normal spelling, each with its probability."""
        making, checking = meter.parts(1, 4)
        making.show(0)
        corpus_words = sum(counts.values())
        about = min(max(CHECKS_A_WORD * corpus_words, FEWEST_CHECKS), MOST_CHECKS)
        if _NEARLY_ALL * corpus_words <= self._corpus_words <= corpus_words:
            about = max(int(_MADE_AGAIN * about), FEWEST_CHECKS)
        else:
            self._accepted = {}
        self._corpus_words = corpus_words
        made = likeliest_words(
            LanguageModel.of(tables, unpack_lexicon(tables.lexicon)), Alphabet(tables.letters), about
        )
        unchecked = [word for word in made if word not in counts and word not in self._verdicts]
        for batch in checking.batches(unchecked, _BATCH):
            written = list(map(self._orthography.upper, batch)) if self._orthography.capitals == "all" else batch
            self._verdicts.update(zip(batch, self._speller.accepts(written), strict=True))
        self._accepted |= {word: made[word] for word in made if word not in counts and self._verdicts[word]}
        new = (word for word in self._accepted if word not in counts)
        return {word: self._accepted[word] for word in new if not tables.never.forbids(word)}

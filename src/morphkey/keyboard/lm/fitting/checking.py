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


class SpellingCheck:
    """Remembers its verdicts, since the keyboards of an estimate and the final one make mostly the same words."""

    def __init__(self, speller: Speller, orthography: Orthography) -> None:
        self._speller, self._orthography = speller, orthography
        self._verdicts: dict[str, bool] = {}

    def accepted_words(
        self, tables: KeyboardTables, counts: Mapping[str, int], meter: Meter = UNMETERED
    ) -> dict[str, float]:
        """The words that `counts` lacks and the checker accepts, in normal spelling, each with its probability."""
        making, checking = meter.parts(1, 4)
        making.show(0)
        about = min(max(CHECKS_A_WORD * sum(counts.values()), FEWEST_CHECKS), MOST_CHECKS)
        made = likeliest_words(
            LanguageModel.of(tables, unpack_lexicon(tables.lexicon)), Alphabet(tables.letters), about
        )
        unchecked = [word for word in made if word not in counts and word not in self._verdicts]
        for batch in checking.batches(unchecked, _BATCH):
            written = list(map(self._orthography.upper, batch)) if self._orthography.capitals == "all" else batch
            self._verdicts.update(zip(batch, self._speller.accepts(written), strict=True))
        accepted = (word for word in made if word not in counts and self._verdicts[word])
        return {word: made[word] for word in accepted if not tables.never.forbids(word)}

"""Whether a model seems to have been built from a trial's sentences, judged by its word counts alone.

New text keeps bringing words that the corpus lacks. The corpus's own sentences bring none, and have words that it holds
once instead. By Good–Turing, if N1 words occur once and N2 twice, a rare word of new text (one that the corpus holds
once or never) is held once with probability s = 2 N2 / (N1 + 2 N2). So a sentence with k such words and no unseen one
is s^-k times as likely if the corpus has it. Easy sentences of common words give no evidence either way.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, log

import numpy as np

from morphkey.text.orthography import Orthography

LEAST_ODDS = 30
LEAST_SHARE_HELD_ONCE = 0.35
"""A floor under s, since rare words come in bursts, and a word list beside the texts swells N1."""
LEAST_REPEATED = 0.02
"""With a smaller N2 / N1 the counts are a word list's, and say nothing of how often words come."""

_SHARES_FAMILIAR = np.array([[0.05], [0.2], [0.5], [0.8], [0.95]])
_MOST_LOG_RATIO = 100


def seems_familiar(sentences: Sequence[str], counts: Mapping[str, int], orthography: Orthography) -> bool:
    """Whether the sentences' words are far likelier if the corpus has some or all of them than if it has none."""
    words_with_count = Counter(counts.values())
    once, twice = words_with_count[1], words_with_count[2]
    if twice <= LEAST_REPEATED * once:
        return False
    held_once = max(LEAST_SHARE_HELD_ONCE, 2 * twice / (once + 2 * twice))
    ratios, met = [], set[str]()
    for sentence in sentences:
        written = {orthography.normalise(word[0]): word[0] for word in orthography.find_words(sentence)}
        # A model leaves rare names out on purpose.
        has_unseen = any(word not in counts and form == form.lower() for word, form in written.items())
        rare = {word for word in written if counts.get(word) == 1} - met
        met |= rare
        ratios.append(0 if has_unseen else exp(min(_MOST_LOG_RATIO, -len(rare) * log(held_once))))
    log_odds = np.log(1 - _SHARES_FAMILIAR + _SHARES_FAMILIAR * np.array(ratios)).sum(axis=1)
    return bool(np.logaddexp.reduce(log_odds) - log(len(log_odds)) > log(LEAST_ODDS))

"""The morphs that a segmenter found, with their roles where it tells stems from affixes."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from morphkey.base.files import StrPath
from morphkey.base.progress import Meter, Progress, silent
from morphkey.base.spreadsheet import spreadsheet
from morphkey.model import Model, as_model
from morphkey.segment.adaptor.grammar import ROLES
from morphkey.text.segmentation import Segmentation

_EXAMPLES = 3


class LexiconEntry(NamedTuple):
    morph: str
    role: str
    words: int
    """How many different words hold it."""
    occurrences: int
    """How often those words occur in the corpus."""
    seed_roles: tuple[str, ...]
    """The roles under which the seeds list this form. A new find has none."""
    examples: tuple[Segmentation, ...]
    """The commonest of the words."""


def lexicon(model: Model | StrPath, *, progress: Progress = silent) -> list[LexiconEntry]:
    """The morphs of the words that a model learned from: by role, and then those in most words first."""
    loaded = as_model(model)

    def written(normal: str) -> str:
        return normal.replace("'", loaded.orthography.apostrophe)

    frequencies = {written(word): count for word, count in loaded.word_counts.items()}
    holders: defaultdict[tuple[str, str], list[Segmentation]] = defaultdict(list)
    ranked = sorted(frequencies, key=lambda word: (-frequencies[word], len(word), word))
    for found in loaded.segment_words(ranked, Meter(progress, "Cutting the words")):
        for key in dict.fromkeys(zip_longest(found.morphs, found.roles, fillvalue="morph")):
            holders[key].append(found)
    seed_roles: defaultdict[str, list[str]] = defaultdict(list)
    for seed in loaded.segmenter.seeds() if hasattr(loaded.segmenter, "seeds") else ():
        seed_roles[written(seed.form)].append(seed.role)
    entries = [
        LexiconEntry(
            morph,
            role,
            len(words),
            sum(frequencies[found.word] for found in words),
            tuple(seed_roles.get(written(loaded.orthography.in_letters(morph)), ())),
            tuple(words[:_EXAMPLES]),
        )
        for (morph, role), words in holders.items()
    ]
    return sorted(entries, key=lambda entry: (ROLES.index(entry.role), -entry.words, -entry.occurrences, entry.morph))


def lexicon_sheet(entries: Iterable[LexiconEntry]) -> str:
    """The text of a CSV file that opens safely in a spreadsheet."""
    return spreadsheet(("morph", "role", "words", "occurrences", "seed", "examples"), map(_cells, entries))


def _cells(entry: LexiconEntry) -> tuple[str | int, ...]:
    if not entry.seed_roles:
        seed = "no"
    else:
        seed = "yes" if entry.role in (*entry.seed_roles, "morph") else f"as a {' and '.join(entry.seed_roles)}"
    examples = ", ".join(">".join(found.morphs) for found in entry.examples)
    return entry.morph, entry.role, entry.words, entry.occurrences, seed, examples

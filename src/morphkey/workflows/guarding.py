"""Training a segmenter that holds nothing which must stay out of a model, and still learning from private text.

Every method keeps words, or runs of their letters. So the segmenter that is stored never sees a private word. Where
those are many, a *teacher* is trained on them too. It cuts the words for the keyboard, passes on to the stored one
what it has learned of common morphs, and is then thrown away.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, cast, get_args

from morphkey.base.errors import InputError
from morphkey.base.progress import Progress
from morphkey.corpus.corpus import Affix, Role
from morphkey.keyboard.withheld import Withheld
from morphkey.keyboard.witnesses import FEWEST_WITNESSES
from morphkey.model import Model
from morphkey.segment.boundaries import Boundaries
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.segment.registry import choose_method
from morphkey.text.sampling import spread
from morphkey.text.segmentation import Segmentation
from morphkey.workflows.prepare import Material

_NEGLIGIBLE_SHARE = 0.1
_FEWEST_WORDS_OF_AN_AFFIX = 4
_MOST_GUESSED_WORDS = 3000


class Guarded(NamedTuple):
    model: Model
    """It has the segmenter to store, and says what was withheld."""
    boundaries: Boundaries


def check_storable(material: Material, data: TrainingData, withheld: Withheld) -> None:
    if data.words.keys() - withheld.words - withheld.doubtful_words - material.private_words.keys():
        return
    if material.private_words:
        problem = "No word may be stored, since the text is private and no word is in three different sentences."
        raise InputError(problem, "Add more text, or say that this may be published.", material.corpus.source)
    cause = " Each is forbidden, or is a name that too few sentences have." if data.words else ""
    raise InputError("There are no words to learn from." + cause, "Give a text or a word list.", material.corpus.source)


def fit_guarded(
    material: Material, data: TrainingData, withheld: Withheld, settings: SegmenterSettings, progress: Progress
) -> Guarded:
    orthography, private = material.orthography, material.private_words
    learned = data.without(withheld.words)
    stored = learned.without(withheld.doubtful_words.union(private))
    method = choose_method(settings.method, learned)
    lacks_words, lacks_gold = (
        len(part) < (1 - _NEGLIGIBLE_SHARE) * len(whole)
        for part, whole in ((stored.words, learned.words), (stored.gold, learned.gold))
    )
    if lacks_words or lacks_gold:
        cutter = Model.train(orthography, method, learned, settings, progress)
        stored.affixes = sorted({*stored.affixes, *_common_affixes(cutter, stored, private)})
        taught = _with_guesses(stored, cutter) if lacks_gold else stored
        model = Model.train(orthography, method, taught, settings, progress)
    else:
        model = cutter = Model.train(orthography, method, stored, settings, progress)
    withheld = withheld.settled(learned.words, orthography, cutter.segmenter)
    withheld = replace(withheld, private=frozenset(private) - withheld.words)
    return Guarded(replace(model, withheld=withheld), cutter.boundaries(learned))


def _common_affixes(teacher: Model, stored: TrainingData, private: Mapping[str, set[int]]) -> Iterator[Affix]:
    """Those that several words have, and that a stored word or enough sentences vouch for."""
    holders: defaultdict[Affix, list[str]] = defaultdict(list)
    for found in teacher.segment_words(word for word in teacher.word_counts if word in stored.words or word in private):
        for affix in {Affix(*pair) for pair in zip(found.morphs, _roles(found), strict=True) if pair[1] != "stem"}:
            holders[affix].append(found.word)
    for affix, words in holders.items():
        if len(words) >= _FEWEST_WORDS_OF_AN_AFFIX and (
            any(word in stored.words for word in words)
            or len(set().union(*(private[word] for word in words))) >= FEWEST_WITNESSES
        ):
            yield affix


def _roles(found: Segmentation) -> list[Role]:
    """Where the method names no stem, it is the longest morph."""
    if found.roles and set(found.roles) <= set(get_args(Role)):
        return cast(list[Role], list(found.roles))
    stem = found.morphs.index(max(found.morphs, key=len))
    return ["prefix" if place < stem else "suffix" if place > stem else "stem" for place in range(len(found.morphs))]


def _with_guesses(stored: TrainingData, teacher: Model) -> TrainingData:
    """In place of the gold that is private, the teacher's cuts of words that may be stored."""
    words = spread([word for word in stored.words if word not in stored.gold], _MOST_GUESSED_WORDS)
    gold = {found.word: Counter([found.cuts]) for found in teacher.segment_words(words)} | stored.gold
    return replace(stored, gold=dict(sorted(gold.items())), guessed=frozenset(words))

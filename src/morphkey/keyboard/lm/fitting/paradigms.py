"""Filling in paradigms by analogy, so that the n-grams know a listed stem with the affixes of other stems.

A *frame* is what stands before and after the stem in a word. The forms that are made here are only counted as letters.
They are no words of the corpus, so they are offered as any new word is.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest

from morphkey.keyboard.lexicon import shared_length

Frame = tuple[str, str]

_SHORTEST_STEM, _LONGEST_STEM = 3, 30
_FEWEST_FRAMES = 2
_NEIGHBOURS = 4
_FORMS_A_WORD, _MOST_FORMS = 4, 50_000


def missing_forms(stems: Collection[str], words: Collection[str]) -> list[str]:
    """Each stem takes the frames of one that ends like it. If they are too many, every stem gets its commonest."""
    frames = _frames(set(stems), words)
    uses = Counter(chain.from_iterable(frames.values()))
    # A stem may lie inside a word by chance, but then no other stem has that frame.
    shared = {stem: {frame for frame in own if uses[frame] > 1} for stem, own in frames.items()}
    models = sorted(stem[::-1] for stem in shared if len(shared[stem]) >= _FEWEST_FRAMES)
    paradigms = []
    for stem in sorted(stems) if models else ():
        wanted = sorted(shared.get(_model(stem, models, shared), ()), key=lambda frame: (-uses[frame], frame))
        paradigms.append([form for before, after in wanted if (form := before + stem + after) not in words])
    in_turn = filter(None, chain.from_iterable(zip_longest(*paradigms)))
    return sorted(set(islice(in_turn, min(_MOST_FORMS, _FORMS_A_WORD * len(words)))))


def _frames(stems: set[str], words: Iterable[str]) -> dict[str, set[Frame]]:
    """A word belongs to the longest stem in it."""
    sizes = sorted({len(stem) for stem in stems if _SHORTEST_STEM <= len(stem) <= _LONGEST_STEM}, reverse=True)
    frames = defaultdict[str, set[Frame]](set)
    for word in words:
        stretches = (word[start : start + size] for size in sizes for start in range(len(word) - size + 1))
        if stem := next(filter(stems.__contains__, stretches), None):
            before, _, after = word.partition(stem)
            frames[stem].add((before, after))
    return frames


def _model(stem: str, models: Sequence[str], frames: Mapping[str, set[Frame]]) -> str:
    """Of those that end most like the stem, the one that shares most of its frames. `models` are spelled backwards."""
    place, own = bisect_left(models, stem[::-1]), frames.get(stem, set())
    near = [each[::-1] for each in models[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS] if each[::-1] != stem]
    return max(near, key=lambda each: (len(own & frames[each]), shared_length(each[::-1], stem[::-1])), default="")

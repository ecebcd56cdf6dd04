"""The inflections of a name that no capital shows, found by where a segmenter cuts the words that hold it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from morphkey.keyboard.never import DISTINCTIVE, words_against
from morphkey.segment.protocol import Segmenter, VettedSegmenter
from morphkey.text.orthography import Orthography
from morphkey.text.sampling import spread

_SHORTEST_STEM, _SHORTEST_SURE_ENDING = 3, 3
_SAMPLED_WORDS, _FEWEST_USES = 3000, 2

Holders = Mapping[str, tuple[str, ...]]
"""Stems, each with some words that hold it. All are in normal spelling."""


def find_holders(stems: Iterable[str], words: Collection[str], orthography: Orthography) -> Holders:
    """Syllabic words are compared by their letters, since an ending can change a stem's last sign."""
    spelled = {stem: letters for stem in stems if len(letters := orthography.in_letters(stem)) >= _SHORTEST_STEM}
    by_letters = {orthography.in_letters(word): word for word in words} if spelled else {}
    found = words_against(spelled.values(), by_letters)
    return {stem: tuple(by_letters[each] for each in found.get(letters, ())) for stem, letters in spelled.items()}


def inflections(holders: Holders, words: Collection[str], orthography: Orthography, segmenter: Segmenter) -> Holders:
    """Those of each stem's holders in which it is bounded by cuts, or by the start and an ending that `words` have."""
    asked = sorted({orthography.in_letters(word) for found in holders.values() for word in found})
    if not asked:
        return holders
    if isinstance(segmenter, VettedSegmenter):
        segmenter = segmenter.unvetted()
    edges = {each.word: {0, *each.cuts, len(each.word)} for each in segmenter.segment(asked)}
    sample = segmenter.segment(list(map(orthography.in_letters, spread(sorted(words), _SAMPLED_WORDS))))
    endings = Counter(each.word[cut:] for each in sample for cut in each.cuts)

    def is_inflection(normal_stem: str, normal_word: str) -> bool:
        stem, word = orthography.in_letters(normal_stem), orthography.in_letters(normal_word)
        if any(word.startswith(stem, start) and start + len(stem) in edges[word] for start in edges[word]):
            return True
        # A segmenter often misplaces the end of a stem that it has never seen.
        ending = word.removeprefix(stem)
        is_long = len(stem) >= DISTINCTIVE or len(ending) >= _SHORTEST_SURE_ENDING
        return ending != word and is_long and endings[ending] >= _FEWEST_USES

    return {stem: tuple(word for word in found if is_inflection(stem, word)) for stem, found in holders.items()}

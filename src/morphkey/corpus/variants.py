"""Finding a letter that some files write in one way and others in another.

Two ways are one letter if hardly any file has both, and if putting one for the other makes about as many words equal
as the files share anyway.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, groupby, pairwise

from morphkey.base.errors import Change
from morphkey.base.findings import Finding
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.word_index import WordIndex
from morphkey.text.orthography import APOSTROPHES, Orthography, count_tokens, fold_look_alikes
from morphkey.text.sampling import spread
from morphkey.text.variants import Variants, shown

_SAMPLED_WORDS, _SAMPLED_PASSAGES = 16_000, 40_000
_FEWEST_SAMPLED = 50
_AROUND_WORDS = '.,;:!?¿¡"“”„«»()[]{}…—–*'
_MOST_WAYS = 80
_OWN_SHARE = 0.6
_FEWEST_TWINS = 4
_LEAST_SHARED = 0.02
"""Files that share fewer of their words are in different languages."""
_TWIN_SHARE = 0.3
"""Of the twins that the shared words would lead one to expect."""
_STRAY_SHARE = 0.1
"""Of a way's words, so many may be in files that prefer the other."""

Words = Mapping[str, set[str]]
"""Each file's different words: decomposed, in small letters and without look-alikes."""


def with_variants(corpus: Corpus, orthography: Orthography, letters: str = "") -> Orthography:
    """With the variants between files too, and writing as the typical text does. `letters` are never variants."""
    words = _sampled_words(corpus, orthography)
    if len(words) < 2:
        return orthography
    letters = _plain(letters)
    groups = [list(ways) for ways in orthography.variants if not any(way in letters for way in ways)]
    for pair in _pairs(words, letters):
        touching = [ways for ways in groups if not set(pair).isdisjoint(ways)]
        others = [way for ways in groups if ways not in touching for way in ways]
        # The pair of x̱ and x_ adds nothing to that of their marks.
        if not any(known in way or way in known for way in pair for known in others):
            groups = [ways for ways in groups if ways not in touching]
            groups.append(list(dict.fromkeys([*(way for ways in touching for way in ways), *pair])))
    typical = {report.source for report in corpus.files if report.is_typical}
    usual = " ".join(passage.text for passage in spread([p for p in corpus.passages() if p.source in typical], 5000))
    typical_words = " ".join(word for source in typical for word in words.get(source, ()))
    all_words = " ".join(word for own in words.values() for word in own)
    variants = tuple(
        tuple(sorted(ways, key=lambda way: (-typical_words.count(way), -all_words.count(way)))) for ways in groups
    )
    marks = APOSTROPHES.replace(orthography.second_apostrophe, "")
    in_words = Counter(first for first, second in pairwise(usual) if first in marks and second.isalpha())
    apostrophe = max(in_words, key=in_words.__getitem__, default=orthography.apostrophe)
    return replace(orthography, variants=variants, apostrophe=apostrophe)


def variant_findings(corpus: Corpus, vocabulary: WordIndex, variants: Variants) -> Iterator[Finding]:
    """One for each way that is not the usual one, at its first use."""
    for usual, *others in variants if len(corpus.files) > 1 else ():
        for way in others:
            if token := next((token for token in vocabulary.words_of if way in _plain(token)), None):
                first = next(passage for passage in vocabulary.passages if token in passage.text)
                problem = (
                    f"This file writes {shown(way)} where others write {shown(usual)}, so the two are taken for one "
                    f"letter. Suggestions follow the writer, and otherwise have {shown(usual)}."
                )
                remedy = f"If they are two letters, name {shown(way)} as a letter."
                changes = (Change("letters", unicodedata.normalize("NFC", way)),)
                yield Finding("variants", problem, remedy, first.source, first.line, changes=changes)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFD", fold_look_alikes(text).lower())


def _sampled_words(corpus: Corpus, orthography: Orthography) -> Words:
    passages: defaultdict[str, list[Passage]] = defaultdict(list)
    for source, own in groupby(corpus.passages(), lambda passage: passage.source) if len(corpus.files) > 1 else ():
        passages[source] += own
    words = {}
    for source, found in passages.items():
        tokens = count_tokens(each.text for each in spread(found, _SAMPLED_PASSAGES // len(passages) + _FEWEST_SAMPLED))
        commonest = (token for token, _ in tokens.most_common(_SAMPLED_WORDS // len(passages) + _FEWEST_SAMPLED))
        # Replacements have settled how some letters are written.
        spelled = (orthography.normalise(token) if orthography.replacements else token for token in commonest)
        words[source] = {word for token in spelled if (word := _plain(token).strip(_AROUND_WORDS))}
    return words


def _pairs(words: Words, letters: str) -> Iterator[tuple[str, str]]:
    """Those that make most words equal come first."""
    holders = {source: Counter(way for word in own for way in _ways_in(word)) for source, own in words.items()}
    ways = [way for way in _uneven(words, holders) if way not in letters]
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for word in set().union(*words.values()) if len(ways) > 1 else ():
        for way in ways:
            if way in word:
                alike[word.replace(way, "\0")].append(way)
    twins = Counter(pair for found in alike.values() for pair in combinations(found, 2))
    for pair in sorted(twins, key=lambda pair: (-twins[pair], len("".join(pair)), pair)):
        if twins[pair] >= _FEWEST_TWINS and _are_one_letter(*pair, words, holders):
            yield pair


def _ways_in(word: str) -> set[str]:
    """A way is one or two code points."""
    return {*word, *map(str.__add__, word, word[1:])}


def _uneven(words: Words, holders: Mapping[str, Counter[str]]) -> list[str]:
    """The ways that some files all but lack, by how many words of theirs would be expected to have them."""
    rates: dict[str, float] = {}
    for source, counts in holders.items():
        rates |= {way: max(rates.get(way, 0), count / (len(words[source]) + 100)) for way, count in counts.items()}
    lacking = Counter[str]()
    for way in (way for way, rate in rates.items() if rate >= 0.01 and not any(map(str.isdecimal, way[1:]))):
        expected = ((rates[way] * len(words[source]), counts[way]) for source, counts in holders.items())
        lacking[way] = int(sum(wanted for wanted, had in expected if had <= _STRAY_SHARE * wanted))
    # A pair of letters is lacking too wherever one of them is, so it must be the reason why.
    own = (way for way in lacking if lacking[way] >= _OWN_SHARE * max(lacking[letter] for letter in way))
    found = sorted((way for way in own if lacking[way] >= _FEWEST_TWINS), key=lambda way: (-lacking[way], way))
    return found[:_MOST_WAYS]


def _are_one_letter(first: str, second: str, words: Words, holders: Mapping[str, Counter[str]]) -> bool:
    sides = []
    for own, other in ((first, second), (second, first)):
        sources = [source for source, counts in holders.items() if counts[own] > counts[other]]
        uses, strays = (sum(holders[source][way] for source in sources) for way in (own, other))
        if not uses or strays > _STRAY_SHARE * uses:
            return False
        sides.append((own, other, set().union(*(words[source] for source in sources))))
    (own, other, fewer), (_, _, more) = sorted(sides, key=lambda side: len(side[2]))
    plain, marked = [word for word in fewer if own not in word], [word for word in fewer if own in word]
    shared = sum(word in more for word in plain) / max(1, len(plain))
    twins = sum(word.replace(own, other) in more for word in marked)
    return (
        twins >= max(_FEWEST_TWINS, _TWIN_SHARE * shared * len(marked))
        and max(shared, twins / len(marked)) >= _LEAST_SHARED
    )

"""The words of a corpus that a keyboard does not learn: rare names, and what the never list forbids."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from morphkey.base.findings import Finding, warn
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.forbidding import Forbidden, forbid, split_entries
from morphkey.keyboard.names import Name, find_names, name_in
from morphkey.keyboard.never import NeverList
from morphkey.text.orthography import Orthography


@dataclass(frozen=True)
class Withheld:
    names: tuple[Name, ...] = ()
    """The probable names, kept or not, but for those that are forbidden."""
    forbidden: tuple[Forbidden, ...] = ()
    """Each entry of the never list."""

    @property
    def words(self) -> frozenset[str]:
        """All that is left out, in normal spelling."""
        rare = (word for name in self.names if not name.kept for word in name.words)
        return frozenset(rare).union(*(entry.words for entry in self.forbidden))

    @property
    def never(self) -> NeverList:
        return NeverList().with_rules([rule for entry in self.forbidden for rule in entry.rules])


def withhold(
    corpus: Corpus, orthography: Orthography, words: Collection[str], never: Iterable[str], keep: Iterable[str]
) -> Withheld:
    """`words` are the corpus's, in normal spelling. `never` and `keep` are the lines of those two lists."""
    never = [form for line in never for form in dict.fromkeys((line, corpus.conversion(line)))]
    keep = list(map(corpus.conversion, keep))
    kept = {orthography.normalise(entry): entry for entry in split_entries(keep, orthography)}
    names = (
        _names_before_conversion(corpus, orthography, kept) if corpus.cased else find_names(corpus, orthography, kept)
    )
    listed = (
        found[0] for entry in corpus.entries if not entry.text.islower() for found in orthography.find_words(entry.text)
    )
    named = {orthography.normalise(word): orthography.normalise(name_in(word)) for word in listed if name_in(word)}
    named |= {word: orthography.normalise(name.written) for name in names for word in name.words}
    if unknown := [entry for word, entry in kept.items() if word not in words and word not in named.values()]:
        problem = f"{unknown[0]!r} is among the names to keep, but the text does not have it."
        warn(Finding("keep", problem, "Spell it as the report does.", times=len(unknown)))
    # A segmenter stores the stems that it is given, even those that the text lacks.
    stems = (orthography.normalise(affix.form) for affix in corpus.affixes if affix.role == "stem")
    forbidden = forbid(split_entries(never, orthography), orthography, {*words, *stems}, named)
    removed = {word for entry in forbidden for word in entry.words}
    return Withheld(tuple(name for name in names if not removed.issuperset(name.words)), tuple(forbidden))


def _names_before_conversion(corpus: Corpus, orthography: Orthography, kept: Collection[str]) -> list[Name]:
    """Syllabics have no capitals, so names are found in the script that the text came in."""
    names, convert = [], corpus.conversion
    for name in find_names(Corpus(corpus.cased), replace(orthography, medial=orthography.medial + "-'")):
        written = convert(name.written)
        words = tuple(word for form in name.words for word in orthography.words_in(convert(form))[-1:])
        is_kept = name.kept or any(word in kept for word in (orthography.normalise(written), *words))
        names.append(name._replace(written=written, words=words, kept=is_kept))
    return names

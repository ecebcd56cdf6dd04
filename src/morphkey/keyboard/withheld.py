"""The words of a corpus that a keyboard does not learn: rare names, and what the never list forbids."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from morphkey.base.findings import Finding, warn
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.forbidding import Forbidden, forbid, split_entries
from morphkey.keyboard.names import Name, find_names, name_in, usually_small
from morphkey.keyboard.never import NeverList
from morphkey.text.orthography import Orthography


@dataclass(frozen=True)
class Withheld:
    names: tuple[Name, ...] = ()
    """The probable names, kept or not, but for those that are forbidden."""
    forbidden: tuple[Forbidden, ...] = ()
    """Each entry of the never list, and each name that was dropped."""

    @property
    def words(self) -> frozenset[str]:
        """All that is left out, in normal spelling."""
        rare = (word for name in self.names if not name.kept for word in name.words)
        return frozenset(rare).union(*(entry.words for entry in self.forbidden))

    @property
    def never(self) -> NeverList:
        return NeverList().with_rules([rule for entry in self.forbidden for rule in entry.rules])


class Wishes(NamedTuple):
    """What people have asked to have in a keyboard or out of it, as they wrote it."""

    never: tuple[str, ...] = ()
    """The lines of never lists."""
    keep: tuple[str, ...] = ()
    """The lines of lists of names to keep."""
    approved: tuple[str, ...] = ()
    """Names and words that a speaker has accepted."""
    dropped: tuple[str, ...] = ()
    """Names, foreign words and spellings that a speaker has rejected. Unlike a never list, they take no other word."""


def withhold(corpus: Corpus, orthography: Orthography, words: Collection[str], wishes: Wishes) -> Withheld:
    """`words` are the corpus's, in normal spelling."""

    def normal(lines: Iterable[str]) -> dict[str, str]:
        entries = split_entries(map(corpus.conversion, lines), orthography)
        return {orthography.normalise(entry): entry for entry in entries}

    listed, dropped = normal(wishes.keep), normal(wishes.dropped)
    kept = listed.keys() | normal(wishes.approved)
    names = (
        _names_before_conversion(corpus, orthography, kept) if corpus.cased else find_names(corpus, orthography, kept)
    )
    by_spelling = {orthography.normalise(name.written): name for name in names}
    named = _listed_names(corpus, orthography) | {word: key for key, name in by_spelling.items() for word in name.words}
    if unknown := [entry for word, entry in listed.items() if word not in words and word not in named.values()]:
        problem = f"{unknown[0]!r} is among the names to keep, but the text does not have it."
        warn(Finding("keep", problem, "Spell it as the report does.", times=len(unknown)))

    spared = kept | {word for word, name in named.items() if name in kept}
    # A segmenter stores the stems that it is given, even those that the text lacks.
    stems = (orthography.normalise(affix.form) for affix in corpus.affixes if affix.role == "stem")
    known = {*words, *stems}
    never = [form for line in wishes.never for form in dict.fromkeys((line, corpus.conversion(line)))]
    forbidden = forbid(split_entries(never, orthography), orthography, known, named, spared)
    forbidden += _dropped(dropped, by_spelling, known, kept, lambda: usually_small(corpus, orthography))
    removed = {word for entry in forbidden for word in entry.words}
    return Withheld(tuple(name for name in names if not removed.issuperset(name.words)), tuple(forbidden))


def _listed_names(corpus: Corpus, orthography: Orthography) -> dict[str, str]:
    """The words of lists that have a capital, each with the name in it."""
    listed = (
        found[0] for entry in corpus.entries if not entry.text.islower() for found in orthography.find_words(entry.text)
    )
    return {orthography.normalise(word): orthography.normalise(name_in(word)) for word in listed if name_in(word)}


def _dropped(
    answers: Mapping[str, str],
    names: Mapping[str, Name],
    known: Collection[str],
    kept: Collection[str],
    find_ordinary: Callable[[], set[str]],
) -> Iterator[Forbidden]:
    """Each answer takes the words that its card showed. One on a single form of the name is more specific, and wins."""
    # A name's text may have been withdrawn since, and the answer must not then fall on a word that is spelled alike.
    orphans = [word for word, written in answers.items() if word not in names and word in known and name_in(written)]
    ordinary = find_ordinary().intersection(orphans) if orphans else ()
    for word, written in answers.items():
        if word in names:
            forms = [form for form in names[word].words if form == word or form not in kept]
        else:
            forms = [word] if word in known and word not in ordinary else []
        rules = frozenset(f" {form} " for form in (forms if word in known else [word, *forms]))
        yield Forbidden(written, tuple(forms), rules)


def _names_before_conversion(corpus: Corpus, orthography: Orthography, kept: Collection[str]) -> list[Name]:
    """Syllabics have no capitals, so names are found in the script that the text came in."""
    names, convert = [], corpus.conversion
    for name in find_names(Corpus(corpus.cased), replace(orthography, medial=orthography.medial + "-'")):
        written = convert(name.written)
        words = tuple(word for form in name.words for word in orthography.words_in(convert(form))[-1:])
        is_kept = name.kept or any(word in kept for word in (orthography.normalise(written), *words))
        names.append(name._replace(written=written, words=words, kept=is_kept))
    return names

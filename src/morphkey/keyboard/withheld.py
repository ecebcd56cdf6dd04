"""The words of a corpus that a keyboard does not learn: names, and what the never list forbids."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from morphkey.base.findings import Finding, warn
from morphkey.corpus.corpus import Corpus
from morphkey.keyboard.capitals import name_in
from morphkey.keyboard.forbidding import Forbidden, caseless_stems, forbid, split_entries, with_inflections
from morphkey.keyboard.inflections import Holders, find_holders, inflections
from morphkey.keyboard.names import Name, find_names, usually_small
from morphkey.keyboard.never import NeverList
from morphkey.keyboard.senders import find_senders
from morphkey.segment.protocol import Segmenter
from morphkey.text.orthography import Orthography


@dataclass(frozen=True)
class Withheld:
    names: tuple[Name, ...] = ()
    """The probable names, kept or not, but for those that are forbidden."""
    forbidden: tuple[Forbidden, ...] = ()
    """Each entry of the never list, and each name that was dropped."""
    private: frozenset[str] = frozenset()
    """The words that only private text has, in too few sentences. They are learned from, but not stored."""
    holders: Holders = field(default_factory=dict)
    """The words that may be inflections of a forbidden word or of a sender's name, until that is `settled`."""
    spared: frozenset[str] = frozenset()
    """The words that a speaker has kept, which are no one's inflections."""

    @property
    def words(self) -> frozenset[str]:
        """All that is left out, in normal spelling."""
        rare = (word for name in self.names if not name.kept for word in name.words)
        return frozenset(rare).union(*(entry.words for entry in self.forbidden))

    @property
    def doubtful_words(self) -> frozenset[str]:
        return frozenset(word for words in self.holders.values() for word in words) - self.spared

    def settled(self, words: Collection[str], orthography: Orthography, segmenter: Segmenter) -> "Withheld":
        found = inflections(self.holders, words, orthography, segmenter)
        inflected = {stem: tuple(word for word in each if word not in self.spared) for stem, each in found.items()}

        def with_forms(name: Name) -> Name:
            more = inflected.get(orthography.normalise(name.written), ()) if name.sign == "sender" else ()
            return name._replace(words=tuple(sorted({*name.words, *more}))) if more else name

        names = tuple(name for name in map(with_forms, self.names) if name.words)
        forbidden = tuple(with_inflections(entry, orthography, self.holders, inflected) for entry in self.forbidden)
        return Withheld(names, forbidden, self.private)

    @property
    def never(self) -> NeverList:
        return NeverList().with_rules([rule for entry in self.forbidden for rule in entry.rules])


class Wishes(NamedTuple):
    """What people have asked to have in a keyboard or out of it, as they wrote it."""

    never: tuple[str, ...] = ()
    """The lines of never lists."""
    wrong: tuple[str, ...] = ()
    """Words that a speaker has called wrong. They are forbidden too, but take no inflections with them."""
    keep: tuple[str, ...] = ()
    """The lines of lists of names to keep."""
    approved: tuple[str, ...] = ()
    """Names and words that a speaker has accepted."""
    dropped: tuple[str, ...] = ()
    """Names, foreign words and spellings that a speaker has rejected. Unlike a never list, they take no other word."""

    def kept(self, corpus: Corpus, orthography: Orthography) -> set[str]:
        """The names and words that are stored however rare they are, in normal spelling."""
        return set(_normal((*self.keep, *self.approved), corpus, orthography))


def withhold(corpus: Corpus, orthography: Orthography, words: Collection[str], wishes: Wishes) -> Withheld:
    """`words` are the corpus's, in normal spelling."""
    listed, dropped = (_normal(lines, corpus, orthography) for lines in (wishes.keep, wishes.dropped))
    kept = wishes.kept(corpus, orthography)
    names = _capitalised_names(corpus, orthography, kept)
    names = _with_senders(names, find_senders(corpus, orthography, words, kept), orthography)
    by_spelling = {orthography.normalise(name.written): name for name in names}
    # A capital at the start of a sentence must not make a name of a never list's word.
    marked = {key: name for key, name in by_spelling.items() if name.sign != "start"}
    named = _listed_names(corpus, orthography) | {word: key for key, name in marked.items() for word in name.words}
    if unknown := [entry for word, entry in listed.items() if word not in words and word not in named.values()]:
        problem = f"{unknown[0]!r} is among the names to keep, but the text does not have it."
        warn(Finding("keep", problem, "Spell it as the report does.", times=len(unknown)))

    spared = kept | {word for word, name in named.items() if name in kept}
    # A segmenter stores the stems that it is given, even those that the text lacks.
    stems = (orthography.normalise(affix.form) for affix in corpus.affixes if affix.role == "stem")
    known = {*words, *stems}
    entries, wrong = (_in_both_scripts(lines, corpus, orthography) for lines in (wishes.never, wishes.wrong))
    forbidden = forbid(dict.fromkeys([*entries, *wrong]), orthography, known, named, spared)
    forbidden += _dropped(dropped, by_spelling, known, kept, lambda: usually_small(corpus, orthography))
    removed = {word for entry in forbidden for word in entry.words}
    names = [name for name in names if not name.words or not removed.issuperset(name.words)]
    withheld = Withheld(tuple(names), tuple(forbidden))
    return _with_holders(withheld, caseless_stems(entries, orthography), known, spared, orthography)


def withhold_senders(corpus: Corpus, orthography: Orthography, words: Collection[str], wishes: Wishes) -> Withheld:
    """For a segmenter alone, which keeps other names."""
    kept = wishes.kept(corpus, orthography)
    return _with_holders(Withheld(tuple(find_senders(corpus, orthography, words, kept))), [], words, kept, orthography)


def _normal(lines: Iterable[str], corpus: Corpus, orthography: Orthography) -> dict[str, str]:
    """Each word of a list in normal spelling, with how it was written."""
    return {orthography.normalise(entry): entry for entry in split_entries(map(corpus.conversion, lines), orthography)}


def _in_both_scripts(lines: Iterable[str], corpus: Corpus, orthography: Orthography) -> list[str]:
    return split_entries((form for line in lines for form in (line, corpus.conversion(line))), orthography)


def _with_senders(names: list[Name], senders: list[Name], orthography: Orthography) -> list[Name]:
    """A sender takes the place of the name that capitals show, and its forms."""
    by_spelling = {orthography.normalise(name.written): name for name in names}
    for sender in senders:
        same = by_spelling.pop(key := orthography.normalise(sender.written), sender)
        by_spelling[key] = sender._replace(words=tuple(sorted({*sender.words, *same.words})))
    taken = {word for sender in senders if not sender.kept for word in sender.words}
    return [each for each in by_spelling.values() if each.sign == "sender" or not taken.issuperset(each.words)]


def _with_holders(
    withheld: Withheld, stems: list[str], words: Collection[str], spared: Collection[str], orthography: Orthography
) -> Withheld:
    senders = [name.written for name in withheld.names if name.sign == "sender" and not name.kept]
    stems = [*stems, *map(orthography.normalise, senders)]
    left_out = withheld.words
    others = [word for word in words if word not in left_out] if stems else []
    return replace(withheld, holders=find_holders(stems, others, orthography), spared=frozenset(spared))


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


def _capitalised_names(corpus: Corpus, orthography: Orthography, kept: Collection[str]) -> list[Name]:
    if not corpus.cased:
        return find_names(corpus, orthography, kept)
    # A second language keeps its script.
    second = {report.source for report in corpus.files if report.is_second_language}
    unconverted = Corpus([passage for passage in corpus.sentences if passage.source in second])
    return _names_before_conversion(corpus, orthography, kept) + find_names(unconverted, orthography, kept)


def _names_before_conversion(corpus: Corpus, orthography: Orthography, kept: Collection[str]) -> list[Name]:
    """Syllabics have no capitals, so names are found in the script that the text came in."""
    names, convert = [], corpus.conversion
    for name in find_names(Corpus(corpus.cased), replace(orthography, medial=orthography.medial + "-'")):
        written = convert(name.written)
        words = tuple(word for form in name.words for word in orthography.words_in(convert(form))[-1:])
        is_kept = name.kept or any(word in kept for word in (orthography.normalise(written), *words))
        names.append(name._replace(written=written, words=words, kept=is_kept))
    return names

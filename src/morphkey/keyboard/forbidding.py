"""From the entries of a never list, as people write them, to rules and the words that they remove."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import product
from typing import NamedTuple

import regex

from morphkey.keyboard.capitals import name_in
from morphkey.keyboard.inflections import Holders, find_holders, inflections
from morphkey.keyboard.names import COMMON_STEM
from morphkey.keyboard.never import DISTINCTIVE, NeverList, rules_of, words_against
from morphkey.keyboard.vocabulary import Vocabulary
from morphkey.segment.protocol import Segmenter
from morphkey.text.breaks import SEPARATORS
from morphkey.text.orthography import Orthography

_SEPARATORS = ",;/|\\，、،؛" + SEPARATORS
_COMMENT = regex.compile(r"(?:^|\s)#(?:\s.*|$)")
_QUOTES = '"“”„«»()[]'
_IN_APOSTROPHES = regex.compile("['‘](.+)['’]")
_EDGE_HYPHEN = regex.compile(r"^-|-$")
_SHORTEST_JOINED_NAME = 3
_MOST_APOSTROPHES = 6


class Forbidden(NamedTuple):
    entry: str
    """As it was written."""
    words: tuple[str, ...]
    """The corpus's words that it removed, in normal spelling."""
    rules: frozenset[str]


def split_entries(lines: Iterable[str], orthography: Orthography) -> list[str]:
    """Each word of a list once, whatever parts them. It keeps a * at its start or end, and a stem's hyphen is one."""
    separators = {ord(sign): " " for sign in _SEPARATORS if sign not in orthography.medial}
    entries = []
    for line in lines:
        for piece in regex.split("[ \t]", _COMMENT.sub("", line).translate(separators)):
            entry = piece.strip().strip(_QUOTES).replace("＊", "*")
            if (quoted := _IN_APOSTROPHES.fullmatch(entry)) and "'" not in orthography.initial:
                entry = quoted[1]
            if len(entry.strip("-*")) >= DISTINCTIVE and "-" not in orthography.initial + orthography.final:
                entry = _EDGE_HYPHEN.sub("*", entry)
            found = [word[0] for word in orthography.find_words(entry)]
            if found:
                entries.append(found[0] if len(found) == 1 and "*" not in entry else entry)
    return list(dict.fromkeys(entries))


def forbid(
    entries: Iterable[str],
    orthography: Orthography,
    words: Collection[str],
    names: Mapping[str, str],
    spared: Collection[str] = (),
) -> list[Forbidden]:
    """What each entry does to a corpus. `names` has the name in each of its `words` that capitals show to hold one.

    An entry is a name if it or the corpus has a capital for it. A name is forbidden inside other words too, unless it
    is short or the corpus shows that it is also an ordinary stem. Then only the forms with its capital go.
    Nor does it take a word that is `spared`, by an answer on that very word or on a longer name.
    """
    forms = defaultdict(set)
    for word, name in names.items():
        forms[name].add(f" {word} ")
    sure: dict[str, set[str]] = {}
    tried: dict[str, dict[str, int]] = {}
    for entry in entries:
        normal = orthography.normalise(entry)
        sure[entry], tried[entry] = rules_of(normal), {}
        marked = orthography.normalise(name_in(entry)) if orthography.capitals != "all" else ""
        if "*" not in entry and (name := marked or (normal if normal in forms else names.get(normal, ""))):
            sure[entry] |= rules_of(name) | forms.get(name, set())
            if len(name) >= DISTINCTIVE:
                tried[entry] = {name: COMMON_STEM}
            elif len(name) >= _SHORTEST_JOINED_NAME:
                tried[entry] = {f"|{name}|": 1}
        if second := orthography.second_apostrophe:
            sure[entry] = {each for rule in sure[entry] for each in _with_either(rule, second)}
            tried[entry] = {each: limit for rule, limit in tried[entry].items() for each in _with_either(rule, second)}
    matches = words_against({rule for entry in sure for rule in (*sure[entry], *tried[entry])}, words)
    found = []
    for entry, rules in sure.items():
        for rule, too_many in tried[entry].items():
            innocent = [word for word in matches.get(rule, ()) if word not in names and word != rule.strip("|")]
            if not names or len(innocent) < too_many:
                taken = [word for word in matches.get(rule, ()) if word not in spared]
                rules |= {rule} if len(taken) == len(matches.get(rule, ())) else {f" {word} " for word in taken}
                matches |= {f" {word} ": [word] for word in taken}
        removed = {word for rule in rules for word in matches.get(rule, ())}
        found.append(Forbidden(entry, tuple(sorted(removed)), frozenset(rules)))
    return found


def caseless_stems(entries: Iterable[str], orthography: Orthography) -> list[str]:
    """The entries that may be names though no capital can show it, in normal spelling."""
    has_no_case = (each for each in entries if orthography.capitals == "all" or each.title() == each.lower())
    return [orthography.normalise(entry) for entry in has_no_case if "*" not in entry]


def with_inflections(entry: Forbidden, orthography: Orthography, holders: Holders, inflected: Holders) -> Forbidden:
    """A long stem that begins no other word of the corpus is forbidden with any ending, seen or not."""
    if (stem := orthography.normalise(entry.entry)) not in holders:
        return entry
    rules = {f" {word} " for word in inflected[stem]}
    begins_others = any(word.startswith(stem) for word in set(holders[stem]).difference(inflected[stem]))
    if len(orthography.in_letters(stem)) >= DISTINCTIVE and not begins_others:
        rules.add(f" {stem}")
    return Forbidden(entry.entry, tuple(sorted({*entry.words, *inflected[stem]})), entry.rules | rules)


def _with_either(rule: str, second: str) -> list[str]:
    """Whoever writes a list may have one key for both of a language's apostrophes."""
    first, *rest = regex.split(f"['{second}]", rule, maxsplit=_MOST_APOSTROPHES)
    return [first + "".join(ends) for ends in product(*(("'" + piece, second + piece) for piece in rest))]


def forbid_more(
    lines: Iterable[str], orthography: Orthography, never: NeverList, vocabulary: Vocabulary, segmenter: Segmenter
) -> tuple[NeverList, Vocabulary]:
    """A built keyboard's never list with more entries, and its word list without what they forbid."""
    written = vocabulary.written if orthography.capitals != "all" else {}
    names = {word: orthography.normalise(name) for word, form in written.items() if (name := name_in(form))}
    entries = split_entries([lines] if isinstance(lines, str) else lines, orthography)
    found = forbid(entries, orthography, vocabulary.counts, names)
    holders = find_holders(caseless_stems(entries, orthography), vocabulary.counts, orthography)
    inflected = inflections(holders, vocabulary.counts, orthography, segmenter)
    found = [with_inflections(entry, orthography, holders, inflected) for entry in found]
    rules, words = [rule for each in found for rule in each.rules], {word for each in found for word in each.words}
    return never.with_rules(rules), vocabulary.without(words)

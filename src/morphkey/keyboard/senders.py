"""The names that label a chat's messages or a transcript's lines, and the words of the corpus that hold them.

However often the labelled text has such a name, and in whatever case, that vouches for nothing. Only other texts can
show it to be an ordinary word, as “Mum” is, or a name that is public anyway.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection

import regex

from morphkey.corpus.corpus import Corpus, Passage
from morphkey.keyboard.capitals import RunningText
from morphkey.keyboard.names import Name
from morphkey.keyboard.never import DISTINCTIVE, words_against
from morphkey.keyboard.witnesses import FEWEST_WITNESSES
from morphkey.text.breaks import split_at_spaces
from morphkey.text.orthography import Orthography, count_tokens

# A label's word of so few letters that begins so many other words is an ordinary one, such as “de” in a full name.
_SHORT, _COMMON_BEGINNING = 3, 5
_ACCENT = regex.compile("[\u0300-\u036f]")


def find_senders(corpus: Corpus, orthography: Orthography, words: Collection[str], keep: Collection[str]) -> list[Name]:
    """One for each word of a label, in alphabetical order. `words` are the corpus's, and `keep` is as for names."""
    labels: dict[str, tuple[str, Passage]] = {}
    for sender in corpus.senders:
        for found in orthography.find_words(corpus.conversion(sender.text)):
            if len(name := _bare(orthography.normalise(found[0]), orthography)) > 1:
                labels.setdefault(name, (found[0], sender))
    if not labels:
        return []
    spelled: defaultdict[str, list[str]] = defaultdict(list)
    for word in words:
        spelled[_bare(word, orthography)].append(word)
    rules = {name: name if len(name) >= DISTINCTIVE else f"|{name}|" for name in labels}
    matches = words_against(rules.values(), spelled)
    families = {
        name: [word for each in matches.get(rule, ()) for word in spelled[each]] for name, rule in rules.items()
    }
    vouched = _vouched_elsewhere(corpus, orthography, {word for family in families.values() for word in family})
    names = []
    for name, (written, sender) in sorted(labels.items()):
        is_short_stem = len(name) <= _SHORT and sum(each.startswith(name) for each in spelled) > _COMMON_BEGINNING
        if is_short_stem or not vouched.isdisjoint(spelled.get(name, ())):
            continue
        forms = tuple(sorted(set(families[name]) - vouched))
        is_kept = any(form in keep for form in (orthography.normalise(written), *spelled.get(name, ())))
        forms = forms if is_kept else tuple(form for form in forms if form not in keep)
        names.append(Name(written, 0, forms, is_kept, sender.source, sender.line, "sender"))
    return names


def _bare(normal: str, orthography: Orthography) -> str:
    """A contact's name often has accents that messages lack, or is in letters where they are in syllabics."""
    letters = orthography.in_letters(normal)
    return letters if letters.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", letters))


def _vouched_elsewhere(corpus: Corpus, orthography: Orthography, words: set[str]) -> set[str]:
    """Those that a public text without labels has in small letters, or that enough sentences of any such text have."""
    labelled, private = {sender.source for sender in corpus.senders}, corpus.private_sources
    # Gold words are often put into small letters.
    unlabelled = [*corpus.sentences, *(entry for entry in corpus.entries if not entry.analyses)]
    unlabelled = [passage for passage in unlabelled if passage.source not in labelled]
    tokens = count_tokens(passage.text for passage in unlabelled)
    holders = {token for token in tokens if not words.isdisjoint(orthography.words_in(token))}
    others = [passage for passage in unlabelled if not holders.isdisjoint(split_at_spaces(passage.text))]
    public = [passage for passage in others if passage.source not in private]
    recurring = RunningText(Corpus(others), orthography).recurring_words() if len(others) >= FEWEST_WITNESSES else set()
    return words & (recurring | (RunningText(Corpus(public), orthography).small_words(1) if public else set()))

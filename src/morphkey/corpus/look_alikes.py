"""Finding one letter that is written in two ways."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from morphkey.base.errors import Change
from morphkey.base.findings import Finding
from morphkey.corpus.collector import quoted
from morphkey.corpus.word_index import WordIndex
from morphkey.text.transliteration import script
from morphkey.text.typed_forms import WITHIN_SCRIPT

# Groups of look-alikes, in lower case, so a pair whose capitals alone look alike is here too.
ACROSS_SCRIPTS = (
    "aаα bвβ cс eеε hнһη iіӏι jј kкκ mмμ oоο pрρ sѕ tтτ xхχ yуү wԝ qԛ ëё öӧ äӓ ïї çҫ ăӑ ĕӗ əә ɛεє ɣγ ɨɩι ɵө"
)

_TAILS = ("HOOK", "DESCENDER", "TAIL")


def find_look_alikes(vocabulary: WordIndex) -> Iterator[Finding]:
    yield from _strays_from_other_scripts(vocabulary)
    letters = vocabulary.letters
    for group in WITHIN_SCRIPT.split():
        for first, second in combinations([letter for letter in group if letter in letters], 2):
            wrong, right = sorted((first, second), key=letters.__getitem__)
            yield _finding(vocabulary, vocabulary.holding(wrong), wrong, right, "looks like")
    commonest = {_base_letter(letter): letter for letter, _ in reversed(letters.most_common())}
    for base, letter in commonest.items():
        if base:
            yield from _stand_ins(vocabulary, letter, base)


def main_script(letters: Counter[str]) -> str:
    sizes: Counter[str] = Counter()
    for letter, count in letters.items():
        sizes[script(letter)] += count * letter.isalpha()
    return max(sizes, key=sizes.__getitem__, default="")


def describe(spelling: str) -> str:
    if len(spelling) > 1:
        return quoted(spelling)
    name = script(spelling).title()
    return f"{name + ' ' if name in ('Latin', 'Cyrillic', 'Greek') else ''}{quoted(spelling)} (U+{ord(spelling):04X})"


def _strays_from_other_scripts(vocabulary: WordIndex) -> Iterator[Finding]:
    """Only letters with a twin count, since alphabets do borrow letters such as θ and w."""
    letters = vocabulary.letters
    main = main_script(letters)
    own = {letter for letter in letters if script(letter) == main}
    mixed = [word for word in vocabulary.counts if not own.issuperset(word) and not own.isdisjoint(word)]
    for group in ACROSS_SCRIPTS.split():
        if not (twins := [letter for letter in group if script(letter) == main]):
            continue
        right = max(twins, key=letters.__getitem__)
        for wrong in (letter for letter in group if letter in letters and letter not in twins):
            words = [word for word in mixed if wrong in word]
            # A borrowed letter is about as common as any other, and its words are not also spelled with the twin.
            is_slip = letters[wrong] < 0.1 * letters[right] or "CYRILLIC" in (main, script(wrong))
            if words and (is_slip or _pairs(vocabulary, words, wrong, right)):
                yield _finding(vocabulary, words, wrong, right, "looks like")


def _base_letter(letter: str) -> str | None:
    """к for ӄ: the letter that people fall back on when their keyboard lacks one."""
    base, _, addition = unicodedata.name(letter, "").partition(" WITH ")
    if letter == "ŋ":
        return "n"
    try:
        return unicodedata.lookup(base) if addition in _TAILS else None
    except KeyError:
        return None


def _stand_ins(vocabulary: WordIndex, letter: str, base: str) -> Iterator[Finding]:
    typed = vocabulary.holding(base + "'")
    # The apostrophe may be a letter of its own, as after л in Chukchi, if it follows other letters as much.
    if typed and (_pairs(vocabulary, typed, base + "'", letter) >= 0.1 * len(typed) or base in "кн"):
        yield _finding(vocabulary, typed, base + "'", letter, "may stand for")
    proper = vocabulary.holding(letter)
    plain = [twin for word in proper if (twin := word.replace(letter, base)) in vocabulary.counts]
    if len(plain) >= max(4, 0.25 * len(proper)):
        problem = f"Many words, such as {quoted(plain[0])}, come with both {describe(letter)} and {describe(base)}."
        place = vocabulary.first_place(plain[0])
        remedy = "Correct the text, or merge the two with a table of replacements."
        changes = (Change("replacements", (letter, base)),)
        yield Finding("look-alike", problem, remedy, place.source, place.line, len(plain), changes)


def _pairs(vocabulary: WordIndex, words: list[str], wrong: str, right: str) -> int:
    return sum(word.replace(wrong, right) in vocabulary.counts for word in words)


def _finding(vocabulary: WordIndex, words: list[str], wrong: str, right: str, relation: str) -> Finding:
    place = vocabulary.first_place(words[0])
    problem = f"{describe(wrong)} in {quoted(words[0])} {relation} {describe(right)}."
    remedy, changes = "If they are one letter, replace the first.", (Change("replacements", (wrong, right)),)
    times = sum(vocabulary.counts[word] for word in words)
    return Finding("look-alike", problem, remedy, place.source, place.line, times, changes)

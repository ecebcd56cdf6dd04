"""What people type for a letter: its plain form, a look-alike, or a sign that the next key will change."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from morphkey.text.likenesses import look_alikes

# Letters that people write for one another, though Unicode does not count them as confusable.
WITHIN_SCRIPT = "əǝ şș ţț łɬƚ ʔɂˀ ðđɖ ŋƞ gɡ ӄқҟ ӈңҥ ԓӆԯ ӽҳ ғӻ :ː꞉ یي کك ᐩᕀ"

# The rest follow from Unicode's names and decompositions.
_CUSTOMS = {
    "ŋƞ": "n ng", "ɲ": "n ny", "əǝ": "e", "ɣ": "g gh", "ʃ": "s sh", "ʒ": "z zh", "ß": "s ss", "þθ": "th", "ð": "d dh",
    "ɩ": "i", "ʊ": "u", "ɑ": "a", "χ": "x", "ƛ": "tl", "łɬƚ": "l lh", "ä": "ae", "öø": "oe", "ü": "ue", "å": "aa",
    "ʔɂˀ": "' ? 7", "ʕ": "'", "ǃ": "!", "ǀ": "| /", "ǁ": "|| //", "ǂ": "# = +", "ː꞉·": ":", "¸": ",",
    "׳՚ߴߵʽʾʿʼʻʹ": "'", "״": "\" ” ''", "\"": "״ ” ''", "'": "׳", "־": "-", "ъь": "'", "ӏ": "1 l ! |",
    "ә": "а э", "ө": "о", "ү": "у", "һ": "х", "і": "и", "ҥ": "н", "ى": "ي ی", "ةہە": "ه",
}  # fmt: skip
_TYPED_FOR = {letter: forms.split() for letters, forms in _CUSTOMS.items() for letter in letters}
# These are on every keyboard for their script, so nobody needs a look-alike for them.
_BASIC = "abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюя"

_SYLLABICS, _W_DOT = "CANADIAN SYLLABICS ", "ᐧ"
_CREE_FINALS = dict(zip("PTKCMNSYW", [*"ᑊᐟᐠᐨᒼᐣᐢ", "ᐩᕀ", "ᐤ"], strict=True))
# What a keyboard shows of a consonant that takes several keys, before the last of them.
_BEGUN = {"NG": ["ᓐ"], "NNG": ["ᓐ", "ᓐᓐ"], "LH": ["ᓪ"], "HK": ["ᐦ", "ᐦᐠ"]}


def typed_forms(letter: str) -> set[str]:
    """The strings that may be typed in place of one letter in normal spelling. An empty one means leaving it out."""
    # Normal spelling has a capital where it is a letter without case, but the tables know the small one.
    letter = letter.lower()
    name = unicodedata.name(letter, "")
    forms = {*_TYPED_FOR.get(letter, ()), *_plain_forms(letter, name)}
    if letter not in _BASIC:
        forms.update(look_alikes(letter), *(group for group in WITHIN_SCRIPT.split() if letter in group))
    if name.startswith(_SYLLABICS):
        forms.update(_syllabic_forms(name))
    elif name.startswith("HANGUL SYLLABLE"):
        forms.update(_hangul_forms(letter))
    elif consonant := ethiopic_consonant(letter):
        forms.add(consonant)
    return forms - {letter}


def typed_pairs(letters: str) -> list[tuple[str, str]]:
    """What is typed for two letters together. Inuktitut writes a long q with the signs of k, but types q twice."""
    return [("ᖅᖅ", "ᖅ" + sign) for sign in "ᑭᑮᑯᑰᑲᑳ" if sign in letters and "ᖅ" in letters]


def ethiopic_consonant(letter: str) -> str:
    """A consonant's key gives the sixth of its eight signs, and the vowel's key then changes it."""
    return chr(ord(letter) & ~7 | 5) if unicodedata.name(letter, "").startswith("ETHIOPIC SYLLABLE") else ""


def _plain_forms(letter: str, name: str) -> Iterator[str]:
    if letter in "'-\u202fʔɂ" or unicodedata.category(letter) in ("Mn", "Lm", "Sk", "Cf") or letter == _W_DOT:
        yield ""
    if name.startswith("HANGUL"):
        return
    base, *marks = list(unicodedata.normalize("NFD", letter))
    yield base
    yield from (unicodedata.normalize("NFC", base + mark) for mark in marks if len(marks) > 1)
    if (raised := unicodedata.normalize("NFKC", base).lower()).isalnum():
        yield raised
    # The name of ł, ı or ӄ holds that of l, i or к, and the name of æ its two letters.
    script, _, rest = name.partition(" WITH ")[0].replace("LIGATURE", "LETTER").partition(" LETTER ")
    for word in rest.split():
        yield from _named(f"{script} LETTER {word}")
        if word in ("AE", "OE"):
            yield from (word.lower(), *word.lower())
    # In the scripts of India, a vowel that stands alone often looks like its sign on a plainer vowel.
    for sign in _named(f"{script} VOWEL SIGN {rest}"):
        yield from (bearer + sign for vowel in {"A", rest[0]} for bearer in _named(f"{script} LETTER {vowel}"))


def _syllabic_forms(name: str) -> Iterator[str]:
    """Without the dot for length, with the dot for w apart or missing, and as it stands before its last keys."""
    own_style, _, sound = name.removeprefix(_SYLLABICS).rpartition(" ")
    styles = {"", "WEST-CREE ", f"{own_style} ".lstrip()}
    onset = sound.rstrip("AEIO")
    vowel, consonant = sound[len(onset) :], onset.removesuffix("W")
    for length in {vowel, vowel[:1]} if vowel in ("AA", "II", "OO") else {vowel} - {""}:
        for style in styles:
            yield from _named(_SYLLABICS + style + onset + length)
        for bare in _named(_SYLLABICS + consonant + length) if onset != consonant else ():
            yield from (bare, bare + _W_DOT, _W_DOT + bare)
    yield from _BEGUN.get(onset, ())
    if onset and vowel:
        first = consonant or onset
        yield from (sign for style in styles for sign in _named(_SYLLABICS + style + first))
        for final in _CREE_FINALS.get(first, ""):
            yield from (final, final + _CREE_FINALS["W"] * (first != onset))


def _hangul_forms(syllable: str) -> Iterator[str]:
    """As it stands before its last keys, and while the next syllable's consonant still hangs below it."""
    initial, vowel, *final = list(unicodedata.normalize("NFD", syllable))
    yield from _named(unicodedata.name(initial).replace("CHOSEONG", "LETTER"))
    first_key = _FIRST_KEY.get(vowel, vowel)
    unfinished = [initial + vowel, initial + first_key]
    if final:
        unfinished += [initial + vowel + other for other in _FIRST_KEY.get(final[0], "")]
        unfinished += [initial + vowel + other for other, first in _FIRST_KEY.items() if first == final[0]]
    else:
        unfinished += [initial + vowel + consonant for consonant in "ᆨᆩᆫᆮᆯᆷᆸᆺᆻᆼᆽᆾᆿᇀᇁᇂ"]
    yield from (unicodedata.normalize("NFC", jamo) for jamo in unfinished)


# The vowels and final consonants that take two keys.
_FIRST_KEY = dict(zip("ᅪᅫᅬᅯᅰᅱᅴᆪᆬᆭᆰᆱᆲᆳᆴᆵᆶᆹ", "ᅩᅩᅩᅮᅮᅮᅳᆨᆫᆫᆯᆯᆯᆯᆯᆯᆯᆸ", strict=True))


def _named(name: str) -> Iterator[str]:
    with suppress(KeyError):
        yield unicodedata.lookup(name)

"""An on-screen keyboard for any alphabet: a familiar layout if the letters fit one, and otherwise alphabetical."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any, Literal, NamedTuple

from morphkey.export.language import is_right_to_left
from morphkey.export.web.alphabet import (
    RARE,
    foreign_letters,
    likely_letters,
    main_script,
    whole_alphabet,
)
from morphkey.keyboard.layouts import LAYOUTS
from morphkey.text.orthography import Orthography, count_letters

ROW = 10
WIDEST_ROW = 11
MOST_ROWS = 4


class _Punctuation(NamedTuple):
    comma: str = ","
    stop: str = "."
    others: str = ""


# By the first word of the Unicode names of a script's letters.
_PUNCTUATION = {
    "ARABIC": _Punctuation("،", ".", "؟؛۔"),
    "ARMENIAN": _Punctuation(",", "։", "՞՜՝՛"),
    "BENGALI": _Punctuation(",", "।", "॥"),
    "CANADIAN": _Punctuation(",", ".", "᙮"),
    "DEVANAGARI": _Punctuation(",", "।", "॥"),
    "ETHIOPIC": _Punctuation("፣", "።", "፤፥፧፡"),
    "GURMUKHI": _Punctuation(",", "।", "॥"),
    "HEBREW": _Punctuation(",", ".", "׳״־"),
    "KHMER": _Punctuation(",", "។", "៕៖"),
    "MYANMAR": _Punctuation("၊", "။"),
    "NKO": _Punctuation("߸", ".", "؟߹"),
    "ORIYA": _Punctuation(",", "।", "॥"),
    "THAANA": _Punctuation("،", ".", "؟؛"),
    "TIBETAN": _Punctuation(",", "།", "༎༑"),
}
_DIGITS = "1234567890"
_SIGNS = ("-/:;()@&+=", "?!\"'“”«»¿¡")

Key = dict[str, Any]


def lay_out(words: Mapping[str, int], orthography: Orthography, needed: str = "") -> dict[str, Any]:
    """The keys for these words in normal spelling. Every character of `needed` gets a key too.

    The second page has the corpus's rarer letters, then the script's likely and other ones, and foreign letters last.
    """
    letters = count_letters(words)
    script = main_script(letters)
    foreign = foreign_letters(words, letters, script)
    own = Counter({letter: count for letter, count in letters.items() if letter not in foreign})
    ranked = [letter for letter, _ in own.most_common()]
    least = RARE * own.total()
    common = [letter for letter in ranked if own[letter] >= least]
    right_to_left = is_right_to_left(own)
    rows = _familiar_rows(own, common) or _alphabetical_rows(common or ranked, right_to_left)

    punctuation = _PUNCTUATION.get(script, _Punctuation())
    signs = [_DIGITS, _own_digits(script), *_SIGNS, punctuation.others + ",.…—%*"]
    placed = {*"".join(rows), *"".join(signs), punctuation.comma, punctuation.stop, " ", orthography.separator}
    alphabet = whole_alphabet(script, own)
    # The apostrophe among the signs quotes. The one among the letters is the corpus's own look-alike.
    wanted = (set(own) | (set(orthography.normalise(needed)) - placed - foreign)) - set("".join(rows))
    likely = likely_letters(alphabet, own) - placed - wanted
    others = [letter for letter in alphabet if letter not in placed and letter not in wanted | likely]
    more = [sorted(wanted, key=_alphabetical), sorted(likely, key=_alphabetical), others, sorted(foreign - placed)]

    def letter_key(letter: str) -> Key:
        return _letter_key(letter, orthography) | ({} if letter in letters else {"unused": True})

    return {
        "letters": [list(map(letter_key, row)) for row in rows],
        "more": [list(map(letter_key, group)) for group in more if group],
        "signs": [list(map(_key, row)) for row in signs if row],
        "comma": _key(punctuation.comma),
        "separator": _key(orthography.separator),
        "stop": _key(punctuation.stop),
        "direction": "rtl" if right_to_left else "ltr",
        "capitals": orthography.capitals,
        "letterSigns": orthography.letter_classes,
        "decomposed": orthography.decomposed,
        "dotlessI": orthography.dotless_i,
    }


def _share(letters: Counter[str], some: Iterable[str]) -> float:
    return sum(letters[letter] for letter in some) / max(1, letters.total())


def _familiar_rows(letters: Counter[str], common: Sequence[str]) -> list[str]:
    """A layout that people know, whole, with the language's own common letters beside or above it."""
    rows = max(LAYOUTS, key=lambda layout: _share(letters, "".join(layout)))
    if _share(letters, "".join(rows)) < 0.5:
        return []
    width = max(map(len, rows))
    own = [letter for letter in common if letter not in "".join(rows)]
    # A few letters go at the ends of the rows, as å, ö and ä do in Swedish.
    top, middle, bottom = rows
    room = WIDEST_ROW - len(middle)
    if len(own) <= room + WIDEST_ROW - len(top):
        added = "".join(sorted(own, key=_alphabetical))
        return [top + added[room:], middle + added[:room], bottom]
    # A second row takes room from the text, so it must earn its place.
    own = own[: 2 * width if _share(letters, own[width:]) > 0.03 else width]
    return [*_even_rows(sorted(own, key=_alphabetical), width), *rows]


def _alphabetical_rows(common: Sequence[str], right_to_left: bool) -> list[str]:
    # Shift and backspace take two places in the last row.
    letters = sorted(common[: MOST_ROWS * ROW - 2], key=_alphabetical)
    rows = _even_rows([*letters, "", ""], ROW)
    return [row[::-1] if right_to_left else row for row in rows]


def _even_rows(letters: Sequence[str], width: int) -> list[str]:
    if not letters:
        return []
    size = ceil(len(letters) / ceil(len(letters) / width))
    return ["".join(letters[start : start + size]) for start in range(0, len(letters), size)]


def _alphabetical(letter: str) -> tuple[bool, str]:
    """Letters before marks and signs, and an accented letter beside its plain one."""
    return unicodedata.category(letter)[0] != "L", unicodedata.normalize("NFD", letter)


def _own_digits(script: str) -> str:
    try:
        zero = ord(unicodedata.lookup(f"{script.replace('ARABIC', 'ARABIC-INDIC')} DIGIT ZERO"))
    except KeyError:
        return ""
    return "".join(chr(zero + int(digit)) for digit in _DIGITS)


def _letter_key(letter: str, orthography: Orthography) -> Key:
    form: Literal["NFD", "NFC"] = "NFD" if orthography.decomposed else "NFC"
    key = _key(orthography.apostrophe if letter == "'" else letter)
    key["text"] = unicodedata.normalize(form, key["text"])
    # Georgian has capitals for headings alone, so none of its letters has a title case.
    if letter.isalpha() and letter.title() != letter and orthography.upper(letter) != letter:
        key["upper"] = unicodedata.normalize(form, orthography.upper(letter))
    return key


def _key(character: str) -> Key:
    """`label` is what the key shows, where that is not its text, and `name` is what a screen reader says."""
    key: Key = {"text": character}
    category = unicodedata.category(character)
    if category[0] == "M":
        key["label"] = "◌" + character
        # A vowel sign may stand on both sides of its circle.
        key |= {"wide": True} if category == "Mc" else {}
    elif category == "Cf":
        key["label"] = {"\u200c": "⟩⟨", "\u200d": "⟨⟩"}.get(character, "⬚")
    if category[0] not in "LN" or category == "Lm":
        key["name"] = unicodedata.name(character, character).lower()
    return key

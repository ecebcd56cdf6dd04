"""The built-in tables: Inuktitut and Plains Cree, between Roman letters and Canadian syllabics."""

import re
from collections.abc import Iterable, Iterator, Sequence

from morphkey.text.breaks import NARROW_SPACE
from morphkey.text.transliteration import Rows, Transliteration

LANGUAGES = ("iu", "crk")

_SIGN = re.compile("[\u1401-\u166c\u166f-\u167f]")
_COVERED = 0.8
"""A table fits a text if it converts this share of the words. The rest are loans, names and slips."""


def _series(vowels: Sequence[str], chart: dict[str, str]) -> Iterator[tuple[str, str]]:
    """A chart has a sign for each of the vowels after its consonant, or a full stop where there is none."""
    for consonant, signs in chart.items():
        yield from ((consonant + vowel, sign) for vowel, sign in zip(vowels, signs, strict=False) if sign != ".")


def _flipped(rows: Iterable[tuple[str, str]]) -> Rows:
    return tuple((second, first) for first, second in rows)


# The standard of the Inuit Cultural Institute, as Nunavut writes it. The last sign of a series is the bare consonant.
_INUKTITUT_CHART = {
    "": "ᐃᐄᐅᐆᐊᐋ",
    "p": "ᐱᐲᐳᐴᐸᐹᑉ",
    "t": "ᑎᑏᑐᑑᑕᑖᑦ",
    "k": "ᑭᑮᑯᑰᑲᑳᒃ",
    "g": "ᒋᒌᒍᒎᒐᒑᒡ",
    "m": "ᒥᒦᒧᒨᒪᒫᒻ",
    "n": "ᓂᓃᓄᓅᓇᓈᓐ",
    "s": "ᓯᓰᓱᓲᓴᓵᔅ",
    "l": "ᓕᓖᓗᓘᓚᓛᓪ",
    "j": "ᔨᔩᔪᔫᔭᔮᔾ",
    "v": "ᕕᕖᕗᕘᕙᕚᕝ",
    "r": "ᕆᕇᕈᕉᕋᕌᕐ",
    "q": "ᕿᖀᖁᖂᖃᖄᖅ",
    "ng": "ᖏᖐᖑᖒᖓᖔᖕ",
    "nng": "ᙱᙲᙳᙴᙵᙶᖖ",
    "ł": "ᖠᖡᖢᖣᖤᖥᖦ",
    # Natsilingmiutut has this sound.
    "ř": "ᖨᖩᖪᖫᖬᖭᖮ",
    "h": "......ᕼ",
    "b": "......ᖯ",
}
_INUKTITUT_VOWELS = ("i", "ii", "u", "uu", "a", "aa", "")
_INUKTITUT = (
    *_series(_INUKTITUT_VOWELS, _INUKTITUT_CHART),
    # A long q is written with the signs of k.
    *((letters, "ᖅ" + sign) for letters, sign in _series(_INUKTITUT_VOWELS[:-1], {"qq": _INUKTITUT_CHART["k"]})),
)
# Nunavik has signs for h and for ai, which are read but not written.
_NUNAVIK = (
    *_series(_INUKTITUT_VOWELS, {"h": "ᕵᕶᕷᕸᕹᕺᕻ"}),
    *(
        (consonant + "ai", sign)
        for consonant, sign in zip(["", *"ptkgmnsljvrqh", "ng"], "ᐁᐯᑌᑫᒉᒣᓀᓭᓓᔦᕓᕂᙯᕴᙰ", strict=True)
    ),
)

# Western syllabics beside the Standard Roman Orthography.
_CREE_VOWELS = (*"êiîoôaâ", "")
_CREE_CHART = {
    "": "ᐁᐃᐄᐅᐆᐊᐋ",
    "w": "ᐍᐏᐑᐓᐕᐘᐚᐤ",
    "p": "ᐯᐱᐲᐳᐴᐸᐹᑊ",
    "pw": "ᐻᐽᐿᑁᑃᑅᑇ",
    "t": "ᑌᑎᑏᑐᑑᑕᑖᐟ",
    "tw": "ᑘᑚᑜᑞᑠᑢᑤ",
    "k": "ᑫᑭᑮᑯᑰᑲᑳᐠ",
    "kw": "ᑵᑷᑹᑻᑽᑿᒁ",
    "c": "ᒉᒋᒌᒍᒎᒐᒑᐨ",
    "cw": "ᒓᒕᒗᒙᒛᒝᒟ",
    "m": "ᒣᒥᒦᒧᒨᒪᒫᒼ",
    "mw": "ᒭᒯᒱᒳᒵᒷᒹ",
    "n": "ᓀᓂᓃᓄᓅᓇᓈᐣ",
    "nw": "ᓊ....ᓌᓎ",
    "s": "ᓭᓯᓰᓱᓲᓴᓵᐢ",
    "sw": "ᓷᓹᓻᓽᓿᔁᔃ",
    "y": "ᔦᔨᔩᔪᔫᔭᔮᐩ",
    "yw": "ᔰᔲᔴᔶᔸᔺᔼ",
    "h": ".......ᐦ",
    "l": ".......ᓬ",
    "r": ".......ᕒ",
}
_CREE = (*_series(_CREE_VOWELS, _CREE_CHART), ("-", NARROW_SPACE))
_CREE_RULES = (
    *zip(("[eēé]", "[īí]", "[ōó]", "[āá]"), "êîôâ", strict=True),
    # An apostrophe stands for an i that is not spoken.
    (r"(?<=[ptkcmnsyw])'(?=[ptkcmnsywh])", "i"),
    # A consonant and a vowel share their sign even across a hyphen.
    (r"(?<=[ptkcmnsywhlr])-(?=[êiîoôaâ])", ""),
    (r"hk(?!\w)", "ᕽ"),
)
# The dot of w is often typed as a character of its own.
_CREE_VARIANTS = (
    *(
        (sign + "ᐧ", f"{letters[:-1]}w{letters[-1]}")
        for letters, sign in _series(_CREE_VOWELS[:-1], {start: _CREE_CHART[start] for start in ("", *"ptkcmnsy")})
    ),
    *(("ᕽ", "hk"), ("ᕀ", "y"), ("᙮", ".")),
)

TABLES = {
    # Some Roman texts write & for ł.
    "iu-Cans": Transliteration((*_INUKTITUT, *_series(_INUKTITUT_VOWELS, {"&": _INUKTITUT_CHART["ł"]}))),
    "iu-Latn": Transliteration(_flipped((*_INUKTITUT, *_NUNAVIK)), conventions=(("ł", "&"),)),
    "crk-Cans": Transliteration(_CREE, _CREE_RULES, conventions=(((NARROW_SPACE,), ("",), (" ",), ("-",)), ("ᐩ", "ᕀ"))),
    "crk-Latn": Transliteration((*_flipped(_CREE), *_CREE_VARIANTS), conventions=(("êîôâ", "ēīōā", "eîôâ", "eīōā"),)),
}


def is_syllabic(text: str) -> bool:
    return not text.isascii() and bool(_SIGN.search(text))


def fitting_language(words: Sequence[str], into: str = "Latn", among: Sequence[str] = LANGUAGES) -> str | None:
    """The language whose table converts these words, if there is one."""
    fits = {language: sum(bool(TABLES[f"{language}-{into}"].convert(word)) for word in words) for language in among}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= _COVERED * len(words) else None

"""The usual keys of each script, on phones and on computers, and which of them touch."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

US_ROWS = ("`1234567890-=", "qwertyuiop[]\\", "asdfghjkl;'", "zxcvbnm,./")
"""A computer's keys are named by what they write on the US layout."""
US_SHIFTED = dict(zip("".join(US_ROWS), '~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:"ZXCVBNM<>?', strict=True))


class Usual(NamedTuple):
    rows: tuple[str, str, str]
    """On a phone."""
    computer: tuple[str, ...] = US_ROWS
    """What the keys of `US_ROWS` write on the script's standard layout."""
    shifted: str = ""
    """Pairs of a key and what it writes with Shift, where that is neither a capital nor the US layout's sign."""
    held: str = ""
    """Pairs of a key's letter and one under a long press on it, where their shapes do not show that."""
    zero: str = ""
    """The first of the digits that its writers use, if those are not the ones that Unicode names after the script."""


LAYOUTS = (
    Usual(("qwertyuiop", "asdfghjkl", "zxcvbnm")),
    Usual(
        ("йцукенгшщзх", "фывапролджэ", "ячсмитьбю"),
        ("ё1234567890-=", "йцукенгшщзхъ\\", "фывапролджэ", "ячсмитьбю."),
        shifted='2" 3№ 4; 6: 7? \\/ /,',
        held="ьъ",
    ),
    Usual(
        ("ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
        ("`1234567890-=", ";ςερτυθιοπ[]\\", "ασδφγηξκλ\u0301'", "ζχψωβνμ,./"),
        shifted="q: ;\u0308",
    ),
    Usual(
        ("ქწერტყუიოპ", "ასდფგჰჯკლ", "ზხცვბნმ"),
        ("`1234567890-=", "ქწერტყუიოპ[]\\", "ასდფგჰჯკლ;'", "ზხცვბნმ,./"),
        shifted="wჭ rღ tთ sშ jჟ zძ cჩ",
        held="წჭ რღ ტთ სშ ჯჟ ზძ ცჩ",
    ),
    Usual(
        ("קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"),
        (";1234567890-=", "/'קראטוןםפ][\\", "שדגכעיחלךף,", "זסבהנמצתץ."),
    ),
    Usual(
        ("ضصثقفغعهخحج", "شسيبلاتنمكط", "ذءؤرىةوزظد"),
        ("ذ1234567890-=", "ضصثقفغعهخحجد\\", "شسيبلاتنمكط", "ئءؤربىةوزظ"),
        shifted="q\u064e w\u064b e\u064f r\u064c yإ p؛ a\u0650 s\u064d hأ jـ k، x\u0652 nآ ,, .. /؟ `\u0651",
        held="ىئ",
    ),
    # Persian, with the computer's keys as in the standard ISIRI 9147.
    Usual(
        ("ضصثقفغعهخحج", "شسیبلاتنمکگ", "ظطژزرذدپوچ"),
        ("`۱۲۳۴۵۶۷۸۹۰-=", "ضصثقفغعهخحجچ\\", "شسیبلاتنمکگ", "ظطزرذدپو./"),
        shifted="q\u0652 w\u064c e\u064d r\u064b t\u064f y\u0650 u\u064e i\u0651 aؤ sئ dي fإ gأ hآ jة k» l« "
        "'؛ zك cژ n\u0654 mء 7، /؟",
        held="یئ اء یي کك",
        zero="۰",
    ),
)


class Punctuation(NamedTuple):
    comma: str = ","
    stop: str = "."
    others: str = ""


PUNCTUATION = {
    "ARABIC": Punctuation("،", ".", "؟؛۔"),
    "ARMENIAN": Punctuation(",", "։", "՞՜՝՛"),
    "BENGALI": Punctuation(",", "।", "॥"),
    "CANADIAN": Punctuation(",", ".", "᙮"),
    "DEVANAGARI": Punctuation(",", "।", "॥"),
    "ETHIOPIC": Punctuation("፣", "።", "፤፥፧፡"),
    "GURMUKHI": Punctuation(",", "।", "॥"),
    "HEBREW": Punctuation(",", ".", "׳״־"),
    "KHMER": Punctuation(",", "។", "៕៖"),
    "MYANMAR": Punctuation("၊", "။"),
    "NKO": Punctuation("߸", ".", "؟߹"),
    "ORIYA": Punctuation(",", "।", "॥"),
    "THAANA": Punctuation("،", ".", "؟؛"),
    "TIBETAN": Punctuation(",", "།", "༎༑"),
}
"""By the first word of the Unicode names of a script's letters."""


def touching(rows: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    """The keys around each key: those beside it, then those above, then those below."""
    starts = [0.0]
    for upper, lower in pairwise(rows):
        # Each row lies half a key further along than the one above it, unless that is short and stands in the middle.
        starts.append(starts[-1] + (0.5 if len(lower) - len(upper) <= 2 else (len(upper) - len(lower)) / 2))

    def around(row: int, column: int) -> list[str]:
        places = [(row, column - 1), (row, column + 1)]
        for other in (each for each in (row - 1, row + 1) if 0 <= each < len(rows)):
            along = column + starts[row] - starts[other]
            places += [(other, each) for each in range(floor(along), ceil(along) + 1)]
        return [rows[down][along] for down, along in places if 0 <= along < len(rows[down])]

    return {key: around(row, column) for row, keys in enumerate(rows) for column, key in enumerate(keys)}


# Where two layouts share a letter, the first one's neighbours hold.
NEIGHBOURS = {key: "".join(near) for usual in reversed(LAYOUTS) for key, near in touching(usual.rows).items()}

# Each digit lies between two keys of the row below it.
UNDER_DIGITS = {
    digit: "".join(usual.computer[1][max(0, place - 1) : place + 1] for usual in LAYOUTS)
    for place, digit in enumerate(US_ROWS[0][1:11])
}


def neighbours(letter: str) -> str:
    """The keys around a letter's own on its script's usual layout. There are none if no layout has it."""
    return NEIGHBOURS.get(letter, "")

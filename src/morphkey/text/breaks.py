"""What parts words. Unicode's word boundaries (UAX #29) are the start, and a corpus can overrule some of them."""

from collections import Counter
from collections.abc import Sequence

import regex

from morphkey.text.sampling import spread

ZERO_WIDTH_SPACE, NARROW_SPACE, TSHEG = "\u200b", "\u202f", "\u0f0b"
SEPARATORS = f"{ZERO_WIDTH_SPACE}{TSHEG}\u1361\u16eb\u2e31\U00010101\U0001091f"
"""What scripts write in place of a space: also the Ethiopic word space, and the dots of runes and ancient scripts."""

_LETTER = r"[\p{L}\p{M}]"
_BREAK = regex.compile(rf" |[{SEPARATORS}](?=\p{{L}})")
_SPACES = regex.compile(rf"(?:[^\S{NARROW_SPACE}]|(?<!{_LETTER}){NARROW_SPACE}|{NARROW_SPACE}(?!\p{{L}}))+")
_UNSPACED = r"\p{Line_Break=Complex_Context}"
_IDEOGRAPHIC = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
# Few words are so long in these scripts, or in any.
_UNBROKEN = regex.compile(
    rf"[\p{{Thai}}\p{{Lao}}\p{{Khmer}}]{{18,}}+|[{_UNSPACED}]{{40,}}+|[{_IDEOGRAPHIC}]{{7,}}+"
    rf"|(?<!{_LETTER}){_LETTER}{{101,}}+"
)
_UNSPACED_LETTER = regex.compile(f"[{_UNSPACED}{_IDEOGRAPHIC}]")
_SAMPLED_LINES = 5000


def has_word_break(text: str) -> bool:
    """A tsheg parts syllables, so one word may hold a few."""
    return " " in text or (not text.isascii() and len(_BREAK.findall(text)) > (3 if TSHEG in text else 0))


def split_at_spaces(text: str) -> list[str]:
    """As `str.split`, but a narrow no-break space between letters may join them, as it joins a Mongolian suffix."""
    return text.split() if NARROW_SPACE not in text else list(filter(None, _SPACES.split(text)))


def unbroken_letters(text: str) -> int:
    """How many of the text's letters stand in runs that are far too long to be words."""
    return sum(map(len, _UNBROKEN.findall(text))) if len(text) > 100 or not text.isascii() else 0


def infer_separators(lines: Sequence[str]) -> tuple[str, str]:
    """What usually parts the corpus's words, and those of the SEPARATORS that only stand inside them."""
    sample = spread(lines, _SAMPLED_LINES)
    text = "\n".join(sample)
    uses = Counter({" ": 0} | Counter(_BREAK.findall(text)))
    # Software leaves zero-width spaces in long words, and a Tibetan word list has the tsheg between syllables.
    doubtful = TSHEG + ZERO_WIDTH_SPACE * (not _UNSPACED_LETTER.search(text))
    other_breaks = uses[" "] / 2 + 1.5 * sum(" " not in line for line in sample)
    inside = "".join(sign for sign in doubtful if 0 < uses[sign] < other_breaks)
    return max((sign for sign in uses if sign not in inside), key=uses.__getitem__), inside

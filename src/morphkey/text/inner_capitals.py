"""Capitals that are letters of their own, as K is in Labrador and the palochka is in the Caucasus."""

from collections import Counter
from collections.abc import Collection

import regex

LETTER_SHARE = 0.2
"""From this share on, a capital is no sign of a name."""
CASELESS_SHARE = 0.95
"""From this share on, its small letter is only a slip."""

_FEWEST_ENDINGS = 10
_INNER_CAPITAL = regex.compile(r"(?!İ)(\p{Lu})(?<=\p{L}\p{M}*.)(?=(\p{L}{0,3}))")


def inner_capitals(words: Collection[str], least_share: float) -> str:
    """Those that stand inside words before too many endings to be names, and have this share of their letter's uses."""
    found = _INNER_CAPITAL.findall(" ".join(word for word in words if not (word.islower() or word.isupper())))
    uses, endings = Counter(capital for capital, _ in found), Counter(capital for capital, _ in set(found))
    varied, text = [capital for capital in sorted(endings) if endings[capital] >= _FEWEST_ENDINGS], " ".join(words)
    return "".join(each for each in varied if uses[each] >= least_share * (uses[each] + text.count(each.lower())))

"""How common words are in the major languages, by wordfreq's lists.

The lists are read here, since importing wordfreq takes longer than a small build has for all of its reading.
"""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack

MAJOR_LANGUAGES = ("en", "es", "fr", "pt", "ru", "id", "de")
"""Those in which glosses, translations and apps' notices are mostly written."""

_BITS_A_LETTER = 3.7
"""What a letter costs in a word of an unknown language."""


def major_chance(word: str, frequency: float, own_frequency: float = 0.0) -> float:
    """Whether a word is a major language's, given its frequency there. Any language may have a short one by chance."""
    return frequency / (frequency + max(own_frequency, 2 ** (-_BITS_A_LETTER * (len(word) + 1))))


def frequencies() -> list[dict[str, float]]:
    """Each major language's common words. English, in which most glosses are, has its rare ones too."""
    return [_list(language, "large" if language == "en" else "small") for language in MAJOR_LANGUAGES]


def common_words() -> list[dict[str, float]]:
    """Without the rare English words, which take longest to load."""
    return [_list(language, "small") for language in MAJOR_LANGUAGES]


@cache
def _list(language: str, size: str) -> dict[str, float]:
    """After its header, a list has the words of each frequency, a hundredth of a power of ten apart."""
    package = find_spec("wordfreq")
    assert package and package.origin
    path = Path(package.origin).with_name("data") / f"{size}_{language}.msgpack.gz"
    _, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    found: dict[str, float] = {}
    for place, band in enumerate(bands):
        found |= dict.fromkeys(band, 10 ** (-place / 100))
    return found

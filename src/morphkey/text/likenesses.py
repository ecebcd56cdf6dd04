"""What Unicode's data shows may be typed for a letter: what looks like it, and what sounds like it."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from morphkey.text.orthography import fold_look_alikes
from morphkey.text.transliteration import script

_BLOCK, _MOST_BLOCKS = 128, 8
_MORE_LATIN = range(0x80, 0x2B0)


def look_alikes(letter: str) -> set[str]:
    """The letters and runs of them that can be taken for this one, in either case (Unicode's UTS 39)."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    found = set()
    for shape in {base, base.upper()}:
        models = _confusables(shape)
        found |= {fold_look_alikes(each).lower() for each in models.union(*map(_confusables, models))}
    # Styled letters are on no keyboard, and a sign or a letter of a far script is typed for its own sake.
    plain = (each for each in found if unicodedata.is_normalized("NFKC", each) and _may_replace(each, base))
    return {unicodedata.normalize("NFC", each + "".join(marks)) for each in plain} - {letter}


def sound_alikes(letters: str) -> Iterator[tuple[str, str]]:
    """What may be typed, and the alphabet's letters that are romanised as it is.

    What is typed is a letter that the alphabet lacks. In a script without capitals it may be one of the alphabet's too,
    since several of those keep old letters that now sound alike.
    """
    from anyascii import anyascii

    own = [letter for letter in letters if script(letter)]
    blocks = {ord(letter) // _BLOCK for letter in own}
    by_sound = defaultdict(list)
    for letter in own:
        by_sound[script(letter), fold_look_alikes(anyascii(letter)).lower()].append(letter)
    codes = {code for block in blocks for code in range(block * _BLOCK, (block + 1) * _BLOCK)}
    codes.update(_MORE_LATIN if 0 in blocks else ())
    # A script of thousands of signs has too many that sound alike, and an input method that chooses among them.
    for typed in map(chr, sorted(codes)) if len(blocks) <= _MOST_BLOCKS else ():
        is_caseless = unicodedata.category(typed) == "Lo"
        is_lacking = typed not in letters and typed.islower() and not typed.isascii()
        # An accent that the alphabet lacks is simply passed over.
        if (is_caseless or is_lacking) and not unicodedata.decomposition(typed):
            sound = fold_look_alikes(anyascii(typed)).lower()
            yield from ((typed, meant) for meant in by_sound.get((script(typed), sound), ()) if sound)
            if is_lacking and len(sound) > 1 and script(typed) == "LATIN" and set(sound) <= set(letters):
                yield typed, sound


def spacing_forms(mark: str) -> Iterator[str]:
    """The sign that stands by itself where this accent stands on a letter, as ~ does for a tilde."""
    name = unicodedata.name(mark, "").removeprefix("COMBINING ")
    shape = "APOSTROPHE" if "COMMA ABOVE" in name else "LOW LINE" if name == "MACRON BELOW" else name
    try:
        sign = unicodedata.lookup(shape)
    except KeyError:
        return
    if unicodedata.combining(mark) and (sign := fold_look_alikes(sign)).isascii():
        yield sign


def _may_replace(typed: str, letter: str) -> bool:
    is_letters = all(unicodedata.category(char)[0] in "LM" for char in typed)
    scripts = {script(char) for char in typed} - {""}
    is_near = scripts <= {script(letter)} or (letter.islower() and scripts <= {"LATIN", "CYRILLIC", "GREEK"})
    return is_letters and is_near


def _confusables(shape: str) -> set[str]:
    table = _table()
    # The table puts a direction mark on each side of what is written from right to left.
    return {each["c"].strip("\u200e") for key in (shape, f"\u200e{shape}\u200e") for each in table.get(key, ())}


@cache
def _table() -> dict[str, list[dict[str, str]]]:
    """The library's own module would import urllib too, which takes longer than reading its table."""
    return json.loads((files("confusable_homoglyphs") / "confusables.json").read_bytes())

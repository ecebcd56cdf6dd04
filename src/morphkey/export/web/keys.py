"""A layout as the page's script draws it."""

import unicodedata
from typing import Any

from morphkey.keyboard.keys.layout import Key, Layout, label_of
from morphkey.keyboard.keys.letters import in_order, is_mark

Drawn = dict[str, Any]


def page_layout(layout: Layout, needed: str = "") -> dict[str, Any]:
    """Every character of `needed` gets a key too.

    The second page has the corpus's rarer letters, then the script's likely and other ones, and foreign letters last.
    It repeats those under a long press, which not everyone can make.
    """
    orthography, (comma, stop, _) = layout.orthography, layout.punctuation
    shown = {key.letter for row in (*layout.rows, *layout.signs) for key in row}
    shown |= {comma, stop, " ", orthography.separator, *layout.foreign}
    held = [letter for row in layout.rows for key in row for letter in key.held]
    # The apostrophe among the signs quotes. The one among the letters is the corpus's own look-alike.
    wanted = {*held, *layout.more, *(set(orthography.normalise(needed)) - shown)}
    spare = ([each for each in group if each not in wanted] for group in layout.spare())
    more = [in_order(wanted), *spare, layout.foreign]
    letters = "".join([*layout.letters.own, *layout.letters.foreign])
    used = {*letters, *filter(is_mark, unicodedata.normalize("NFD", letters))}

    def letter_key(key: Key) -> Drawn:
        drawn = _drawn(layout.written(key.letter))
        if capital := layout.capital(key.letter):
            drawn["upper"] = capital
        if key.held:
            drawn["held"] = [letter_key(Key(letter)) for letter in key.held]
        if not any(used.issuperset(letter) for letter in (key.letter, *key.held)):
            drawn["unused"] = True
        return drawn

    def sign_key(key: Key) -> Drawn:
        return _drawn(key.letter) | ({"held": list(map(_drawn, key.held))} if key.held else {})

    return {
        "letters": [list(map(letter_key, row)) for row in layout.rows],
        "more": [[letter_key(Key(letter)) for letter in group] for group in more if group],
        "signs": [list(map(sign_key, row)) for row in layout.signs],
        "comma": _drawn(comma),
        "separator": _drawn(orthography.separator),
        "stop": _drawn(stop),
        "direction": "rtl" if layout.letters.is_right_to_left else "ltr",
        "capitals": orthography.capitals,
        "letterSigns": orthography.letter_classes,
        "decomposed": orthography.decomposed,
        "dotlessI": orthography.dotless_i,
    }


def _drawn(text: str) -> Drawn:
    """`label` is what the key shows, where that is not its text, and `name` is what a screen reader says."""
    key: Drawn = {"text": text}
    category = unicodedata.category(text[0])
    if label_of(text) != text and text != " ":
        key["label"] = label_of(text)
    # A vowel sign may stand on both sides of its circle.
    if category == "Mc" or sum(map(str.isalpha, text)) > 1:
        key["wide"] = True
    if category[0] not in "LN" or category == "Lm":
        key["name"] = unicodedata.name(text[0], text).lower()
    return key

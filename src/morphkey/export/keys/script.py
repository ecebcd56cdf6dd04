"""A keyboard for phones: the script that Keyman's engine loads."""

from morphkey.export.javascript import literal, read_part
from morphkey.export.keyman_listing import Listing
from morphkey.export.keys.rules import (
    CAPS_LOCK,
    KEYMAN_VERSION,
    NO_CAPS_LOCK,
    RIGHT_ALT,
    SHIFT,
    VIRTUAL_KEY,
    VIRTUAL_KEYS,
    KeyboardRules,
    modifiers_of,
)
from morphkey.export.keys.touch import key_name

_FIRST_NAMED_KEY = 256


def keyboard_script(keyboard: KeyboardRules, listing: Listing) -> str:
    keys = [
        *(
            [VIRTUAL_KEYS[each.chord.key][1], modifiers_of(each), each.context, each.output]
            for each in keyboard.computer.rules()
        ),
        *([number, VIRTUAL_KEY, "", mark] for number, mark in enumerate(keyboard.marks, _FIRST_NAMED_KEY)),
    ]
    about = {
        "KI": f"Keyboard_{listing.package_id}",
        "KN": listing.name,
        "KBVER": listing.version,
        "KMINVER": f"{KEYMAN_VERSION}.0",
        "KVER": f"{KEYMAN_VERSION}.0",
        # The keys go by their places, and the rules tell these modifiers apart.
        "KM": 0,
        "KMBM": RIGHT_ALT | SHIFT | CAPS_LOCK | NO_CAPS_LOCK,
        # Letters beyond Unicode's basic plane count as one character.
        "KS": 1,
        "KRTL": int(keyboard.layout.letters.is_right_to_left),
        # There is no help text, and no drawing of a computer's keys.
        "KH": "",
        "KV": None,
        "KVKD": " ".join(map(key_name, keyboard.marks)),
        "KVKL": keyboard.touch.as_json(),
    }
    data = {
        "about": about,
        "keys": keys,
        "joining": list(keyboard.joining.items()),
        "sentenceEnds": keyboard.sentence_ends,
        "restingLayer": keyboard.touch.resting_layer,
    }
    body = f"{read_part('keyman_keys')}\nKeymanWeb.KR(makeKeyboard({literal(data)}));"
    return f'(function () {{\n"use strict";\n{body}\n}})();\n'

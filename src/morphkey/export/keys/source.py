"""A keyboard as a project for Keyman Developer, laid out as in the keymanapp/keyboards repository."""

import json
import unicodedata

from morphkey.export.keyman_files import render
from morphkey.export.keyman_listing import Listing
from morphkey.export.keys.computer import Rule
from morphkey.export.keys.rules import KEYMAN_VERSION, VIRTUAL_KEYS, KeyboardRules
from morphkey.export.keys.touch import key_name


def source_project(keyboard: KeyboardRules, listing: Listing, documents: dict[str, str]) -> dict[str, str]:
    """`documents` are the pages and the licence that the package holds."""
    name = listing.package_id
    source = render(
        "keys/source.kmn",
        listing,
        keyboard=keyboard,
        keyman_version=KEYMAN_VERSION,
        quoted=_quoted,
        chord=_chord,
        key_name=key_name,
    )
    return {
        f"{name}.kpj": render("project.kpj", listing),
        "README.md": render("keys/README.md", listing),
        "HISTORY.md": render("HISTORY.md", listing),
        **{file if file == "LICENSE.md" else f"source/{file}": text for file, text in documents.items()},
        f"source/{name}.kps": render("package.kps", listing, keyman_version=KEYMAN_VERSION),
        f"source/{name}.kmn": source,
        f"source/{name}.keyman-touch-layout": json.dumps(keyboard.touch.as_json(), ensure_ascii=False, indent=2) + "\n",
    }


def _quoted(text: str) -> str:
    """As the keyboard language writes text. It has no escapes, so a quote or what cannot be seen goes by its number."""
    pieces = []
    for character in text:
        is_plain = character == " " or (unicodedata.category(character)[0] in "LNPS" and character != '"')
        # A right-to-left letter would turn the rule around in an editor.
        if not is_plain or unicodedata.bidirectional(character) in ("R", "AL", "AN"):
            pieces.append(f"U+{ord(character):04X}")
        elif pieces and pieces[-1].endswith('"'):
            pieces[-1] = f'{pieces[-1][:-1]}{character}"'
        else:
            pieces.append(f'"{character}"')
    return " ".join(pieces)


def _chord(rule: Rule) -> str:
    caps_lock = {True: "CAPS ", False: "NCAPS ", None: ""}[rule.caps_lock]
    return f"[{caps_lock}{'SHIFT ' * rule.chord.shift}{'RALT ' * rule.chord.alt}{VIRTUAL_KEYS[rule.chord.key][0]}]"

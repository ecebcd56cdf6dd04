"""All that a Keyman keyboard does, as each of its three written forms takes it."""

from dataclasses import dataclass
from string import ascii_lowercase, digits

from morphkey.export.keys.accents import joining_rules
from morphkey.export.keys.computer import ComputerKeys, Rule
from morphkey.export.keys.touch import TouchLayout
from morphkey.keyboard.keys.layout import Layout, letters_in
from morphkey.keyboard.keys.letters import is_mark

KEYMAN_VERSION = 15
"""The first with keys that write several code points, a layer for Caps Lock, and rules that run after each key."""
RIGHT_ALT, SHIFT, CAPS_LOCK, NO_CAPS_LOCK, VIRTUAL_KEY = 0x8, 0x10, 0x100, 0x200, 0x4000

VIRTUAL_KEYS = {
    **{key: (f"K_{key.upper()}", ord(key.upper())) for key in ascii_lowercase + digits},
    " ": ("K_SPACE", 0x20),
    ";": ("K_COLON", 0xBA),
    "=": ("K_EQUAL", 0xBB),
    ",": ("K_COMMA", 0xBC),
    "-": ("K_HYPHEN", 0xBD),
    ".": ("K_PERIOD", 0xBE),
    "/": ("K_SLASH", 0xBF),
    "`": ("K_BKQUOTE", 0xC0),
    "[": ("K_LBRKT", 0xDB),
    "\\": ("K_BKSLASH", 0xDC),
    "]": ("K_RBRKT", 0xDD),
    "'": ("K_QUOTE", 0xDE),
}
"""Keyman's name and number for each key."""


@dataclass(frozen=True)
class KeyboardRules:
    layout: Layout
    touch: TouchLayout
    computer: ComputerKeys
    joining: dict[str, str]
    marks: list[str]
    """The marks on a phone's keys after which `joining` must run."""

    @classmethod
    def of(cls, layout: Layout) -> "KeyboardRules":
        touch, computer = TouchLayout(layout), ComputerKeys(layout)
        own = [*letters_in(layout.rows), *layout.more, *layout.foreign]
        texts = [*map(layout.written, own), *map(layout.capital, own), *computer.writes.values()]
        joining = joining_rules(filter(None, texts), layout.form)
        joined = {text[-1] for text in joining}
        return cls(
            layout, touch, computer, joining, [each for each in touch.texts() if is_mark(each) and each in joined]
        )

    @property
    def sentence_ends(self) -> str:
        """After one of these and a space, Shift comes on by itself."""
        return "".join(dict.fromkeys(self.layout.punctuation.stop + ".?!")) if self.touch.capitalises else ""


def modifiers_of(rule: Rule) -> int:
    caps_lock = {True: CAPS_LOCK, False: NO_CAPS_LOCK, None: 0}[rule.caps_lock]
    return VIRTUAL_KEY | caps_lock | (RIGHT_ALT if rule.chord.alt else 0) | (SHIFT if rule.chord.shift else 0)

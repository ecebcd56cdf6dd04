"""A computer's keys: the script's standard layout, and a chord for each letter that it lacks.

A chord is the right Alt key (AltGr, or the right Option key on a Mac) with one other, and with Shift for a capital.
Keyman tells the two Alt keys apart on every system, so shortcuts with Ctrl, Command or the left Alt still work.
"""

import unicodedata
from functools import cache
from math import dist
from string import ascii_lowercase
from typing import NamedTuple

from morphkey.keyboard.keys.layout import DIGITS, Layout, letters_in
from morphkey.keyboard.keys.letters import is_mark
from morphkey.keyboard.layouts import US_ROWS, US_SHIFTED


class Chord(NamedTuple):
    key: str
    """What the key writes on the US layout."""
    alt: bool = False
    shift: bool = False

    @property
    def on_us_layout(self) -> str:
        return "" if self.alt else US_SHIFTED.get(self.key, self.key) if self.shift else self.key


class Rule(NamedTuple):
    chord: Chord
    output: str
    caps_lock: bool | None = None
    """None if it makes no difference."""
    context: str = ""
    """What must stand before the caret, and is replaced."""


TURN = Chord("=", alt=True)
"""Where the chords run out, this changes the last letter into the next one of the alphabet."""

_PLACES = {
    key: (row, column + row / 2) for row, keys in enumerate(US_ROWS) for column, key in enumerate(keys, bool(row))
}
_KEY_OF = {sign: key for key, shifted in US_SHIFTED.items() for sign in (key, shifted)}
# Each accent goes on a key whose sign is like it.
_ACCENT_KEYS = dict(
    zip("\u0301\u0300\u0302\u0308\u0303\u0304\u0323\u0327\u0309\u030c\u0306", "'`6;[-.,/]9", strict=True)
)
_SIGN_KEYS = {"QUESTION": "/", "COMMA": ",", "COLON": ";", "STOP": ".", "DANDA": ".", "SHAD": "."}
# On many national layouts, AltGr with one of these is the only way to write @.
_SPARED = "q2"
_ELSEWHERE = 2.5
"""How much harder than one more modifier it is to remember a key that has nothing to do with its letter."""


class ComputerKeys:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.writes: dict[Chord, str] = {}
        """Every chord that has a meaning. Any other does what it does on the US layout."""
        self.turns: dict[str, str] = {}
        """Each letter that `TURN` changes, with what it becomes."""
        self._lay_out_standard()
        self._keep_signs_and_digits()
        self._turn_to([letter for group in self._wanted() for letter in self._give_chords(group)])

    def rules(self) -> list[Rule]:
        """Only for what differs from the US layout, so that Keyman can put the writer's own base layout beneath."""
        rules = [Rule(TURN, self.turns[letter], context=letter) for letter in sorted(self.turns, key=len, reverse=True)]
        for chord, text in self.writes.items():
            small, other = self.writes.get(chord._replace(shift=False), ""), chord._replace(shift=not chord.shift)
            if text == chord.on_us_layout:
                continue
            if small.islower() and self.writes.get(chord._replace(shift=True), "").istitle():
                rules += [Rule(chord, text, caps_lock=False), Rule(chord, self.writes[other], caps_lock=True)]
            else:
                rules.append(Rule(chord, text))
        return rules

    def _lay_out_standard(self) -> None:
        layout, usual = self._layout, self._layout.letters.usual
        if not usual:
            own = {",": layout.punctuation.comma, ".": layout.punctuation.stop}
            for key, shifted in US_SHIFTED.items():
                if not key.isalpha():
                    self.writes |= {Chord(key): own.get(key, key), Chord(key, shift=True): shifted}
            return
        shifted_signs = {pair[0]: pair[1] for pair in usual.shifted.split()}
        for key, letter in zip("".join(US_ROWS), "".join(usual.computer), strict=True):
            self.writes[Chord(key)] = layout.written(letter) if letter.isalpha() else letter
            if letter == key or not (key.isalpha() or layout.capital(letter)):
                self.writes[Chord(key, shift=True)] = US_SHIFTED[key]
            elif capital := layout.capital(letter):
                self.writes[Chord(key, shift=True)] = capital
            if key in shifted_signs:
                self.writes[Chord(key, shift=True)] = layout.written(shifted_signs[key])

    def _keep_signs_and_digits(self) -> None:
        """What has lost its key to the script's own letters is still on that key, with Alt."""
        for chord in [Chord(key, shift=shift) for key in US_SHIFTED if not key.isalpha() for shift in (False, True)]:
            if chord.on_us_layout not in self.writes.values():
                self.writes[chord._replace(alt=True)] = chord.on_us_layout
        for key, digit in zip(DIGITS, self._layout.own_digits, strict=False):
            if digit not in self.writes.values():
                self.writes[Chord(key, alt=True)] = digit

    def _wanted(self) -> list[list[str]]:
        """The letters and signs that must be typed, in groups from the most needed to the least."""
        layout = self._layout
        uses = layout.letters.own.copy()
        for letter, count in layout.letters.own.items():
            uses.update(dict.fromkeys(filter(is_mark, unicodedata.normalize("NFD", letter)[1:]), count))
        ranked = sorted([*letters_in(layout.rows), *layout.more], key=lambda letter: -uses[letter])
        on_keys = {key.letter for row in layout.rows for key in row}
        common = [letter for letter in ranked if letter in on_keys]
        # A capital may lack a key though its small letter has one, as İ does.
        capitals = [layout.capital(each) for each in ranked if self._is_typed(layout.written(each))]
        signs = [layout.orthography.separator, *"".join(layout.punctuation)]
        likely = [] if layout.letters.usual else layout.spare()[0]
        return [[*filter(None, capitals), *common], signs, ranked, layout.foreign, likely]

    def _give_chords(self, group: list[str]) -> list[str]:
        """Each key goes first to the most needed letter that it suggests. Return those for which no chord is left."""
        wanted = [letter for letter in dict.fromkeys(group) if not self._is_typed(self._layout.written(letter))]
        homes = {letter: self._home_of(letter) for letter in wanted}
        waiting = [letter for letter in wanted if not self._take(self._best_chord(letter, homes[letter]), letter)]
        return [letter for letter in waiting if not any(self._take(each, letter) for each in _by_ease(homes[letter]))]

    def _best_chord(self, letter: str, home: str) -> Chord:
        if unicodedata.category(letter[0]) in ("Cf", "Zs") or letter == self._layout.orthography.separator:
            return Chord(" ", shift=True)
        is_capital = letter.isupper() and self._is_typed(letter.lower()[0])
        return Chord(home, alt=bool(self._layout.letters.usual) or not home.isalpha(), shift=is_capital)

    def _take(self, chord: Chord, letter: str) -> bool:
        texts = {chord: self._layout.written(letter)}
        if (capital := self._layout.capital(letter)) and not self._is_typed(capital):
            texts[chord._replace(shift=True)] = capital
            if chord.shift:
                return False
        if chord == TURN or not chord.key or any(each in self.writes for each in texts):
            return False
        self.writes |= texts
        return True

    def _home_of(self, letter: str) -> str:
        """The key that a letter suggests: that of its base, or else the first Roman letter of its name. Or none."""
        if letter in _ACCENT_KEYS:
            return _ACCENT_KEYS[letter]
        if letter[0].isascii():
            return _KEY_OF.get(letter[0], "")
        name = unicodedata.name(letter[0], "")
        if unicodedata.category(letter[0])[0] == "P":
            return next((key for word, key in _SIGN_KEYS.items() if word in name), "'")
        if self._layout.letters.usual:
            standard = {text: chord.key for chord, text in self.writes.items() if not chord.alt and not chord.shift}
            for base in self._layout.bases_of(letter.lower()[0], standard):
                return standard[base]
        sound = name.partition(" WITH ")[0].rpartition(" ")[2][:1].lower()
        return sound if sound and sound in ascii_lowercase else ""

    def _turn_to(self, left_over: list[str]) -> None:
        """Each is reached from the letter before it in Unicode, which keeps a consonant's syllables together."""
        layout = self._layout
        lacking = [each for each in left_over if not all(map(self._is_typed, unicodedata.normalize("NFD", each)))]
        for spell in (layout.written, layout.capital):
            targets = {spell(letter) for letter in lacking} - {""}
            letters = {spell(each) for each in (*letters_in(layout.rows), *layout.more, *layout.foreign)}
            order = sorted(targets | {each for each in letters if each and self._is_typed(each)})
            for place, text in enumerate(order):
                if text in targets and not self._is_typed(text):
                    self.turns.setdefault(order[place - 1], text)

    def _is_typed(self, text: str) -> bool:
        return text == " " or text in self.writes.values() or text in self.turns.values()


@cache
def _by_ease(home: str) -> list[Chord]:
    """Every chord, the easiest first for a letter that suggests this key."""

    def effort(chord: Chord) -> tuple[bool, float, bool, float]:
        is_home = chord.key == home
        is_spared = chord.alt and chord.key in _SPARED and not is_home
        memory = 2 * chord.alt + chord.shift + (0 if is_home else _ELSEWHERE)
        return is_spared, memory, not chord.key.isalpha(), dist(_PLACES[chord.key], _PLACES[home or "g"])

    return sorted(
        (Chord(key, alt, shift) for key in _PLACES for alt in (False, True) for shift in (False, True)), key=effort
    )

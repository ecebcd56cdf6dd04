"""A keyboard's keys: its rows, what lies under a long press, and its pages of more letters and of signs."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from morphkey.base.errors import InputError
from morphkey.keyboard.keys.arranging import CONTROLS, MOST_ROWS, WIDEST_ROW, arrange, room_in
from morphkey.keyboard.keys.letters import Letters, in_order, is_mark, parts_of
from morphkey.keyboard.layouts import PUNCTUATION, Punctuation, touching
from morphkey.text.orthography import Orthography
from morphkey.text.typed_forms import typed_forms

MOST_HELD = 10
LONGEST_KEY = 4
"""In code points, which is enough for a letter such as chʼ."""
DIGITS = "1234567890"

# Each key's sign, followed by those under a long press on it.
_SIGNS = ("-_ /\\| : ; ([{< )]}> @# &$€£ +×÷ =~^", "? ! \"„ '‘’` “ ” « » ¿ ¡")
_LAST_SIGNS = ", . … —– % *"


class Key(NamedTuple):
    letter: str
    """In normal spelling."""
    held: tuple[str, ...] = ()
    """The letters under a long press."""


Rows = tuple[tuple[Key, ...], ...]


@dataclass(frozen=True)
class Arrangement:
    """The keys as a language worker left them. A letter that it does not name still finds a place by itself."""

    rows: Rows
    removed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= len(self.rows) <= MOST_ROWS or not all(self.rows):
            raise InputError(f"A keyboard has 1 to {MOST_ROWS} rows of letters.", "Put the key into another row.")
        if any(room_in(self.rows, row) < 0 for row in range(len(self.rows))):
            problem = (
                f"A row holds {WIDEST_ROW} keys, and the last one {WIDEST_ROW - CONTROLS} beside Shift and Delete."
            )
            raise InputError(problem, "Move or remove another key first.")
        if any(len(key.held) > MOST_HELD for row in self.rows for key in row):
            raise InputError(f"A long press offers at most {MOST_HELD} letters.", "Choose another key.")
        letters = letters_in(self.rows)
        for letter in letters:
            check_letter(letter)
        if twice := [letter for letter in letters if letters.count(letter) > 1]:
            raise InputError(f"The letter {twice[0]} has two keys.", "Keep one of them.")


@dataclass(frozen=True, eq=False)
class Layout:
    letters: Letters
    orthography: Orthography
    arrangement: Arrangement | None = None
    """Without one, the letters' counts decide."""

    @cached_property
    def rows(self) -> Rows:
        """A letter of the corpus with no key of its own lies under a long press on its base, if it has one."""
        if self.arrangement:
            given = [[self._normal(key) for key in row] for row in self.arrangement.rows]
        else:
            given = [list(map(Key, row)) for row in arrange(self.letters)]
        given = _without_repeats(given)
        held = {key.letter: list(key.held) for row in given for key in row}
        placed = {*letters_in(given), *self.removed}
        for letter in (each for each in self.letters.ranked if each not in placed):
            if base := next((each for each in self.bases_of(letter, held) if len(held[each]) < MOST_HELD), None):
                held[base].append(letter)
        return tuple(tuple(Key(key.letter, tuple(held[key.letter])) for key in row) for row in given)

    @property
    def removed(self) -> tuple[str, ...]:
        return tuple(map(self.orthography.normalise, self.arrangement.removed if self.arrangement else ()))

    @cached_property
    def more(self) -> list[str]:
        """The language's letters that are on no key, and the accents that it writes. They are on a second page."""
        accents = {
            part for letter in self.letters.own for part in unicodedata.normalize("NFD", letter) if is_mark(part)
        }
        return self._unplaced(in_order({*self.letters.own, *accents}))

    @cached_property
    def foreign(self) -> list[str]:
        return self._unplaced(sorted(self.letters.foreign))

    def spare(self) -> tuple[list[str], list[str]]:
        """The script's letters that the corpus lacks: the likely ones, and the rest."""
        likely, rest = (self._unplaced(group, self.more) for group in self.letters.others_of_script())
        return likely, rest

    @property
    def punctuation(self) -> Punctuation:
        return PUNCTUATION.get(self.letters.script, Punctuation())

    @property
    def own_digits(self) -> str:
        """From one to zero. Empty if the script has none."""
        name = f"{self.letters.script.replace('ARABIC', 'ARABIC-INDIC')} DIGIT ZERO"
        try:
            zero = (self.letters.usual and self.letters.usual.zero) or unicodedata.lookup(name)
        except KeyError:
            return ""
        return "".join(chr(ord(zero) + int(digit)) for digit in DIGITS)

    @property
    def signs(self) -> Rows:
        """The page of digits and punctuation. Of two kinds of digit, the less usual lies under a long press."""
        kinds = [DIGITS, self.own_digits] if self.own_digits else [DIGITS]
        if self.letters.usual and self.letters.usual.zero:
            kinds.reverse()
        digits = list(map("".join, zip(*kinds, strict=True)))
        rows = [digits, *map(str.split, _SIGNS), [*self.punctuation.others, *_LAST_SIGNS.split()]]
        return tuple(tuple(Key(signs[0], tuple(signs[1:])) for signs in row) for row in rows)

    @cached_property
    def neighbours(self) -> dict[str, str]:
        """For the decoder: the letters that a finger may have meant when it wrote each one."""
        near = touching([[key.letter for key in row] for row in self.rows])
        for key in (key for row in self.rows for key in row):
            near |= {letter: [key.letter, *(other for other in key.held if other != letter)] for letter in key.held}
        single = {
            letter: [each for each in keys if len(each) == 1] for letter, keys in near.items() if len(letter) == 1
        }
        return {letter: "".join(keys) for letter, keys in single.items() if keys}

    @property
    def has_capitals(self) -> bool:
        used = (key.letter for row in self.rows for key in row if key.letter in self.letters)
        return any(self.capital(letter) for letter in used)

    @property
    def share_at_one_touch(self) -> float:
        """Of the running letters of the language's own words."""
        own = self.letters.own
        return sum(own[key.letter] for row in self.rows for key in row) / max(1, own.total())

    @property
    def form(self) -> Literal["NFC", "NFD"]:
        return "NFD" if self.orthography.decomposed else "NFC"

    def written(self, letter: str) -> str:
        """What a letter's key writes."""
        return unicodedata.normalize(self.form, letter.replace("'", self.orthography.apostrophe))

    def capital(self, letter: str) -> str:
        """What it writes with Shift. Empty if that changes nothing."""
        first = letter[0]
        # Georgian has capitals for headings alone, so none of its letters has a title case.
        if not first.isalpha() or first.title() == first or self.orthography.upper(first) == first:
            return ""
        return self.written(self.orthography.upper(first) + letter[1:])

    def bases_of(self, letter: str, keys: Iterable[str]) -> Iterator[str]:
        """The keys among these that a writer would look under for a letter, the likeliest first."""
        keys, pairs = list(keys), self.letters.usual.held.split() if self.letters.usual else ()
        customary = [pair[0] for pair in pairs if pair[1] == letter]
        # A form that keeps more of the letter comes first, so that ế lies under ê.
        forms = sorted(typed_forms(letter) if len(letter) == 1 else {letter[0]})
        plainer = sorted((form for form in forms if len(form) == 1), key=lambda form: -len(parts_of(form)))
        first_letters = [form[0] for form in forms if form[:1].isalpha()]
        syllables = [key for key in keys if _consonant_of(key)]
        # A syllable's sign goes with the others of its consonant, and so does that consonant's own sign.
        series = [key for key in (*plainer, *syllables) if _consonant_of(key) == (_consonant_of(letter) or None)]
        finals = (key for key in syllables if letter in typed_forms(key))
        return (key for key in chain(customary, series, plainer, first_letters, finals) if key in keys)

    def _normal(self, key: Key) -> Key:
        """An arrangement may have been written by hand, or for the texts' earlier spelling."""
        letter, *held = (self.orthography.normalise(each) or each for each in (key.letter, *key.held))
        return Key(letter, tuple(held))

    def _unplaced(self, letters: Iterable[str], others: Iterable[str] = ()) -> list[str]:
        placed = {*letters_in(self.rows), *self.removed, *others}
        return [letter for letter in letters if letter not in placed]


def letters_in(rows: Iterable[Iterable[Key]]) -> list[str]:
    return [letter for row in rows for key in row for letter in (key.letter, *key.held)]


def check_letter(letter: str) -> None:
    # A narrow space and a joiner are letters of some spellings.
    is_unfit = any(unicodedata.category(each) in ("Cc", "Cs", "Cn", "Zl", "Zp") or each == " " for each in letter)
    if is_unfit or not 0 < len(letter) <= LONGEST_KEY:
        problem = f"A key writes 1 to {LONGEST_KEY} characters, and no space."
        raise InputError(problem, "Give one letter, such as ŋ or chʼ.")


def label_of(text: str) -> str:
    """What a key shows. A mark stands on a dotted circle, and what has no shape gets a sign."""
    if is_mark(text):
        return "◌" + text
    if unicodedata.category(text[0]) in ("Cf", "Zs"):
        return {"\u200c": "⟩⟨", "\u200d": "⟨⟩"}.get(text, "⬚")
    return text


def _without_repeats(rows: list[list[Key]]) -> list[list[Key]]:
    seen = set[str]()

    def is_new(letter: str) -> bool:
        was_seen = letter in seen
        seen.add(letter)
        return not was_seen

    keys = [[key for key in row if is_new(key.letter)] for row in rows]
    return [[Key(key.letter, tuple(filter(is_new, key.held))) for key in row] for row in keys if row]


def _consonant_of(letter: str) -> str:
    """The start of a syllable's Unicode name. Empty for any other letter."""
    first = parts_of(letter)[0]
    return first if len(first) > 1 else ""

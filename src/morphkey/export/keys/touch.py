"""A layout in the JSON of Keyman's touch layouts."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from morphkey.keyboard.keys.arranging import CONTROLS
from morphkey.keyboard.keys.layout import Key, Layout, label_of
from morphkey.keyboard.keys.letters import is_mark

Json = dict[str, Any]

_GAP, _PITCH = 10, 110
"""Between two keys, and from one key to the next, in Keyman's units."""
_CONTROL, _ACTIVE_CONTROL, _SPACER = 1, 2, 10
_WIDEST_CONTROL = 1.5
_MORE_ROW, _MORE_PAGE = 10, 29


class TouchLayout:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.has_capitals = layout.has_capitals
        self.resting_layer = "caps" if self.has_capitals and layout.orthography.capitals == "all" else "default"
        self.capitalises = self.has_capitals and layout.orthography.capitals == "sentences"
        likely, rest = layout.spare()
        needed = [*layout.more, *layout.foreign, *([] if layout.letters.usual else likely)]
        # The last page is filled up with letters for names and loans.
        more = list(dict.fromkeys([*needed, *likely, *rest]))[: max(1, ceil(len(needed) / _MORE_PAGE)) * _MORE_PAGE]
        self.pages = [more[start : start + _MORE_PAGE] for start in range(0, len(more), _MORE_PAGE)]
        self._side = "RTL" if layout.letters.is_right_to_left else ""

    def as_json(self) -> Json:
        """Tablets take a phone's layout where there is none of their own."""
        names = ("default", "shift", "caps") if self.has_capitals else ("default",)
        layers = [*map(self._letters, names), self._signs(), *map(self._more, range(len(self.pages)))]
        return {"phone": {"displayUnderlying": False, "defaultHint": "longpress", "layer": layers}}

    def texts(self) -> list[str]:
        """What the keys write."""
        keys = (key for layer in self.as_json()["phone"]["layer"] for row in layer["row"] for key in row["key"])
        names = (each["id"] for key in keys for each in (key, *key.get("sk", ())))
        return list(dict.fromkeys(_text_of(name) for name in names if name.startswith("U_")))

    def _letters(self, name: str) -> Json:
        layout = self._layout
        after = "default" if name == "shift" else ""

        def key_for(letter: str) -> Json:
            return _key((name != "default" and layout.capital(letter)) or layout.written(letter), after)

        rows = [[_holding(key_for(key.letter), list(map(key_for, key.held))) for key in row] for row in layout.rows]
        # Keyman itself makes two quick taps on Shift lock it.
        shift = {
            "default": _control("K_SHIFT", "*Shift*", "shift"),
            "shift": _control("K_SHIFT", "*Shifted*", "default", _ACTIVE_CONTROL),
            "caps": _control("K_SHIFT", "*ShiftedLock*", "default", _ACTIVE_CONTROL),
        }
        return self._layer(name, rows, shift[name] if self.has_capitals else None)

    def _signs(self) -> Json:
        def key_for(key: Key) -> Json:
            return _holding(_key(key.letter), list(map(_key, key.held)))

        return self._layer("numeric", [list(map(key_for, row)) for row in self._layout.signs])

    def _more(self, page: int) -> Json:
        """A capital lies under a long press here, and each key goes back to the letters."""
        layout, after = self._layout, self.resting_layer
        keys = [
            _holding(
                _key(layout.written(letter), after), [_key(each, after) for each in [layout.capital(letter)] if each]
            )
            for letter in self.pages[page]
        ]
        return self._layer(
            _more_name(page), [keys[start : start + _MORE_ROW] for start in range(0, _MORE_PAGE, _MORE_ROW)]
        )

    def _layer(self, name: str, rows: list[list[Json]], shift: Json | None = None) -> Json:
        *upper, last = rows
        columns = max(_MORE_ROW, *map(len, rows), len(last) + (CONTROLS if shift else 1))
        spare = (columns - len(last)) / 2
        control = min(spare, _WIDEST_CONTROL) if shift else min(2 * spare, _WIDEST_CONTROL)
        before = spare - control if shift else min(spare, 2 * spare - control)
        backspace = _control("K_BKSP", f"*{self._side}BkSp*")
        after = columns - len(last) - before - control * (2 if shift else 1)
        laid_out = [
            *(_centred(row, columns) for row in upper),
            [*([_sized(shift, control)] if shift else []), *_indented(last, before), _sized(backspace, control, after)],
            self._bottom_row(name, columns),
        ]
        return {"id": name, "row": [{"id": number, "key": keys} for number, keys in enumerate(laid_out, 1)]}

    def _bottom_row(self, name: str, columns: int) -> list[Json]:
        layout, (comma, stop, _) = self._layout, self._layout.punctuation
        letters = _sample(sorted(key.letter for row in layout.rows for key in row), 3)
        is_letters = name in ("default", "shift", "caps")
        switches = [
            _control("K_NUMERALS", "*123*", "numeric")
            if is_letters
            else _control("K_LOWER", letters, self.resting_layer)
        ]
        # One key leads through the pages of more letters.
        names = list(map(_more_name, range(len(self.pages))))
        page = (names.index(name) + 1) % len(names) if name in names else 0
        if names and names[page] != name:
            switches.append(_control("K_SYMBOLS", _sample(self.pages[page], 1) + "…", names[page]))
        signs = [sign for sign in (layout.orthography.separator, stop) if sign != " "]
        unit = columns / _MORE_ROW
        left = [*(_sized(each, 1.25 * unit) for each in switches), _sized(_control("K_LOPT", "*Menu*"), unit)]
        left.append(_sized(_key(comma), 0.9 * unit))
        right = [_sized(_key(sign), 0.9 * unit) for sign in signs]
        right.append(_sized(_control("K_ENTER", f"*{self._side}Enter*"), 1.25 * unit))
        taken = sum(key["width"] + _GAP for key in (*left, *right)) / _PITCH
        return [*left, _sized({"id": "K_SPACE", "text": ""}, columns - taken), *right]


def key_name(text: str) -> str:
    """Keyman writes these code points for a key with such a name, and needs no rule for it."""
    return "U_" + "_".join(f"{ord(each):04X}" for each in text)


def _text_of(name: str) -> str:
    return "".join(chr(int(code, 16)) for code in name.split("_")[1:])


def _key(text: str, after: str = "") -> Json:
    key = {"id": key_name(text), "text": label_of(text)}
    if is_mark(text):
        # One rule then serves the mark's key with and without Shift.
        key["layer"] = "default"
    return key | ({"nextlayer": after} if after else {})


def _holding(key: Json, held: list[Json]) -> Json:
    return key | {"sk": held} if held else key


def _control(name: str, label: str, after: str = "", style: int = _CONTROL) -> Json:
    return {"id": name, "text": label, "sp": style} | ({"nextlayer": after} if after else {})


def _sized(key: Json, width: float = 1, indent: float = 0) -> Json:
    return key | {"width": round(width * _PITCH) - _GAP, "pad": round(indent * _PITCH) + _GAP}


def _indented(keys: Sequence[Json], indent: float) -> Iterator[Json]:
    return (_sized(key, indent=0 if place else indent) for place, key in enumerate(keys))


def _centred(keys: Sequence[Json], columns: int) -> list[Json]:
    """Keyman stretches the last key of a row to the edge, so a short row ends in a blank."""
    margin = (columns - len(keys)) / 2
    blank = [_sized({"id": "T_BLANK", "text": "", "sp": _SPACER}, margin)] if margin else []
    return [*_indented(keys, margin), *blank]


def _more_name(page: int) -> str:
    return f"more-{page + 1}"


def _sample(letters: Sequence[str], count: int) -> str:
    return "".join([letter for letter in letters if letter.isalpha()][:count])

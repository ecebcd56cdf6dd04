"""The JavaScript runtime, a keyboard's data for it, and the two as a module for other programs."""

import json
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from typing import Any

import morphkey.keyboard
from morphkey.export import characters, digits
from morphkey.files import StrPath, write_whole
from morphkey.keyboard import alphabet, automaton, lexicon, tuning
from morphkey.model import Model, as_model
from morphkey.protocol import USAGE
from morphkey.text import orthography

_PARTS = ("trie", "text", "prediction", "search", "slips", "completion", "session", "keyboard")
_FINGERPRINT_START, _FINGERPRINT_PRIME = 0x811C9DC5, 0x01000193


def export_js(model: Model | StrPath, path: StrPath) -> None:
    """Write an ES module whose default export is the keyboard. Node runs it with `--jsonl` as a suggestion server."""
    module = (
        f"{runtime_source()}const keyboard = new morphkey.Keyboard({keyboard_literal(model)});\n"
        f"const USAGE = {literal(USAGE)};\n{_read_part('module')}"
    )
    write_whole(path, module.encode())


def runtime_source() -> str:
    """An ASCII script that defines one name, `morphkey`. `new morphkey.Keyboard(data)` makes a keyboard."""
    return f"var morphkey = {closed_runtime('return { Keyboard };')};\n"


def closed_runtime(ending: str, *more_parts: str) -> str:
    """The runtime's files and a last statement, as one expression that leaks no name."""
    constants = "".join(f"const {name} = {literal(value)};\n" for name, value in _constants().items())
    parts = "\n".join(map(_read_part, (*_PARTS, *more_parts)))
    return f'(function () {{\n"use strict";\n{constants}\n{parts}\n{ending}\n}})()'


def keyboard_literal(model: Model | StrPath) -> str:
    """The data for `new morphkey.Keyboard(data)`. It holds neither the segmenter nor what a session learned."""
    model = as_model(model)
    record = model.built("keyboard")
    letters = alphabet.Alphabet(record["letters"])
    return literal(
        {
            "orthography": characters.orthography_data(model.orthography),
            "symbols": letters.symbols,
            "bare": letters.bare.tolist(),
            "patterns": record["lexicon"]["patterns"],
            "never": sorted(_fingerprint(letters.encode(word)) for word in record["never"]),
            "trust": [dict(zip(tuning.TRUST_TERMS, row, strict=True)) for row in record["trust"]],
            "attestedOnly": record["attested_only"],
            "ngrams": digits.write_numbers(automaton.packed_ngrams(record["ngrams"])),
            "words": digits.write_numbers(lexicon.packed_words(record["lexicon"])),
        }
    )


def literal(value: Any) -> str:
    """A value as JSON in ASCII without "<", so that it stays data in any script, even one inside a page."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _read_part(name: str) -> str:
    return (files(__package__) / "runtime" / f"{name}.js").read_text(encoding="ascii")


def _fingerprint(symbols: list[int]) -> int:
    """FNV-1a. Forbidden words may be secret or hurtful, so an export recognises them without listing them."""
    value = _FINGERPRINT_START
    for symbol in symbols:
        value = (value ^ symbol) * _FINGERPRINT_PRIME % 2**32
    return value


def _constants() -> dict[str, Any]:
    """Every number that the Python keyboard names goes by the same name in the runtime."""
    modules = [import_module(each.name) for each in iter_modules(morphkey.keyboard.__path__, "morphkey.keyboard.")]
    numbers = {
        name: value
        for module in (*modules, digits)
        for name, value in vars(module).items()
        if name.isupper() and isinstance(value, int | float)
    }
    lower_case, upper_case = characters.case_pairs()
    look_alikes = orthography.APOSTROPHES + orthography.HYPHENS + orthography.INVISIBLES
    return numbers | {
        "TUNING": tuning.SETTINGS,
        "ODDS": automaton.ODDS.tolist(),
        "DIGIT_VALUES": [digits.DIGITS.find(code) for code in range(digits.WIDER)],
        "FINGERPRINT_START": _FINGERPRINT_START,
        "FINGERPRINT_PRIME": _FINGERPRINT_PRIME,
        "GAP_TOKEN": orthography.GAP,
        "STOP_TOKEN": orthography.STOP,
        "PAUSE_TOKEN": orthography.PAUSE,
        "APOSTROPHES": list(orthography.APOSTROPHES),
        "LOOK_ALIKES": [(char, orthography.fold_look_alikes(char)) for char in look_alikes],
        "LOWER_CASE": lower_case,
        "UPPER_CASE": upper_case,
        "CLASSES": characters.classes(),
        "ADDRESS_PATTERN": characters.ADDRESS_PATTERN,
    }

"""The JavaScript runtime, a keyboard's data for it, and the two as a module for other programs."""

import json
from importlib.resources import files
from typing import Any

from morphkey.base.files import StrPath
from morphkey.base.outputs import Output
from morphkey.export import characters, digits
from morphkey.export.kinds import JAVASCRIPT
from morphkey.keyboard import alphabet, layouts, lexicon, never, suggestion, trie, tuning
from morphkey.keyboard.decode import channel, choice, completion, ranker, readings, search, spacing
from morphkey.keyboard.lm import automaton, language_model, mixture, network
from morphkey.keyboard.session import caret, casing, learned_file, memory, word
from morphkey.keyboard.session.protocol import USAGE
from morphkey.model import Model, as_model
from morphkey.project.built import as_exportable
from morphkey.text import orthography

_PARTS = "trie text never network language_model readings search choice completion spacing word session keyboard"
# The runtime knows these by the same names. One that moves or is renamed makes every export fail.
_SHARED_NUMBERS = {
    alphabet: "GAP SPACE FIRST_LETTER MOST_SYMBOLS",
    trie: "ROOT OUTSIDE",
    lexicon: "LONGEST_WORD",
    never: "JOINERS DISTINCTIVE",
    suggestion: "SLOTS MOST_SLOTS",
    automaton: "ORDER BOUNDARY_STEPS USUAL_SYMBOLS",
    mixture: "FADING REMEMBERED LEAST_CREDIT CREDIT_UNIT FEATURE_NATS CREDITS PART",
    network: "LETTER_INPUTS LENGTHS POWER IN_LEXICON",
    language_model: "CACHE_ORDER LEARNED RECENT LAST FIRST LENGTH WORD PARTS",
    channel: "LONGEST_EDIT REPLACES",
    readings: "WIDTH",
    search: "MOST_PATHS LONGEST_COMPLETION",
    ranker: "LOG_ODDS WORTH",
    choice: "SHORTLIST",
    completion: "TREE_ROOM LEAST_ENDING ENDED",
    spacing: "JOINED",
    word: "NAME_STEM",
    caret: "CONTEXT",
    casing: "PATTERN_BITS PLAIN_STEPS HASTE",
    learned_file: "FORMAT_VERSION",
    memory: "MOST_LEARNED ADAPTED_SYMBOLS ADAPTED_TOKENS",
    digits: "WIDER BASE",
}


def export_js(model: Model | StrPath, path: StrPath, *, overwrite: bool = False) -> None:
    """Write an ES module whose default export is the keyboard. Node can also run it as a suggestion server."""
    output = Output(path, JAVASCRIPT, model, overwrite)
    module = (
        f"{runtime_source()}const keyboard = new morphkey.Keyboard({keyboard_literal(as_exportable(model))});\n"
        f"const USAGE = {literal(USAGE)};\n{read_part('module')}"
    )
    output.write(module.encode())


def runtime_source() -> str:
    """An ASCII script that defines one name, `morphkey`. `new morphkey.Keyboard(data)` makes a keyboard."""
    return f"var morphkey = {closed_runtime('return { Keyboard };')};\n"


def closed_runtime(ending: str, *more_parts: str) -> str:
    """The runtime's files and a last statement, as one expression that leaks no name."""
    constants = "".join(f"const {name} = {literal(value)};\n" for name, value in _constants().items())
    parts = "\n".join(map(read_part, (*_PARTS.split(), *more_parts)))
    return f'(function () {{\n"use strict";\n{constants}\n{parts}\n{ending}\n}})()'


def keyboard_literal(model: Model | StrPath) -> str:
    """The data for `new morphkey.Keyboard(data)`. It holds neither the segmenter nor what a session learned."""
    model = as_model(model)
    tables, keyboard, never = model.tables, model.keyboard, model.tables.never.to_record()
    return literal(
        {
            "orthography": characters.orthography_data(model.orthography),
            "symbols": keyboard.alphabet.symbols,
            "standIns": keyboard.stand_ins,
            "neighbours": list(keyboard.channel.keys.items()),
            "patterns": keyboard.patterns,
            "never": {"fingerprints": never["fingerprints"].tolist(), "lengths": never["lengths"]},
            "cacheWeights": [dict(zip(tuning.CACHE_FEATURES, row, strict=True)) for row in tables.cache_weights],
            "leastNewWord": keyboard.least_new_word,
            "strayCost": keyboard.stray_cost,
            "offer": tables.offer,
            "knownLetters": "".join(sorted(keyboard.known_letters)),
            "attestedOnly": tables.attested_only,
            "network": {
                "units": len(tables.network.outputs),
                "scale": tables.network.scale,
                "inputs": digits.write_numbers(digits.fold_signs(tables.network.inputs)),
                "outputs": digits.write_numbers(digits.fold_signs(tables.network.outputs)),
            },
            "varieties": [
                {
                    "weights": variety.weights,
                    "isSecondLanguage": variety.is_second_language,
                    "ngrams": digits.write_numbers(automaton.packed_ngrams(packed)),
                }
                for variety, packed in zip(tables.varieties, tables.automata, strict=True)
            ],
            "words": digits.write_numbers(lexicon.packed_words(tables.lexicon)),
            "accepted": digits.write_numbers(lexicon.packed_words(tables.accepted)),
        }
    )


def literal(value: Any) -> str:
    """A value as JSON in ASCII without "<", so that it stays data in any script, even one inside a page."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def read_part(name: str) -> str:
    return (files(__package__) / "runtime" / f"{name}.js").read_text(encoding="ascii")


def _constants() -> dict[str, Any]:
    numbers = {name: getattr(module, name) for module, names in _SHARED_NUMBERS.items() for name in names.split()}
    lower_case, upper_case = characters.case_pairs()
    look_alikes = orthography.APOSTROPHES + orthography.HYPHENS + orthography.INVISIBLES
    return numbers | {
        "TUNING": tuning.SETTINGS,
        "ADAPTATION": tuning.ADAPTATION,
        "CHANNEL": tuning.CHANNEL,
        "RANKERS": {
            offer: {name: rows.tolist() for name, rows in each._asdict().items()}
            for offer, each in ranker.RANKERS.items()
        },
        "SLOT_COSTS": tuning.SLOT_COSTS,
        "UNDER_DIGITS": list(layouts.UNDER_DIGITS.items()),
        "NEIGHBOUR_KEYS": list(layouts.NEIGHBOURS.items()),
        "ODDS": automaton.ODDS.tolist(),
        "DIGIT_VALUES": [digits.DIGITS.find(code) for code in range(digits.WIDER)],
        "GAP_TOKEN": orthography.GAP,
        "STOP_TOKEN": orthography.STOP,
        "PAUSE_TOKEN": orthography.PAUSE,
        "APOSTROPHES": list(orthography.APOSTROPHES),
        "LOOK_ALIKES": [(char, orthography.fold_look_alikes(char)) for char in look_alikes],
        "LOWER_CASE": lower_case,
        "UPPER_CASE": upper_case,
        "CLASSES": characters.classes(),
    }

"""Small keyboards in awkward spellings, and Node to run their exports."""

import json
import subprocess
import unicodedata
from dataclasses import replace
from functools import cache

import numpy as np
from needs import program

import morphkey
from morphkey import ReadOptions, Text
from morphkey.export.javascript import keyboard_literal, literal, runtime_source
from morphkey.keyboard.lexicon import pack_lexicon
from morphkey.keyboard.lm.network import LETTER_INPUTS, OTHER_ROWS
from morphkey.keyboard.tables import Network

_DESERET = {code: 0x10428 + code - ord("a") for code in range(ord("a"), ord("z") + 1)}
_GREEK = str.maketrans("aeiouöktpmnslrwhqgc", "αειουόκτπμνσλρωχθγξ")


def _with_names(line):
    words = [word.capitalize() if word.startswith("ka") else word for word in line.split()]
    words = [word[0] + word[1:].capitalize() if word.startswith("tu") else word for word in words]
    return " ".join(words).replace(" ", ", ", len(line) % 5 == 0)


def _in_either_convention(line):
    """Also with words that are both names and common nouns."""
    line = line.replace("e", "ê" if len(line) % 2 else "ē").replace("ö", "o")
    return line.title().replace("'", "") if len(line) % 3 == 0 else line


def _in_a_variety(line):
    """In two spellings of one dialect, in another dialect, or in a second language."""
    return (_respelled, _in_dialect, str, _in_second_language, str)[len(line) % 5](line)


def _respelled(line):
    return line.replace("'", "ˈ").replace("q", "x_").replace("Q", "X_")


def _in_dialect(line):
    return line.translate(str.maketrans("aeiou", "eioua"))


def _in_second_language(line):
    return line.lower().replace("'", "").translate(str.maketrans("kqwtmö", "bdfjvy"))[:-1][::-1]


SPELLINGS = {
    "mixed": _in_a_variety,
    "plain": str.lower,
    "names": lambda line: _with_names(line).replace("'", "’"),
    "tones": lambda line: unicodedata.normalize("NFD", line.replace("ö", "ɔ̃").replace("ul", "ǘl")),
    "symbols": lambda line: line.lower().replace("u", "+").replace("h", "'").replace("aw", "a-"),
    "turkish": lambda line: line.replace("I", "İ").replace("u", "ı").replace("U", "I").replace("w", "ß"),
    "greek": lambda line: line.lower().translate(_GREEK).upper().lower().capitalize(),
    "astral": lambda line: line.lower().translate(_DESERET).capitalize(),
    "capitals": str.upper,
    "separated": lambda line: _in_either_convention(line).replace(" ", "\u1361").replace("aw", "a--"),
    "hebrew": lambda line: line.lower().translate({code: 0x5D0 + code - ord("a") for code in _DESERET}),
}
_SETTINGS = {
    "turkish": {"attested_only": True},
    "symbols": {"reading": ReadOptions(letters="+'", replacements=Text("kh\tq\n7\t'\nng\tŋ\n", "replace.tsv"))},
}


def sentences(spelling):
    """The first 150 are the corpus, and the rest are new to its keyboard."""
    return [SPELLINGS[spelling](line) for line in _lines()]


def never_words(spelling):
    return [line.replace("\u1361", " ").split()[-2].strip(",") for line in sentences(spelling)[:4]]


@cache
def _lines():
    return morphkey.demo_files(190).text.content.splitlines()


@cache
def model(spelling):
    if spelling == "mixed":
        return _mixed_model()
    text, never = "\n".join(sentences(spelling)[:150]), "\n".join(never_words(spelling))
    settings = _SETTINGS.get(spelling, {}) | ({"keep": Text(text, "keep.txt")} if spelling == "names" else {})
    return morphkey.build(Text(text, "text.txt"), never=Text(never, "never.txt"), segmenter="bpe", **settings)


def node(*arguments, stdin=b""):
    done = subprocess.run(
        [program("node"), *map(str, arguments)], input=stdin, capture_output=True, timeout=120, check=False
    )
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return [json.loads(line) for line in done.stdout.splitlines()]


def evaluate(keyboard_model, function, given=None):
    """What a JavaScript function returns for the model's keyboard and a value."""
    keyboard = f"new morphkey.Keyboard({keyboard_literal(keyboard_model)})"
    script = f"{runtime_source()}console.log(JSON.stringify(({function})({keyboard}, {literal(given)})));"
    return node("-", stdin=script.encode())[0]


def _mixed_model():
    """It has every table that a keyboard can have: several varieties, a network, and a spelling checker's words."""
    lines = morphkey.demo_files(700).text.content.splitlines()[190:]
    ways = {str: lines[:150], _respelled: lines[100:250], _in_dialect: lines[300:400], _in_second_language: lines[400:]}
    *texts, second = (Text("\n".join(map(way, own))) for way, own in ways.items())
    built = morphkey.build(texts, second_language=second, never=Text("\n".join(never_words("mixed"))), segmenter="bpe")
    random, classes = np.random.default_rng(0), 20
    shapes = [(LETTER_INPUTS * classes + OTHER_ROWS, 8), (8, classes + 2)]
    network = Network(*(random.integers(-127, 128, shape, dtype=np.int8) for shape in shapes), 2e-6)
    new = {word for line in _lines() for word in built.orthography.words_in(line)} - built.word_counts.keys()
    accepted = pack_lexicon(dict.fromkeys(new, 0), built.keyboard.alphabet)
    return built.with_keyboard(replace(built.tables, network=network, accepted=accepted), built.vocabulary)

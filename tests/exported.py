"""Small keyboards in awkward spellings, and Node to run their exports."""

import json
import subprocess
import unicodedata
from functools import cache

from needs import program

import morphkey
from morphkey import ReadOptions, Text
from morphkey.export.javascript import keyboard_literal, literal, runtime_source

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


SPELLINGS = {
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

"""A package that the Keyman apps install as a dictionary."""

import io
import json
import re
import unicodedata
import zipfile
from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, write_whole
from morphkey.export.characters import EVERY_CHARACTER
from morphkey.export.javascript import closed_runtime, keyboard_literal, literal
from morphkey.export.language import language_tag
from morphkey.keyboard.session.caret import WANTS_A_SPACE
from morphkey.model import Model, as_model

LONGEST_NAME = 200
_LONGEST_ID_PART = 40
_ID = re.compile(r"[a-z_][a-z0-9_]{0,59}\.[a-z_][a-z0-9_-]{0,79}\.[a-z_][a-z0-9_]{0,59}")
_VERSION = re.compile(r"(0|[1-9][0-9]{0,8})(\.(0|[1-9][0-9]{0,8})){0,2}")

_README = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{name}</title>
<h1 dir="auto">{name}</h1>
<p dir="auto">{author}</p>
<p dir="auto">{notice}</p>
<p>Suggestions for any Keyman keyboard that is installed for the language <code>{tag}</code>.</p>
<p>A suggestion that ends in … is part of a word: tap it and go on. Any other is a whole word, and brings its space.</p>
<p>Nothing changes unless you tap it. This dictionary neither stores nor sends what you type.</p>
</html>
"""


def export_keyman(
    model: Model | StrPath,
    path: StrPath,
    *,
    language: str,
    name: str,
    author: str,
    version: str = "1.0",
    copyright_notice: str | None = None,
    model_id: str | None = None,
) -> str:
    """Write a `.kmp` file and return the model's id. Unless it is given, that is made of author, language and name."""
    if Path(path).suffix.lower() != ".kmp":
        raise InputError("Keyman opens only files that end in .kmp.", "Give a name such as quc.model.kmp.", path)
    tag = language_tag(language)
    name, author = _checked(name, "name", "Kʼicheʼ"), _checked(author, "author", "Language committee")
    notice = f"© {author}" if copyright_notice is None else _checked(copyright_notice, "copyright", "© The authors")
    if model_id is None:
        model_id = f"{_id_part(author) or 'morphkey'}.{tag.lower()}.{_id_part(name) or 'words'}"
    if not _ID.fullmatch(model_id):
        remedy = "Give author.language.name in small letters, digits and _, for example committee.quc.stories."
        raise InputError(f"{model_id[:80]!r} is not a Keyman id.", remedy)
    if not _VERSION.fullmatch(version):
        raise InputError(f"{version[:40]!r} is not a version.", "Give up to three numbers, for example 1.2.")
    contents = {
        f"{model_id}.model.js": keyman_script(model),
        "readme.htm": _README.format(name=escape(name), author=escape(author), notice=escape(notice), tag=tag),
    }
    info = {"name": name, "version": version, "author": author, "copyright": notice}
    manifest = _manifest(model_id, tag, info, [*contents, "kmp.json"])
    write_whole(path, _zipped({"kmp.json": json.dumps(manifest, indent=2), **contents}))
    return model_id


def keyman_script(model: Model | StrPath) -> str:
    """The script that Keyman's prediction worker loads."""
    model = as_model(model)
    directions = Counter(map(unicodedata.bidirectional, model.tables.letters[:20]))
    initial, _, _ = model.orthography.letter_classes
    settings = {
        "isRTL": directions["R"] + directions["AL"] > directions["L"],
        "closingMarks": "".join(mark for mark in WANTS_A_SPACE.findall(EVERY_CHARACTER) if mark not in initial),
    }
    made = f"new KeymanModel(new Keyboard({keyboard_literal(model)}), {literal(settings)})"
    return f"{closed_runtime(f'LMLayerWorker.loadModel({made});', 'keyman')};\n"


def _checked(text: str, what: str, example: str) -> str:
    text = text.strip()
    if not 0 < len(text) <= LONGEST_NAME or any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        problem = f"The {what} must be one line of 1 to {LONGEST_NAME} characters."
        raise InputError(problem, f'For example: --{what} "{example}"')
    return text


def _id_part(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    part = "_".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_ID_PART]
    return "_" * part[:1].isdigit() + part


def _manifest(model_id: str, tag: str, info: dict[str, str], files: list[str]) -> dict[str, Any]:
    return {
        # Dictionaries came with Keyman 12, and the format has not changed since.
        "system": {"keymanDeveloperVersion": "18.0.0.0", "fileVersion": "12.0"},
        "options": {"readmeFile": "readme.htm"},
        "info": {key: {"description": value} for key, value in info.items()},
        "files": [{"name": file, "description": file} for file in files],
        "lexicalModels": [{"name": info["name"], "id": model_id, "languages": [{"name": info["name"], "id": tag}]}],
    }


def _zipped(contents: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in contents.items():
            # An entry made so has a fixed date, so the same model gives the same package.
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

"""The words on a page, in files that a community can translate. labels/en.ini explains their form."""

import configparser
import re
from collections import Counter
from difflib import get_close_matches
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypedDict

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn
from morphkey.base.outputs import Output
from morphkey.corpus.document import read_text
from morphkey.export.kinds import LABELS
from morphkey.export.language import language_tag
from morphkey.text.direction import is_right_to_left

PAGE_LABELS = files("morphkey.export.web") / "labels"

_BLANK = re.compile(r"\{\w*\}")
_PLURAL_FORM = re.compile(r"\.(zero|one|two|few|many)$")


class Labels(TypedDict):
    language: str
    direction: str
    credit: str
    """Who translated them, in their own language."""
    texts: dict[str, str]


def read_labels(choice: StrPath | None, folder: Traversable = PAGE_LABELS, section: str = "page") -> list[Labels]:
    """The labels of a shipped language or of a file. With no choice, every shipped language's, English first."""
    shipped = _shipped(folder)
    english = dict(_parse(shipped["en"], "en")[section])
    if choice is None:
        return [_translation(text, tag, section, english) for tag, text in shipped.items()]
    return [_translation(_text_of(choice, shipped), str(choice), section, english)]


def export_labels(path: StrPath, *, labels: str = "en", overwrite: bool = False) -> None:
    """Write the page's labels in a shipped language, as a file to translate and then give to `export_web`."""
    shipped = _shipped(PAGE_LABELS)
    if labels not in shipped:
        raise InputError(f"There are no labels in {labels!r}.", f"Choose one of {', '.join(shipped)}.")
    Output(path, LABELS, (), overwrite).write(shipped[labels].encode())


def _shipped(folder: Traversable) -> dict[str, str]:
    texts = {each.name.removesuffix(".ini"): each.read_text(encoding="utf-8") for each in folder.iterdir()}
    return {"en": texts["en"]} | dict(sorted(texts.items()))


def _text_of(choice: StrPath, shipped: dict[str, str]) -> str:
    if isinstance(choice, str) and re.fullmatch(r"[a-z]{2,3}(-\w+)*", choice):
        if choice not in shipped:
            remedy = f"Choose one of {', '.join(shipped)}, or give a translated file."
            raise InputError(f"There are no labels in {choice!r}.", remedy)
        return shipped[choice]
    return read_text(choice)


def _parse(text: str, source: str) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(interpolation=None, delimiters=["="], comment_prefixes=["#"])
    try:
        # An indented line would silently join the label above it.
        parser.read_file(line.strip() for line in text.split("\n"))
    except (configparser.DuplicateOptionError, configparser.DuplicateSectionError) as error:
        raise InputError("This name is given twice.", "Keep one of the two lines.", source, error.lineno) from None
    except configparser.ParsingError as error:
        line = error.lineno if isinstance(error, configparser.MissingSectionHeaderError) else error.errors[0][0]
        remedy = "Write each label on one line as name = text, under a heading such as [page]."
        raise InputError("This line is not a label.", remedy, source, line) from None
    return parser


def _translation(text: str, source: str, section: str, english: dict[str, str]) -> Labels:
    parser = _parse(text, source)
    if not parser.has_section(section) and not parser.has_section("about"):
        raise InputError(f"This file has no [{section}] heading.", "Translate a copy of the exported labels.", source)
    own = {name: label for name, label in parser[section].items() if label} if parser.has_section(section) else {}
    for name, label in own.items():
        _check_label(name, label, source, english)
    # An English plural form would take the place of a translated label.
    texts = {name: label for name, label in english.items() if _is_untranslated(name, own, english)}
    texts |= {name: label for name, label in own.items() if name in texts or label != english.get(name)}
    letters = Counter(_BLANK.sub("", "".join(own.values())))
    return {
        "language": _language(parser.get("about", "language", fallback="") or "en", source),
        "direction": "rtl" if is_right_to_left(letters) else "ltr",
        "credit": parser.get("about", "credit", fallback=""),
        "texts": texts,
    }


def _is_untranslated(name: str, own: dict[str, str], english: dict[str, str]) -> bool:
    base = _PLURAL_FORM.sub("", name)
    return own.get(base, english[base]) == english[base]


def _check_label(name: str, label: str, source: str, english: dict[str, str]) -> None:
    base = _PLURAL_FORM.sub("", name)
    if base not in english:
        remedy = "".join(f"Is it {near}? " for near in get_close_matches(base, english, 1))
        problem = f"No label is called {name}, so its line is not used."
        warn(Finding("unknown label", problem, f"{remedy}Translate only what follows the =.", source))
    elif strange := set(_BLANK.findall(label)) - set(_BLANK.findall(english[base])):
        problem = f"The label {name} has the blank {min(strange)}, which nothing fills."
        raise InputError(problem, f"Keep the blanks of the English: {english[base]}", source)


def _language(tag: str, source: str) -> str:
    try:
        return language_tag(tag)
    except InputError as error:
        raise InputError(error.problem, error.remedy, source) from None

"""What a Keyman dictionary or keyboard says about itself, checked against Keyman's rules."""

import os
import re
import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

import regex
import webencodings

from morphkey.base.errors import InputError

LONGEST_NAME = 200
LONGEST_TEXT = 100_000
MIT = "MIT"
LICENCE_COVERS = (
    "The licence covers all that can be read out of the dictionary: the words of the texts that it was made from, how "
    "common they are, and the phrases that it stores. It does not cover the texts themselves. Under the MIT licence "
    "anyone may copy, change and sell the dictionary, or train other software on it, without asking, and that cannot "
    "be taken back."
)

_LONGEST_ID_PART = 40
_ID = re.compile(r"[a-z_][a-z0-9_]{0,59}\.[a-z_][a-z0-9_-]{0,79}\.[a-z_][a-z0-9_]{0,59}")
_KEYBOARD_ID = re.compile(r"[a-z_][a-z0-9_]{0,199}")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_OF_ANOTHER_SCRIPT = regex.compile(r"[^\p{Script=Latin}\p{Script=Common}\p{Script=Inherited}]")
_VERSION = re.compile(r"(0|[1-9][0-9]{0,8})(\.(0|[1-9][0-9]{0,8})){0,2}")
# XML, which a source project is written in, has no way to hold these.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


PackageKind = Literal["dictionary", "keyboard"]


@dataclass(frozen=True)
class Listing:
    kind: PackageKind
    package_id: str
    tags: list[str]
    name: str
    author: str
    version: str
    notice: str
    description: str
    licence: str | None
    """`MIT`, or the terms in full."""


def checked_listing(
    *,
    kind: PackageKind,
    tags: list[str],
    name: str,
    author: str,
    version: str,
    notice: str | None,
    package_id: str | None,
    description: str | None,
    licence: str | Path | None,
) -> Listing:
    if not tags:
        raise InputError(f"A Keyman {kind} must name its language.", "Give its tag, for example quc.")
    name, author = _line(name, "name", "Kʼicheʼ"), _line(author, "author", "Language committee")
    notice = f"© {author}" if notice is None else _line(notice, "copyright", "© The authors")
    if package_id is None:
        package_id = dictionary_id(author, tags[0], name)
        package_id = keyboard_id_for(package_id) if kind == "keyboard" else package_id
    if kind == "keyboard" and not _KEYBOARD_ID.fullmatch(package_id):
        remedy = "Give small letters, digits and _, with no digit first, for example committee_quc."
        raise InputError(f"{package_id[:80]!r} is not a Keyman id.", remedy)
    if kind == "dictionary" and not _ID.fullmatch(package_id):
        remedy = "Give author.language.name in small letters, digits and _, for example committee.quc.stories."
        raise InputError(f"{package_id[:80]!r} is not a Keyman id.", remedy)
    version_numbers(version)
    if description is None:
        purpose = "Keys for writing" if kind == "keyboard" else "Suggests words and parts of words in"
        description = f"{purpose} {name}."
    description = _text(description, "description", "Made from the stories of our elders")
    terms = None if licence is None else _terms(licence)
    return Listing(kind, package_id, tags, name, author, version, notice, description, terms)


def dictionary_id(author: str, tag: str, name: str) -> str:
    return f"{_id_part(author.strip(), 'morphkey')}.{tag.lower()}.{_id_part(name.strip(), 'words')}"


def keyboard_id_for(dictionary: str) -> str:
    return re.sub("[.-]", "_", dictionary)


def version_numbers(version: str) -> tuple[int, ...]:
    """Three numbers, which compare as Keyman compares versions."""
    if not _VERSION.fullmatch(version):
        raise InputError(f"{version[:40]!r} is not a version.", "Give up to three numbers, for example 1.2.")
    return (*map(int, version.split(".")), 0, 0)[:3]


def _line(text: str, what: str, example: str) -> str:
    text = text.strip()
    if not 0 < len(text) <= LONGEST_NAME or _UNWRITABLE.search(text) or re.search("[\t\n]", text):
        raise InputError(f"The {what} must be one line of 1 to {LONGEST_NAME} characters.", f"For example: {example}")
    return text


def _text(text: str, what: str, example: str) -> str:
    text = "\n".join(text.strip().splitlines())
    if not 0 < len(text) <= LONGEST_TEXT or _UNWRITABLE.search(text):
        problem = f"The {what} must be plain text of 1 to {LONGEST_TEXT:,} characters."
        raise InputError(problem, f"For example: {example}")
    return text


def _terms(licence: str | Path) -> str:
    if isinstance(licence, os.PathLike):
        remedy = "Give a plain text file in UTF-8, for example terms.txt."
        try:
            with Path(licence).open("rb") as file:
                licence, _ = webencodings.decode(file.read(4 * LONGEST_TEXT + 4), "utf-8", "strict")
        except OSError as error:
            raise InputError(f"The licence cannot be read: {error.strerror}.", remedy, error.filename) from error
        except UnicodeDecodeError as error:
            raise InputError("The licence is not text in UTF-8.", remedy, licence) from error
    terms = _text(str(licence), "licence", MIT)
    return MIT if re.fullmatch("(the )?mit( licen[cs]e)?", terms.lower()) else terms


def _id_part(text: str, placeholder: str) -> str:
    """The text in ASCII, with a hash if that loses words: a package replaces any other that has its id."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    spelled = "_".join(re.findall("[a-z0-9]+", plain))
    part = "_" * spelled[:1].isdigit() + spelled[:_LONGEST_ID_PART]
    normal = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    # A Latin spelling may borrow a letter such as θ, so a word counts by most of its letters.
    is_latin = all(2 * len(_OF_ANOTHER_SCRIPT.findall(word)) < len(word) for word in _WORD.findall(normal))
    if is_latin and 0 < len(spelled) <= _LONGEST_ID_PART:
        return part
    return f"{part or placeholder}_{sha256(normal.encode()).hexdigest()[:8]}"

"""Language tags: checking them, finding them by name, and naming the script in them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import langcodes
import regex
from langcodes.data_dicts import ALL_SCRIPTS, DEFAULT_SCRIPTS, LIKELY_SUBTAGS, MACROLANGUAGES, NORMALIZED_MACROLANGUAGES
from langcodes.registry_parser import parse_registry
from rapidfuzz.distance import JaroWinkler

from morphkey.base.errors import InputError

_SHAPE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,8}")
_LEAST_SIMILARITY = 0.8
_BEGINNING = 0.2
"""Twice the usual weight, since a language's names differ most in their endings, as Chukchi and Chukot do."""
_MOST_GUESSES = 10
_SHORTEST_STEM = 4
# Punctuation and combining marks, which every script shares.
_NO_SCRIPT = {"Zinh", "Zyyy", "Zzzz"}
COMMON_LETTERS = 20
"""So many of an alphabet's commonest letters show its script, without the strays of other scripts."""


class Language(NamedTuple):
    tag: str
    name: str
    other_names: tuple[str, ...]

    @property
    def members(self) -> list[str]:
        """The tags of the languages that it stands for, if it is a macrolanguage."""
        return members_of(self.tag)


def language_tag(tag: str) -> str:
    """A registered BCP 47 tag in its usual spelling. Phones know Zulu as zu, so that is what zul becomes."""
    if not _SHAPE.fullmatch(tag.replace("_", "-")) or not langcodes.tag_is_valid(tag) or tag[:3].lower() == "und":
        remedy = "Give the language's BCP 47 tag, for example quc, zu or iu-Latn, or qaa if it has none."
        raise InputError(f"{tag[:40]!r} is not a language tag.", remedy)
    given = langcodes.Language.get(tag, normalize=False)
    usual = langcodes.Language.get(tag)
    # Other changes, such as tl to fil, would part a model from the keyboard layouts that use the tag as given.
    if given.language in (usual.to_alpha3(), usual.to_alpha3("B")):
        given = given.update_dict({"language": usual.language})
    return given.to_tag()


def find_languages(name: str) -> list[Language]:
    """The languages that an English name or a code may mean, the likeliest first, from IANA's registry.

    A macrolanguage brings its members, whatever they are called. If no language has that name, they are the few whose
    names are spelled most like it.
    """
    wanted = _words(name[:100])
    if not wanted:
        return []
    code = langcodes.Language.get(wanted[0]).language if re.fullmatch("[a-z]{2,3}", " ".join(wanted)) else None
    scored = [
        (max(_similarity(wanted, words) for words in names) + (language.tag == code) * 2, language)
        for language, names in _registry()
    ]
    scored.sort(key=lambda pair: -pair[0])
    named = [language for score, language in scored if score >= 1]
    members = {tag for language in named for tag in language.members}
    named += [language for score, language in scored if score < 1 and language.tag in members]
    return named or [language for score, language in scored[:_MOST_GUESSES] if score >= _LEAST_SIMILARITY]


def members_of(code: str) -> list[str]:
    return _members().get(code, [])


@cache
def _members() -> dict[str, list[str]]:
    members: dict[str, list[str]] = {}
    for member, macrolanguage in sorted(MACROLANGUAGES.items()):
        # A member with a two-letter code is a standard of its own, as Indonesian is beside Malay.
        if len(member) > 2:
            members.setdefault(macrolanguage, []).append(member)
    return members


def are_akin(tag: str, other: str) -> bool:
    """Whether two tags name one language, or a macrolanguage and one of its members."""
    first, second = (langcodes.Language.get(each, normalize=False).language or "" for each in (tag, other))
    return first == second or MACROLANGUAGES.get(first) == second or MACROLANGUAGES.get(second) == first


def script_in(tag: str) -> str | None:
    """The script that a tag names, if it names one."""
    return langcodes.Language.get(tag, normalize=False).script if langcodes.tag_is_valid(tag) else None


def likely_script(tag: str) -> str | None:
    """The script that a tag names, or else the usual one of its language or of that language's macrolanguage."""
    language = langcodes.Language.get(tag, normalize=False)
    code = language.language or ""
    usual = LIKELY_SUBTAGS.get(code) or LIKELY_SUBTAGS.get(MACROLANGUAGES.get(code, ""))
    return language.script or (langcodes.Language.get(usual).script if usual else None)


def _similarity(wanted: list[str], words: list[str]) -> float:
    """At least 1 if the name holds what is wanted, as "Plains Cree" holds "Cree"; otherwise by the spelling."""
    if set(wanted) <= set(words):
        return 1 + len(wanted) / len(words)
    typed, name = "".join(wanted), "".join(words)
    # The name may be half typed, or have its own language's prefix, as isiZulu does.
    if name.startswith(typed) or (len(name) >= _SHORTEST_STEM and typed.endswith(name)):
        return 1
    return max(JaroWinkler.similarity(typed, spelling, prefix_weight=_BEGINNING) for spelling in [name, *words])


def _words(name: str) -> list[str]:
    """Without capitals, accents and apostrophes, on which the spellings of a name seldom agree."""
    return regex.findall(r"\p{L}+", regex.sub(r"[\p{M}\p{Lm}'’‘`]", "", unicodedata.normalize("NFKD", name)).casefold())


@cache
def _registry() -> list[tuple[Language, list[list[str]]]]:
    """Each language in use, with the words of each of its names. Families and withdrawn codes are left out."""
    return [
        (Language(entry["Subtag"], names[0], tuple(names[1:])), [_words(name) for name in names])
        for entry in parse_registry()
        if entry["Type"] == "language" and "Deprecated" not in entry
        if entry.get("Scope", "macrolanguage") == "macrolanguage" and (names := entry["Description"])
    ]


def script_of(letters: str) -> str | None:
    """The ISO 15924 code of the script that most of an alphabet is in. Its commonest letters must come first."""
    common, found = letters[:COMMON_LETTERS], Counter[str]()
    for script in sorted(ALL_SCRIPTS - _NO_SCRIPT):
        try:
            found[script] = len(regex.findall(rf"\p{{Script={script}}}", common))
        except regex.error:
            # Some codes name a style or a mixture of scripts, which no letter belongs to.
            continue
    return next((script for script, _ in (+found).most_common(1)), None)


def with_script(tag: str, script: str | None) -> str:
    """The tag with this script, unless it names one already or the registry says to leave this one out."""
    language = langcodes.Language.get(tag, normalize=False)
    if language.script or script in (None, DEFAULT_SCRIPTS.get(language.language or "")):
        return tag
    return language.update_dict({"script": script}).to_tag()


def keyman_tags(tags: Iterable[str], script: str | None) -> list[str]:
    """Each tag as given, then in every other form that a keyboard for it may have, since Keyman matches tags exactly.

    Those are the tag with and without its script, and the same for each of its kin.
    """
    given = [language_tag(tag) for tag in tags]
    kin = [with_script(each, script) for tag in given for each in _kin_of(with_script(tag, script))]
    spelled_out = [with_script(tag, script) for tag in given]
    return list(dict.fromkeys([*given, *spelled_out, *map(_without_script, given), *kin, *map(_without_script, kin)]))


def _kin_of(tag: str) -> list[str]:
    """A macrolanguage's members, or the macrolanguage whose tag usually means this member, as iu does ike."""
    language = langcodes.Language.get(tag, normalize=False)
    code = language.language or ""
    is_chief = code in MACROLANGUAGES and code in NORMALIZED_MACROLANGUAGES
    codes = [MACROLANGUAGES[code]] if is_chief else members_of(code)
    return [language.update_dict({"language": each}).to_tag() for each in codes]


def _without_script(tag: str) -> str:
    """Unchanged if the bare tag stands for another script, as iu does for syllabics."""
    bare = langcodes.Language.get(tag, normalize=False).update_dict({"script": None}).to_tag()
    return bare if likely_script(bare) in (None, script_in(tag)) else tag

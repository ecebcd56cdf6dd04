"""Language tags."""

import re

import langcodes

from morphkey.base.errors import InputError

_SHAPE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,8}")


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

"""A Keyman keyboard: the package that phones and computers install, or a project that Keyman's compiler builds."""

from collections.abc import Sequence
from pathlib import Path

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.export.guide import welcome_page
from morphkey.export.keyman_files import check_place, manifest, render, write_package, write_project
from morphkey.export.keyman_listing import Listing, checked_listing
from morphkey.export.keys.kmx import kmx
from morphkey.export.keys.rules import KEYMAN_VERSION, KeyboardRules
from morphkey.export.keys.script import keyboard_script
from morphkey.export.keys.source import source_project
from morphkey.export.language import language_tag
from morphkey.keyboard.keys.layout import Layout
from morphkey.keyboard.keys.letters import LARGEST_ALPHABET
from morphkey.model import Model
from morphkey.project.built import as_exportable


def export_keys(
    model: Model | StrPath,
    path: StrPath,
    *,
    language: str | Sequence[str],
    name: str,
    author: str,
    version: str = "1.0",
    copyright_notice: str | None = None,
    keyboard_id: str | None = None,
    description: str | None = None,
    licence: str | Path | None = None,
    source: bool = False,
    overwrite: bool = False,
) -> str:
    """Write a `.kmp` file or, with `source`, a project in a folder, and return the keyboard's id.

    The arguments are those of `export_keyman`. The package holds the letters, and none of the words.
    """
    check_place(path, source, "quc_keys.kmp")
    if Path(path).name.lower().endswith(".model.kmp"):
        raise InputError("Keyman takes a name that ends in .model.kmp for a dictionary's.", "Leave out .model.", path)
    inputs, model = (model, licence if isinstance(licence, Path) else None), as_exportable(model)
    if not can_have_keys(model.layout):
        problem = f"This script has over {LARGEST_ALPHABET:,} letters, which is too many to give each a key."
        raise InputError(problem, "Use the dictionary with a keyboard that was made for the script.")
    listing = checked_listing(
        kind="keyboard",
        tags=list(dict.fromkeys(map(language_tag, [language] if isinstance(language, str) else language))),
        name=name,
        author=author,
        version=version,
        notice=copyright_notice,
        package_id=keyboard_id,
        description=description,
        licence=licence,
    )
    keyboard = KeyboardRules.of(model.layout)
    documents = {
        "welcome.htm": welcome_page(keyboard, listing),
        "readme.htm": render("readme.htm", listing),
        "LICENSE.md": render("LICENSE.md", listing),
    }
    if source:
        write_project(path, source_project(keyboard, listing, documents), listing, inputs, overwrite)
    else:
        write_package(path, _package(keyboard, listing, documents), inputs, overwrite)
    return listing.package_id


def can_have_keys(layout: Layout) -> bool:
    return len(layout.letters.own) + len(layout.letters.foreign) <= LARGEST_ALPHABET


def _package(keyboard: KeyboardRules, listing: Listing, documents: dict[str, str]) -> dict[str, str | bytes]:
    contents: dict[str, str | bytes] = {
        f"{listing.package_id}.js": keyboard_script(keyboard, listing),
        f"{listing.package_id}.kmx": kmx(keyboard, listing),
        **documents,
    }
    details = {"version": listing.version, "rtl": keyboard.layout.letters.is_right_to_left}
    return {"kmp.json": manifest(listing, contents, KEYMAN_VERSION, **details), **contents}

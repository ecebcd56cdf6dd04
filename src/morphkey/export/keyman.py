"""A dictionary for the Keyman apps: the package that they install, or a project that Keyman's compiler builds."""

import re
from collections.abc import Sequence
from pathlib import Path

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.export.characters import EVERY_CHARACTER
from morphkey.export.javascript import closed_runtime, keyboard_literal, literal
from morphkey.export.keyman_files import check_place, manifest, render, write_package, write_project
from morphkey.export.keyman_listing import Listing, checked_listing
from morphkey.export.language import keyman_tags, script_of
from morphkey.keyboard.session.caret import WANTS_A_SPACE
from morphkey.keyboard.stand_ins import key_sounds
from morphkey.model import Model, as_model
from morphkey.project.built import as_exportable

BANNER_SLOTS = 6
"""So many short words fit in the banner of a phone."""
MOST_BANNER_SLOTS = 8
# Dictionaries came with Keyman 12, and their format has not changed since.
_KEYMAN_VERSION = 12


def export_keyman(
    model: Model | StrPath,
    path: StrPath,
    *,
    language: str | Sequence[str],
    name: str,
    author: str,
    version: str = "1.0",
    copyright_notice: str | None = None,
    model_id: str | None = None,
    description: str | None = None,
    licence: str | Path | None = None,
    slots: int = BANNER_SLOTS,
    source: bool = False,
    overwrite: bool = False,
) -> str:
    """Write a `.kmp` file or, with `source`, a project in a folder, and return the dictionary's id.

    `language` is one tag or several. Unless it is given, the id is made of author, first language and name.
    `licence` is "MIT", other terms in words, or the `Path` of a file that holds them.
    """
    check_place(path, source, "quc.model.kmp")
    if not 1 <= slots <= MOST_BANNER_SLOTS:
        raise InputError(f"Keyman's banner holds 1 to {MOST_BANNER_SLOTS} suggestions.", "Give, for example, 6.")
    inputs, model = (model, licence if isinstance(licence, Path) else None), as_exportable(model)
    listing = checked_listing(
        kind="dictionary",
        tags=keyman_tags([language] if isinstance(language, str) else language, script_of(model.tables.letters)),
        name=name,
        author=author,
        version=version,
        notice=copyright_notice,
        package_id=model_id,
        description=description,
        licence=licence,
    )
    if source:
        write_project(path, _project(model, listing, slots), listing, inputs, overwrite)
    else:
        write_package(path, _package(model, listing, slots), inputs, overwrite)
    return listing.package_id


def keyman_script(model: Model | StrPath, slots: int = BANNER_SLOTS) -> str:
    """The script that Keyman's prediction worker loads."""
    return f"LMLayerWorker.loadModel({_model_maker()}({_model_arguments(as_model(model), slots)}));\n"


def _model_maker() -> str:
    return closed_runtime(
        "return (data, settings) => new KeymanModel(new Keyboard(data), settings);", "keyman_touches", "keyman"
    )


def _model_arguments(model: Model, slots: int) -> str:
    initial, _, _ = model.orthography.letter_classes
    settings = {
        "isRTL": model.layout.letters.is_right_to_left,
        "closingMarks": "".join(mark for mark in WANTS_A_SPACE.findall(EVERY_CHARACTER) if mark not in initial),
        "slots": slots,
        "sounds": key_sounds(model.tables.letters, model.orthography),
    }
    return f"{keyboard_literal(model)}, {literal(settings)}"


def _package(model: Model, listing: Listing, slots: int) -> dict[str, str]:
    contents = {
        f"{listing.package_id}.model.js": keyman_script(model, slots),
        "readme.htm": render("readme.htm", listing),
        "LICENSE.md": render("LICENSE.md", listing),
    }
    return {"kmp.json": manifest(listing, contents, _KEYMAN_VERSION), **contents}


def _project(model: Model, listing: Listing, slots: int) -> dict[str, str]:
    """Laid out as in the keymanapp/lexical-models repository."""
    runtime = re.sub(r"\\|`|\$(?=\{)", r"\\\g<0>", _model_maker())
    return {
        f"{listing.package_id}.kpj": render("project.kpj", listing),
        "README.md": render("README.md", listing),
        "HISTORY.md": render("HISTORY.md", listing),
        "LICENSE.md": render("LICENSE.md", listing),
        "source/readme.htm": render("readme.htm", listing),
        f"source/{listing.package_id}.model.kps": render("package.kps", listing, keyman_version=_KEYMAN_VERSION),
        f"source/{listing.package_id}.model.ts": render("model.ts", listing),
        "source/predictor.ts": render("predictor.ts", listing, runtime=runtime, data=_model_arguments(model, slots)),
    }

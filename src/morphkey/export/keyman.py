"""A dictionary for the Keyman apps: the package that they install, or a project that Keyman's compiler builds."""

import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path

import jinja2

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn
from morphkey.base.outputs import Kind, Output, write_folder
from morphkey.export.characters import EVERY_CHARACTER
from morphkey.export.javascript import closed_runtime, keyboard_literal, literal
from morphkey.export.keyman_listing import LICENCE_COVERS, MIT, Listing, checked_listing
from morphkey.export.language import COMMON_LETTERS, is_right_to_left, keyman_tags, script_of
from morphkey.keyboard.session.caret import WANTS_A_SPACE
from morphkey.model import Model, as_model
from morphkey.project.built import as_exportable

BANNER_SLOTS = 6
"""So many short words fit in the banner of a phone."""
MOST_BANNER_SLOTS = 8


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
    if not source and Path(path).suffix.lower() != ".kmp":
        raise InputError("Keyman opens only files that end in .kmp.", "Give a name such as quc.model.kmp.", path)
    if source and Path(path).suffix.lower() == ".kmp":
        raise InputError("A source project is a folder, not a package.", "Give a folder's name.", path)
    if not 1 <= slots <= MOST_BANNER_SLOTS:
        raise InputError(f"Keyman's banner holds 1 to {MOST_BANNER_SLOTS} suggestions.", "Give, for example, 6.")
    inputs, model = (model, licence if isinstance(licence, Path) else None), as_exportable(model)
    listing = checked_listing(
        tags=keyman_tags([language] if isinstance(language, str) else language, script_of(model.tables.letters)),
        name=name,
        author=author,
        version=version,
        notice=copyright_notice,
        model_id=model_id,
        description=description,
        licence=licence,
    )
    if source:
        project = {file: text.encode() for file, text in _project(model, listing, slots).items()}
        write_folder(path, project, Kind.KEYMAN_SOURCE, inputs, overwrite)
        if listing.licence != MIT:
            problem = "Keyman's compiler builds this project, but its public repository takes only the MIT licence."
            remedy = "To publish there, choose that licence once the owners of the texts agree."
            warn(Finding("licence", problem, remedy, changes=(Change("licence", MIT),)))
    else:
        Output(path, Kind.KEYMAN_PACKAGE, inputs, overwrite).write(_zipped(_package(model, listing, slots)))
    return listing.model_id


def keyman_script(model: Model | StrPath, slots: int = BANNER_SLOTS) -> str:
    """The script that Keyman's prediction worker loads."""
    return f"LMLayerWorker.loadModel({_model_maker()}({_model_arguments(as_model(model), slots)}));\n"


def _model_maker() -> str:
    return closed_runtime("return (data, settings) => new KeymanModel(new Keyboard(data), settings);", "keyman")


def _model_arguments(model: Model, slots: int) -> str:
    initial, _, _ = model.orthography.letter_classes
    settings = {
        "isRTL": is_right_to_left(Counter(model.tables.letters[:COMMON_LETTERS])),
        "closingMarks": "".join(mark for mark in WANTS_A_SPACE.findall(EVERY_CHARACTER) if mark not in initial),
        "slots": slots,
    }
    return f"{keyboard_literal(model)}, {literal(settings)}"


def _package(model: Model, listing: Listing, slots: int) -> dict[str, str]:
    contents = {
        f"{listing.model_id}.model.js": keyman_script(model, slots),
        "readme.htm": _render("readme.htm", listing),
        "LICENSE.md": _render("LICENSE.md", listing),
    }
    info = {
        "name": listing.name,
        "version": listing.version,
        "author": listing.author,
        "copyright": listing.notice,
        "description": f"<p>{escape(listing.description)}</p>",
    }
    languages = [{"name": listing.name, "id": tag} for tag in listing.tags]
    manifest = {
        # Dictionaries came with Keyman 12, and the format has not changed since.
        "system": {"keymanDeveloperVersion": "18.0.0.0", "fileVersion": "12.0"},
        "options": {"readmeFile": "readme.htm", "licenseFile": "LICENSE.md"},
        "info": {key: {"description": value} for key, value in info.items()},
        "files": [{"name": file, "description": file} for file in [*contents, "kmp.json"]],
        "lexicalModels": [{"name": listing.name, "id": listing.model_id, "languages": languages}],
    }
    return {"kmp.json": json.dumps(manifest, indent=2), **contents}


def _project(model: Model, listing: Listing, slots: int) -> dict[str, str]:
    """Laid out as in the keymanapp/lexical-models repository."""
    runtime = re.sub(r"\\|`|\$(?=\{)", r"\\\g<0>", _model_maker())
    return {
        f"{listing.model_id}.kpj": _render("project.kpj", listing),
        "README.md": _render("README.md", listing),
        "HISTORY.md": _render("HISTORY.md", listing),
        "LICENSE.md": _render("LICENSE.md", listing),
        "source/readme.htm": _render("readme.htm", listing),
        f"source/{listing.model_id}.model.kps": _render("package.kps", listing),
        f"source/{listing.model_id}.model.ts": _render("model.ts", listing),
        "source/predictor.ts": _render("predictor.ts", listing, runtime=runtime, data=_model_arguments(model, slots)),
    }


def _render(template: str, listing: Listing, **more: str) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("morphkey.export", "keyman_templates"),
        autoescape=jinja2.select_autoescape(["htm", "kps"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["markdown"] = lambda text: re.sub(r"[\\`*_\[\]<>&#|~]", r"\\\g<0>", text)
    values = vars(listing) | {"is_mit": listing.licence == MIT, "licence_covers": LICENCE_COVERS}
    return environment.get_template(template).render(values | more)


def _zipped(contents: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in contents.items():
            # An entry made so has a fixed date, so the same model gives the same package.
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

"""What a Keyman dictionary and a Keyman keyboard share: their manifest, their documents and how they are written."""

import io
import json
import re
import zipfile
from collections.abc import Collection, Mapping
from functools import cache
from html import escape
from pathlib import Path

import jinja2

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn
from morphkey.base.outputs import Output, write_folder
from morphkey.export.keyman_listing import LICENCE_COVERS, MIT, Listing
from morphkey.export.kinds import KEYMAN_PACKAGE, KEYMAN_SOURCE


def check_place(path: StrPath, is_source: bool, example: str) -> None:
    is_package = Path(path).suffix.lower() == ".kmp"
    if not is_source and not is_package:
        raise InputError("Keyman opens only files that end in .kmp.", f"Give a name such as {example}.", path)
    if is_source and is_package:
        raise InputError("A source project is a folder, not a package.", "Give a folder's name.", path)


def manifest(listing: Listing, files: Collection[str], keyman_version: int, **details: object) -> str:
    """The file kmp.json. `keyman_version` is the oldest that can use the package."""
    info = {
        "name": listing.name,
        "version": listing.version,
        "author": listing.author,
        "copyright": listing.notice,
        "description": f"<p>{escape(listing.description)}</p>",
    }
    roles = {"readmeFile": "readme.htm", "licenseFile": "LICENSE.md", "welcomeFile": "welcome.htm"}
    languages = [{"name": listing.name, "id": tag} for tag in listing.tags]
    entry = {"name": listing.name, "id": listing.package_id, **details, "languages": languages}
    contents = {
        "system": {"keymanDeveloperVersion": "18.0.0.0", "fileVersion": f"{keyman_version}.0"},
        "options": {role: file for role, file in roles.items() if file in files},
        "info": {key: {"description": value} for key, value in info.items()},
        "files": [{"name": file, "description": file} for file in [*files, "kmp.json"]],
        "keyboards" if listing.kind == "keyboard" else "lexicalModels": [entry],
    }
    return json.dumps(contents, indent=2)


def write_package(path: StrPath, contents: Mapping[str, str | bytes], inputs: object, overwrite: bool) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            # An entry made so has a fixed date, so the same model gives the same package.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    Output(path, KEYMAN_PACKAGE, inputs, overwrite).write(buffer.getvalue())


def write_project(path: StrPath, files: Mapping[str, str], listing: Listing, inputs: object, overwrite: bool) -> None:
    write_folder(path, {name: text.encode() for name, text in files.items()}, KEYMAN_SOURCE, inputs, overwrite)
    if listing.licence != MIT:
        problem = "Keyman's compiler builds this project, but its public repository takes only the MIT licence."
        remedy = "To publish there, choose that licence once the owners of the texts agree."
        warn(Finding("licence", problem, remedy, changes=(Change("licence", MIT),)))


def render(template: str, listing: Listing, **more: object) -> str:
    values = vars(listing) | {"is_mit": listing.licence == MIT, "licence_covers": LICENCE_COVERS}
    return templates().get_template(template).render(values | more)


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("morphkey.export", "keyman_templates"),
        autoescape=jinja2.select_autoescape(["htm", "html", "kps"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["markdown"] = lambda text: re.sub(r"[\\`*_\[\]<>&#|~]", r"\\\g<0>", text)
    return environment

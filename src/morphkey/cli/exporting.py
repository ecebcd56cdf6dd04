"""Commands that write a keyboard for other programs."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

import morphkey
from morphkey.cli import options
from morphkey.cli.display import progress_display
from morphkey.cli.options import option, text
from morphkey.keyboard.suggestion import MOST_SLOTS

_NAMED_TAGS = 8


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class _Package:
    output: Annotated[Path, options.output("FILE", "The .kmp file, or the folder for --source.")]
    overwrite: options.Overwrite = False
    language: Annotated[
        list[str], option("TAG", "The tag of the keyboard and its dictionary, such as quc or iu-Latn. May be repeated.")
    ]
    name: Annotated[str, text("NAME", "The name that the phone shows, usually the language's.")]
    author: Annotated[str, text("WHO", "The person or group that publishes it.")]
    version: Annotated[str, option("NUMBER", "Raise it for each new edition.")] = "1.0"
    notice: Annotated[str | None, text("TEXT", "By default, © and the author.", name="--copyright")] = None
    description: Annotated[str | None, text("TEXT", "What it is, and whose texts it was made from.")] = None
    licence: Annotated[
        str | None,
        text("TERMS", "MIT, other terms, or a .txt or .md file of them.", name=("--licence", "--license")),
    ] = None
    source: Annotated[bool, options.flag("--source", "Write a project for Keyman's own compiler and repository.")] = (
        False
    )

    def chosen(self) -> dict[str, Any]:
        named = {"path": self.output, "copyright_notice": self.notice}
        same = {name: value for name, value in vars(self).items() if name not in ("output", "notice")}
        return same | named | {"licence": self.licence and _file_or_words(self.licence)}

    def report(self, package_id: str) -> None:
        print(f"Wrote {self.output}, with the id {package_id}.")
        if self.source:
            print(f"Open {package_id}.kpj in Keyman Developer, or run kmc build in that folder.")


def keyman(
    model: options.ModelFile,
    /,
    *,
    package: _Package,
    model_id: Annotated[str | None, option("ID", "By default, author.language.name.", name="--id")] = None,
    slots: Annotated[int, option("N", "How many suggestions to put in the banner.", least=1, most=MOST_SLOTS)] = 6,
) -> None:
    """Write a .kmp dictionary for the Keyman app on phones.

    For example: morphkey export keyman mine.morphkey --language quc --name "K'iche'" --author "Our council" -o mine.kmp
    """
    from morphkey.export.keyman_listing import LICENCE_COVERS
    from morphkey.export.language import keyman_tags, script_of

    loaded = morphkey.load(model)
    package.report(morphkey.export_keyman(loaded, model_id=model_id, slots=slots, **package.chosen()))
    tags = keyman_tags(package.language, script_of(loaded.tables.letters))
    named = " or ".join(tags[:_NAMED_TAGS]) + (f", or {len(tags) - _NAMED_TAGS} more" if tags[_NAMED_TAGS:] else "")
    if package.source:
        print(f"It serves {named}.")
    else:
        print(f"Open it in Keyman on a phone, before a keyboard for the language {named}.")
        print("`morphkey export keys` writes one. On Android, first uninstall any other dictionary for that language.")
    if package.licence or package.source:
        print(LICENCE_COVERS)


def keys(
    model: options.ModelFile,
    /,
    *,
    package: _Package,
    keyboard_id: Annotated[str | None, option("ID", "By default, author_language_name.", name="--id")] = None,
) -> None:
    """Write a .kmp keyboard for Keyman on phones and computers.

    It has the language's letters, and the dictionary has its suggestions. Give both the same --language.
    """
    package.report(morphkey.export_keys(model, keyboard_id=keyboard_id, **package.chosen()))
    if not package.source:
        print("Open it in Keyman, on a phone after the dictionary. Its help has a chart of the keys.")


def _file_or_words(value: str) -> Path | str:
    """What only looks like a file's name is one too, so that a mistyped name is reported and not published."""
    is_file = os.path.isfile(value) or re.fullmatch(r"(?i)(?!https?:)\S+\.(txt|md)", value)  # noqa: PTH113
    return Path(value) if is_file else value


def js(model: options.ModelFile, /, *, output: options.Output, overwrite: options.Overwrite = False) -> None:
    """Write a JavaScript module for other apps. `node FILE.mjs --jsonl` answers JSON requests."""
    morphkey.export_js(model, output, overwrite=overwrite)
    print(f"Wrote {output}.")


def wordlist(
    model: options.ModelFile,
    /,
    *,
    output: options.Output,
    overwrite: options.Overwrite = False,
    file_format: Annotated[
        str | None,
        option("FORMAT", "tsv (Keyman) or combined (Android). By default, the file's suffix.", name="--format"),
    ] = None,
    language: Annotated[str | None, option("TAG", "combined: the language's tag, such as quc.")] = None,
    name: Annotated[str | None, text("NAME", "combined: a description of the list.")] = None,
) -> None:
    """Write a plain list of the whole words.

    FILE.tsv is for Keyman, and FILE.combined for Android keyboards such as HeliBoard.
    """
    count = morphkey.export_wordlist(
        model, output, file_format=file_format, language=language, name=name, overwrite=overwrite
    )
    print(f"Wrote {count:,} words to {output}.")


def tokenizer(
    model: options.ModelFile,
    /,
    *,
    output: Annotated[Path, options.output("FOLDER", "The folder to write.")],
    overwrite: options.Overwrite = False,
    size: Annotated[int, option("N", "The most tokens.", least=1)] = 32_000,
) -> None:
    """Write a tokenizer for Hugging Face's transformers.

    It cuts words as nearly as it can as the model's segmenter does, and says how nearly.
    """
    with progress_display() as progress:
        fit = morphkey.export_tokenizer(model, output, size=size, overwrite=overwrite, progress=progress)
    print(f"Wrote {output}, with {fit.size:,} tokens. Against the segmenter's cuts:")
    for words, found in (("its own words", fit.known_words), ("new words", fit.new_words)):
        if found:
            print(f"  On {words}, boundary F1 is {found.boundary_f1:.1f}, and {found.same_words:.1f}% are cut alike.")

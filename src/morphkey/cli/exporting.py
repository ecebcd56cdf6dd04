"""Commands that write a keyboard for other programs."""

from typing import Annotated

import morphkey
from morphkey.base.outputs import Kind, Output
from morphkey.cli import options
from morphkey.cli.options import option, text


def keyman(
    model: options.ModelFile,
    /,
    *,
    output: options.Output,
    overwrite: options.Overwrite = False,
    language: Annotated[str, option("TAG", "The tag that the phone's keyboard has, such as quc or iu-Latn.")],
    name: Annotated[str, text("NAME", "The name that the phone shows, usually the language's.")],
    author: Annotated[str, text("WHO", "The person or group that publishes it.")],
    version: Annotated[str, option("NUMBER", "Raise it for each new edition.")] = "1.0",
    notice: Annotated[str | None, text("TEXT", "By default, © and the author.", name="--copyright")] = None,
    model_id: Annotated[str | None, option("ID", "By default, author.language.name.", name="--id")] = None,
) -> None:
    """Write a .kmp dictionary for the Keyman app on phones.

    For example: morphkey export keyman mine.morphkey --language quc --name "K'iche'" --author "Our council" -o mine.kmp
    """
    from morphkey.export.language import language_tag

    Output(output, Kind.KEYMAN_PACKAGE, model, overwrite)
    model_id = morphkey.export_keyman(
        model,
        output,
        language=language,
        name=name,
        author=author,
        version=version,
        copyright_notice=notice,
        model_id=model_id,
    )
    print(f"Wrote {output}, with the id {model_id}.")
    print(f"Open it in Keyman on a phone that has a keyboard for the language {language_tag(language)}.")


def js(model: options.ModelFile, /, *, output: options.Output, overwrite: options.Overwrite = False) -> None:
    """Write a JavaScript module for other apps. `node FILE.mjs --jsonl` answers JSON requests."""
    morphkey.export_js(model, output, overwrite=overwrite)
    print(f"Wrote {output}.")

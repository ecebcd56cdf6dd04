"""Commands that write a keyboard for other programs."""

from typing import Annotated

import typer

import morphkey
from morphkey.cli import options, web, wordlist

commands = typer.Typer(name="export", help="Write the keyboard for phones and other apps.", no_args_is_help=True)
commands.add_typer(web.exports)
commands.add_typer(wordlist.exports)


@commands.command()
def keyman(
    model: options.ModelFile,
    output: options.Output,
    language: Annotated[
        str, typer.Option(metavar="TAG", help="The tag that the phone's keyboard has, such as quc or iu-Latn.")
    ],
    name: Annotated[
        str,
        typer.Option(
            metavar="NAME", callback=options.as_typed, help="The name that the phone shows, usually the language's."
        ),
    ],
    author: Annotated[
        str, typer.Option(metavar="WHO", callback=options.as_typed, help="The person or group that publishes it.")
    ],
    version: Annotated[str, typer.Option(metavar="NUMBER", help="Raise it for each new edition.")] = "1.0",
    notice: Annotated[
        str | None,
        typer.Option("--copyright", metavar="TEXT", callback=options.as_typed, help="By default, © and the author."),
    ] = None,
    model_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="By default, author.language.name.")
    ] = None,
) -> None:
    """Write a .kmp dictionary for the Keyman app on phones.

    For example: morphkey export keyman mine.morphkey --language quc --name "K'iche'" --author "Our council" -o mine.kmp
    """
    from morphkey.export.language import language_tag

    options.check_output(output, model)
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


@commands.command()
def js(model: options.ModelFile, output: options.Output) -> None:
    """Write a JavaScript module for other apps. `node FILE.mjs --jsonl` answers JSON requests."""
    options.check_output(output, model)
    morphkey.export_js(model, output)
    print(f"Wrote {output}.")

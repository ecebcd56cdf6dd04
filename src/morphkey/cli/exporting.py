"""Commands that write a keyboard for other programs."""

import typer

import morphkey
from morphkey.cli import options, web, wordlist

commands = typer.Typer(name="export", help="Write the keyboard for phones and other programs.", no_args_is_help=True)
commands.add_typer(web.exports)
commands.add_typer(wordlist.exports)


@commands.command()
def js(model: options.ModelFile, output: options.Output) -> None:
    """Write a JavaScript module for other apps. `node FILE.mjs --jsonl` answers JSON requests."""
    options.check_output(output, [model])
    morphkey.export_js(model, output)
    print(f"Wrote {output}.")

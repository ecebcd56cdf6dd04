"""Commands that run a keyboard."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import morphkey
from morphkey.cli import options
from morphkey.errors import InputError
from morphkey.files import check_writable

commands = typer.Typer()


@commands.command()
def suggest(
    model: options.ModelFile,
    context: Annotated[str | None, typer.Argument(metavar="[TEXT]", help="The text so far, in quotes.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer JSON requests on standard input.")] = False,
    learned: Annotated[Path | None, typer.Option(help="A file that keeps what is learned between runs.")] = None,
    learning: Annotated[bool, typer.Option(help="Whether `learn` requests are heeded.")] = True,
) -> None:
    """Show what the keyboard offers after some text."""
    if jsonl == (context is not None):
        raise InputError("Give either the text so far or --jsonl.", 'For example: morphkey suggest MODEL "ri xin"')
    session = morphkey.load(model).session(learning=learning)
    if learned and learned.exists():
        session.memory.load(learned)
    if context is not None:
        suggestions = session.suggest(context)
        for suggestion in suggestions:
            kind = "word" if suggestion.kind == "word" else "word part"
            print(f"{suggestion.display}\t{kind}{'' if suggestion.attested else ', not in the corpus'}")
        if not suggestions:
            print("Nothing is likely enough to suggest.", file=sys.stderr)
        return
    if learned:
        check_writable(learned)
    saved = session.memory.version
    for reply in morphkey.answer_requests(session, sys.stdin.buffer):
        # Before the reply, so that nothing is lost if the caller then ends the process.
        if learned and session.memory.version != saved:
            session.memory.save(learned)
            saved = session.memory.version
        print(reply, flush=True)


@commands.command()
def learned(
    model: options.ModelFile,
    file: Annotated[Path, typer.Argument(help="A file that `suggest --learned` wrote.")],
    forget: Annotated[list[str] | None, typer.Option(help="A word to unlearn. May be repeated.")] = None,
) -> None:
    """List the words that a writer's keyboard has learned, or forget some."""
    memory = morphkey.load(model).session().memory
    memory.load(file)
    if not forget:
        for word, count in memory.words().items():
            print(f"{word}\t{count}")
        return
    for word in forget:
        print(f"Forgot {word}." if memory.forget(word) else f"{word} had not been learned.")
    memory.save(file)

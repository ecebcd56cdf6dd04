"""Commands that run a keyboard."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, cast

from cyclopts import Parameter

import morphkey
from morphkey.base.errors import InputError
from morphkey.base.files import check_writable
from morphkey.cli import options
from morphkey.cli.options import argument, option, text
from morphkey.cli.project import load_with_keys
from morphkey.keyboard.suggestion import MOST_SLOTS, SLOTS

_BATCH_BYTES = 1 << 14


def suggest(
    model: options.ModelFile,
    context: Annotated[str | None, argument("TEXT", "The text so far, in quotes.", converter=options.as_typed)] = None,
    /,
    *,
    jsonl: Annotated[bool, options.flag("--jsonl", "Answer JSON requests on standard input.")] = False,
    slots: Annotated[int, option("N", "How many suggestions to show.", least=1, most=MOST_SLOTS)] = SLOTS,
    learned: Annotated[Path | None, option("FILE", "A file that keeps what is learned between runs.")] = None,
    learning: Annotated[bool, Parameter(negative="--no-learning", help="Learn from `learn` requests.")] = True,
) -> None:
    """Show what the keyboard offers after some text."""
    if jsonl == (context is not None):
        raise InputError("Give either the text so far or --jsonl.", 'For example: morphkey suggest MODEL "ri xin"')
    session = load_with_keys(model).session(learning=learning, slots=slots)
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
    for requests in _waiting_lines(cast(io.BufferedIOBase, sys.stdin.buffer)):
        if learned:
            session.memory.sync(learned)
        replies = list(morphkey.answer_requests(session, requests))
        # Before the replies, so that nothing is lost if the caller then ends the process.
        if learned:
            session.memory.sync(learned)
        print("\n".join(replies), flush=True)


def _waiting_lines(stream: io.BufferedIOBase) -> Iterator[list[bytes]]:
    """The whole lines that have come so far, without waiting for more, so that a backlog costs few saves."""
    pending = bytearray()
    while chunk := stream.read1(_BATCH_BYTES):
        ended, newline, rest = chunk.rpartition(b"\n")
        if newline:
            yield bytes(pending + ended).split(b"\n")
            pending.clear()
        pending += rest
    if pending:
        yield [bytes(pending)]


def learned(
    model: options.ModelFile,
    file: Annotated[Path, argument("FILE", "A file that `suggest --learned` wrote.")],
    /,
    *,
    forget: Annotated[list[str] | None, text("WORD", "A word to unlearn. May be repeated.")] = None,
) -> None:
    """List a writer's learned words, or forget some."""
    memory = morphkey.load(model).session().memory
    memory.load(file)
    if not forget:
        for word, count in memory.words().items():
            print(f"{word}\t{count}")
        return
    for word in forget:
        print(f"Forgot {word}." if memory.forget(word) else f"{word} had not been learned.")
    memory.save(file)

"""The command that opens the app, and how other commands take their settings from a project."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, ArgumentCollection, Parameter, Token

import morphkey
from morphkey.base.errors import InputError
from morphkey.cli import options
from morphkey.cli.display import print_table
from morphkey.cli.options import argument, as_option, option
from morphkey.corpus.sources import PROJECT_FILE

if TYPE_CHECKING:
    from morphkey.recipe import Recipe


def app(
    folder: Annotated[Path, argument("FOLDER", "The project's folder, which is made if need be.")] = Path(),
    /,
    *,
    port: Annotated[int, option("N", "By default, any that is free.", least=0, most=65535, show_default=False)] = 0,
    browser: Annotated[bool, Parameter(negative="--no-browser", help="Open the app in a browser.")] = True,
) -> None:
    """Make a keyboard in the browser, step by step."""

    def announce(address: str) -> None:
        print(address, flush=True)
        print("The app is at that address. Keep this window open, and press Ctrl+C to stop.", file=sys.stderr)

    with suppress(KeyboardInterrupt):
        morphkey.serve_app(folder, port=port, browser=browser, on_start=announce)


def merge(other: Annotated[Path, argument("FOLDER", "The other copy's folder, or one of its tables.")], /) -> None:
    """Take another copy's answers into the project here.

    Its texts are not taken. Where the two disagree, both answers are kept until you choose one.
    """
    merged = morphkey.merge_project(other)
    for finding in merged.findings:
        print(finding.worded(as_option), file=sys.stderr)
    print(f"New answers: {merged.taken:,}. New files of corrections: {merged.corrections:,}.")
    if not merged.conflicts:
        return
    print(f"\nConflicts: {len(merged.conflicts):,}. For now, an answer that keeps a word out holds, or else ours.")
    rows = [
        (each.word, answer or "(taken back)", path, "holds" if answer == each.answer else "")
        for each in merged.conflicts
        for answer, path in each.given.items()
    ]
    print_table(rows, indent="  ")
    print("Choose in the app, under Check, or delete the wrong row from its file.")


def fill_in_model(_: App, commands: tuple[str, ...], arguments: ArgumentCollection) -> None:
    """A project's folder stands for its model, as does no MODEL inside one. The project then fills in the options."""
    model = next((each for each in arguments if each.field_info.name in ("model", "models")), None)
    if not model or len(model.tokens) > 1:
        return
    given = Path(os.path.realpath(model.tokens[0].value if model.tokens else "."))
    folder = given if given.suffix != ".morphkey" else given.parent.parent if given.parent.name == "build" else None
    if not folder or not os.path.isfile(folder / PROJECT_FILE):  # noqa: PTH113 (Path raises on a very long name)
        return

    from morphkey.project.built import check_built
    from morphkey.project.folder import Project
    from morphkey.workflows.share import dictionary_settings, keyboard_settings, page_settings

    project = Project(folder)
    scripts = [script for script in project.scripts if given == folder or project.model_path(script).name == given.name]
    if not scripts:
        return
    path = project.model_path(scripts[0])
    try:
        check_built(project)
    except InputError as error:
        if commands[0] == "export" or not path.is_file():
            raise
        print(error, file=sys.stderr)
    model.tokens = [Token(value=str(path))]
    settings_for = {"keyman": dictionary_settings, "keys": keyboard_settings}.get(commands[-1], page_settings)
    settings = settings_for(project, scripts[0])
    settings["speller"] = project.speller if scripts[0] == project.scripts[0] else None
    for each in arguments:
        if not each.tokens and (value := settings.get(each.field_info.name)):
            each.tokens = [
                Token(keyword=each.name, value=str(one)) for one in (value if isinstance(value, list) else [value])
            ]


def load_with_keys(path: Path) -> "morphkey.Model":
    """A project's model gets the keys as they are arranged there. Any other spares the time of asking."""
    if path.parent.name != "build":
        return morphkey.load(path)

    from morphkey.project.built import with_project_keys

    return with_project_keys(path)


def is_project(*given: object) -> bool:
    """Whether a command that was given these files, if any, is meant for the project here."""
    return not any(given) and Path(PROJECT_FILE).is_file()


def recipe_for(
    files: Sequence[Path], gold: list[Path] | None, affixes: list[Path] | None, reading: options.FileReading
) -> "Recipe":
    """What a command is to read. With no file named, that is the project here."""
    from morphkey.workflows.prepare import as_recipe

    sources = [Path()] if is_project(files, gold, affixes) else files
    return as_recipe(sources, gold=gold, affixes=affixes, reading=reading.chosen())

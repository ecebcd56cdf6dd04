"""Commands that repeat the first paper's study, and fetch the papers' data."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

import morphkey
from morphkey.base.errors import InputError
from morphkey.cli import options
from morphkey.cli.display import progress_display, quoted
from morphkey.cli.options import argument, option

# For each published corpus, a command that uses its files.
_NEXT_STEPS = {
    "ckt": "morphkey study {folder}/text.txt --gold {folder}/gold.txt -o study",
    "quc": "morphkey study {folder}/text.txt --gold {folder}/gold.tsv -o study",
    "ikt": "morphkey train-segmenter {folder}/words.txt --affixes {folder}/affixes.txt -o ikt.morphkey",
}


@dataclass(frozen=True, kw_only=True)
class _Segmenting(options.Segmenting):
    preset: Annotated[str | None, option("NAME", "nms, ncrf: their preset.", name="--segmenter-preset")] = None


def study(
    *files: Annotated[Path, argument("FILE", "Texts, or folders of them.", required=True)],
    gold: Annotated[list[Path], option("FILE", "Sentences cut into morphs. May be repeated.")],
    output: Annotated[Path, options.output("FOLDER", "The folder for results. Reuse it to resume.")],
    overwrite: options.Overwrite = False,
    test: Annotated[list[Path] | None, option("FILE", "Gold to test on, in place of half of --gold.")] = None,
    affixes: options.Affixes = None,
    preset: Annotated[str, option("NAME", "smoke (a minute or two), cpu, or paper (needs a GPU).")] = "cpu",
    folds: Annotated[
        int | None, option("N", "How many folds. By default 10, or 2 for smoke.", least=1, most=100)
    ] = None,
    curve: Annotated[
        bool, Parameter(negative="--no-curve", help="Also train on growing shares of the first fold.")
    ] = True,
    segmenter: Annotated[str, option("METHOD", f"What cuts the morphs: {options.METHOD_HELP}")] = "ncrf",
    fine_tune_rate: Annotated[float | None, option("RATE", "The learning rate for fine-tuning.")] = None,
    changes: Annotated[
        list[str] | None,
        option("NAME=VALUE", "Change the preset's LSTM, as in layers=2. May be repeated.", name="--set"),
    ] = None,
    scheduler: Annotated[str | None, option("ADDRESS", "A Dask scheduler to send runs to.")] = None,
    workers: Annotated[
        int | None, option("N", "How many runs at once here. By default, one per core.", least=1)
    ] = None,
    seed: options.Seed = 0,
    reading: options.Reading = options.Reading(),
    settings: _Segmenting = _Segmenting(),
) -> None:
    """Repeat the study of Kosyak and Tyers (2022).

    It compares language models of morphs and of statistical pieces.
    """
    with progress_display() as progress:
        found = morphkey.run_study(
            files,
            gold=gold,
            output=output,
            test=test,
            affixes=affixes,
            preset=preset,
            folds=folds,
            curve=curve,
            segmenter=segmenter,
            segmenter_settings=vars(settings),
            recipe=dict(map(_change, changes or [])),
            fine_tune_rate=fine_tune_rate,
            seed=seed,
            scheduler=scheduler,
            workers=workers,
            overwrite=overwrite,
            reading=reading.chosen(),
            progress=progress,
        )
    from morphkey.report.study.folder import limits, main_tables

    print(*(table.markdown() for table in main_tables(found)), sep="\n")
    print(*limits(found), f"The full report is {output / 'report.html'}.", sep="\n", file=sys.stderr)
    if found.failures:
        raise InputError(
            f"These failed: {'; '.join(found.failures)}.", "The same command retries them and keeps the rest."
        )


def _change(setting: str) -> tuple[str, Any]:
    name, _, value = setting.partition("=")
    try:
        return name.replace("-", "_"), json.loads(value.lower())
    except ValueError:
        raise InputError(
            f"--set cannot read {setting!r}.", "Give NAME=VALUE with a number, true, false or null."
        ) from None


def corpus(
    language: Annotated[str, argument("LANGUAGE", "ckt (Chukchi), quc (K'iche') or ikt (Inuinnaqtun).")],
    /,
    *,
    output: Annotated[Path | None, options.output("FOLDER", "The folder; the language's code unless given.")] = None,
    overwrite: options.Overwrite = False,
    mirror: Annotated[str | None, option("URL", "A server to use in place of GitHub's.")] = None,
) -> None:
    """Download the public data of the two papers."""
    from morphkey.corpus.published import HOST, credit

    folder = output or Path(language)
    with progress_display() as progress:
        found = morphkey.download_corpus(language, folder, host=mirror or HOST, overwrite=overwrite, progress=progress)
    print(credit(found))
    print(f"Files: {', '.join(str(folder / file.name) for file in found.files)}")
    print(f"Try: {_NEXT_STEPS[language].format(folder=quoted(folder))}")

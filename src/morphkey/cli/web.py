"""Commands for the keyboard in a browser, and for typing trials."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

import morphkey
from morphkey.base.errors import InputError
from morphkey.base.outputs import Output
from morphkey.cli import options
from morphkey.cli.display import print_table
from morphkey.cli.options import argument, option, text
from morphkey.report.kinds import TRIAL_SHEET

if TYPE_CHECKING:
    from morphkey.trial.measures import Mean, TrialResults


ModelFile = Annotated[Path, argument("MODEL", "A model file, or several for a trial.", required=True)]

_LABELS = {
    "characters_per_minute": "Characters a minute",
    "words_per_minute": "Words (5 characters) a minute",
    "keystrokes_per_character": "Keystrokes a character",
    "word_taps_per_100_characters": "Words tapped in 100 characters",
    "part_taps_per_100_characters": "Parts tapped in 100 characters",
    "errors_left_percent": "Errors left, %",
    "deleted_percent": "Written and then deleted, %",
    "wrong_taps_percent": "Taps that were wrong, %",
    "uptake_percent": "Right suggestions taken, %",
    "written_by_taps_percent": "Written by taps, %",
    "suggestions_per_character": "Suggestions shown a character",
    "ease": "Ease, from 1 to 5",
}
_COMPARED = (
    "characters_per_minute",
    "keystrokes_per_character",
    "suggestions_per_character",
    "errors_left_percent",
    "ease",
)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class _Page:
    name: Annotated[str | None, text("NAME", "The page's title. By default, the model file's name.")] = None
    language: Annotated[str | None, option("TAG", "The language's tag, for fonts and screen readers.")] = None
    labels: Annotated[
        str | None, option("NAME_OR_FILE", "The page's own words: en, es, fr, ru or a file. By default, the browser's.")
    ] = None
    trial: Annotated[Path | None, option("FILE", "Sentences to copy: the page runs a typing trial.")] = None
    baseline: Annotated[
        list[str] | None, option("NAME", "trial: also compare word-list or none (no suggestions). May be repeated.")
    ] = None
    offer: Annotated[
        list[str] | None, option("NAME", "trial: offer many or few suggestions. Give both to compare them.")
    ] = None
    sentences: Annotated[int | None, option("N", "trial: scored sentences per keyboard. 10 by default.", least=1)] = (
        None
    )
    practice: Annotated[int | None, option("N", "trial: practice sentences per keyboard. 1 by default.", least=0)] = (
        None
    )
    encoding: Annotated[str, option("NAME", "trial: the encoding of the sentences' file.")] = "utf-8"

    def chosen(self) -> dict[str, Any]:
        settings: dict[str, Any] = {
            "baselines": self.baseline,
            "offers": self.offer,
            "each": self.sentences,
            "practice": self.practice,
        }
        given = {key: value for key, value in settings.items() if value is not None}
        if given and not self.trial:
            raise InputError(
                "--baseline, --offer, --sentences and --practice are for a trial.", "Add --trial SENTENCES."
            )
        reading = options.FileReading(encoding=[self.encoding]).chosen()
        plan = morphkey.Trial(self.trial, reading=reading, **given) if self.trial else None
        return {"name": self.name, "language": self.language, "labels": self.labels, "trial": plan}


def web(
    *models: ModelFile, output: options.Output, overwrite: options.Overwrite = False, page: _Page = _Page()
) -> None:
    """Write one page that works offline, to send to a speaker."""
    morphkey.export_web(models, output, overwrite=overwrite, **page.chosen())
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB). Open it in a browser, or send it as a file.")


def labels(
    *,
    output: options.Output,
    labels: Annotated[str, option("NAME", "The language to translate from: en, es, fr or ru.")] = "en",
    overwrite: options.Overwrite = False,
) -> None:
    """Write the web page's own words, as a file to translate."""
    morphkey.export_labels(output, labels=labels, overwrite=overwrite)
    print(f"Wrote {output}. Translate it, and give it to `morphkey export web` with --labels.")


def try_(*models: ModelFile, page: _Page = _Page()) -> None:
    """Open the keyboard in a browser."""
    path, opened = morphkey.try_model(models, **page.chosen())
    print(path.as_uri())
    outcome = "If the browser cannot show it" if opened else "No browser was found. Open that address in one. Or"
    print(f"{outcome}, `morphkey export web MODEL -o keyboard.html` writes the page where you like.", file=sys.stderr)


def trial(
    *logs: Annotated[Path, argument("LOG", "Logs that the page saved, or their folder.", required=True)],
    sheet: Annotated[Path | None, option("FILE", "Also write a CSV file with a row for each sentence.")] = None,
    overwrite: options.Overwrite = False,
    as_json: options.AsJson = False,
) -> None:
    """Report the results of a typing trial.

    It gives speed, taps, errors and uptake, from the logs that the page saved.
    """
    output = Output(sheet, TRIAL_SHEET, logs, overwrite) if sheet else None
    results = morphkey.analyse_trial(logs)
    if output:
        from morphkey.base.spreadsheet import spreadsheet

        first = results.sentences[0]
        rows = ((*row[:-1], *row.counts) for row in results.sentences)
        output.write(spreadsheet((*first._fields[:-1], *first.counts._fields), rows).encode(errors="replace"))
    if as_json:
        print(json.dumps(results.as_json(), ensure_ascii=False))
    else:
        _print_results(results)


def _print_results(results: "TrialResults") -> None:
    people = "1 person" if results.people == 1 else f"{results.people} people"
    intervals = " Figures are means over people, with 95% intervals." if results.people > 1 else ""
    print(f"{people} copied {len(results.sentences):,} sentences.{intervals}\n")
    rows = [
        [label, *(_written(means[measure], measure) for means in results.means.values())]
        for measure, label in _LABELS.items()
    ]
    print_table([["", *results.means], *rows])
    for (first, second), differences in results.differences.items():
        print(f"\n{first} less {second}, within each person:")
        print_table([_difference_row(measure, differences[measure]) for measure in _COMPARED], indent="  ")
    print(f"\nSignature: {results.signature}")


def _difference_row(measure: str, mean: "Mean | None") -> list[str]:
    p_value = "" if not mean or mean.p_value is None else f", p = {mean.p_value:.2g}"
    return [_LABELS[measure], _written(mean, measure, "+") + p_value]


def _written(mean: "Mean | None", measure: str, sign: str = "") -> str:
    if not mean:
        return "-"
    style = f"{sign}.{2 if measure.endswith('per_character') else 1}f"
    return f"{mean.value:{style}}" + ("" if mean.low is None else f" ({mean.low:{style}} to {mean.high:{style}})")

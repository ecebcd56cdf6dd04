"""Writing a study's results into its folder."""

import base64
import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from morphkey.base.kinds import has_receipt, kind_of
from morphkey.base.outputs import Output, make_folder, write_together
from morphkey.base.version import VERSION
from morphkey.report.kinds import STUDY
from morphkey.report.pages import render_page
from morphkey.report.study import data_tables, model_tables, plots
from morphkey.report.tables import Best, Table
from morphkey.study.comparison import Row
from morphkey.study.fitting import best_epoch
from morphkey.study.presets import LEAST_EPOCHS
from morphkey.study.results import Study

_TYPING = ("cpc", "ksr", "word_part_percent", "real_morph_percent")
_PERPLEXITY = ("word_perplexity", "char_perplexity", "paper_word_perplexity", "paper_char_perplexity")
_TRAINING = ("subword_perplexity", "unknown_percent", "vocabulary", "best_epoch", "epochs", "seconds")
_TABLES = ("runs.csv", "baselines.csv", "curve.csv", "tables.md", "tables.tex", "report.html")
_FIGURES = tuple(f"{name}.{suffix}" for name in ("figure-1", "savings", "fine-tuning") for suffix in ("pdf", "svg"))

_SMOKE_MARK = "Smoke test: not a result"
_SMOKE_WARNING = (
    "This is a smoke test of the plumbing, and none of its figures is a result. Its tiny models had a few seconds of"
    " training, so winners and p-values are left out. For results, use the preset cpu or paper."
)

_LATEX_NEEDS = (
    "% Needs \\usepackage{booktabs,graphicx}, and XeLaTeX or LuaLaTeX with a font for the language's letters.\n"
)


def study_outputs(folder: Path, inputs: object, overwrite: bool) -> dict[str, Output]:
    """Every file that a study may write, by name."""
    make_folder(folder)
    # A figure has no signature, so without a receipt the report beside it speaks for it.
    is_reused = kind_of(folder / "report.html") is STUDY
    vouched = [name for name in _FIGURES if is_reused and not has_receipt(folder / name)]
    return {name: Output(folder / name, STUDY, inputs, overwrite or name in vouched) for name in _TABLES + _FIGURES}


def write_study(study: Study, outputs: Mapping[str, Output]) -> None:
    contents = _contents(study)
    # What this study lacks is removed: an earlier study's curve would pass for this one's.
    write_together({output: contents.get(name) for name, output in outputs.items()})


def _contents(study: Study) -> dict[str, bytes]:
    rows, baselines, curve = map(study.rows, (study.runs, study.baselines, study.curve))
    contents = {
        "runs.csv": _csv(("model", "fold", *_PERPLEXITY, "paper_cpc", "paper_ksr", *_TYPING, *_TRAINING), rows),
        "baselines.csv": _csv(("model", "fold", *_TYPING), baselines),
    }
    tables = _tables(study)
    figures = [plots.savings_by_perplexity(rows), plots.validation_losses(study)]
    if curve:
        contents["curve.csv"] = _csv(("model", "percent", *_PERPLEXITY, *_TRAINING), curve)
        tables.append(model_tables.curve(curve))
        figures.insert(0, plots.data_curve(curve))
    tables = [_marked(study, table) for table in (*tables, _settings(study))]
    images = {}
    for plot in figures:
        if study.settings.is_smoke:
            plot.figure.suptitle(_SMOKE_MARK)
        contents[f"{plot.file}.pdf"] = plot.saved("pdf")
        contents[f"{plot.file}.svg"] = svg = plot.saved("svg")
        images[plot.caption] = base64.b64encode(svg).decode()
    notes = [*study.material.notes, *limits(study)]
    failures = [f"{name} failed: {' '.join(reason.split())}" for name, reason in study.failures.items()]
    remarks = Table("Notes", "Limits and failures", ["Note"], [[note] for note in failures + notes])
    written = [*tables, remarks] if remarks.rows else tables
    contents["tables.md"] = "\n".join(table.markdown() for table in written).encode()
    contents["tables.tex"] = "\n".join([_LATEX_NEEDS, *(table.latex() for table in written)]).encode()
    values = {"tables": tables, "images": images, "notes": notes, "failures": failures}
    values["verdict"] = [_SMOKE_WARNING] if study.settings.is_smoke else model_tables.verdict(study)
    return contents | {"report.html": render_page("study.html", is_best=lambda cell: isinstance(cell, Best), **values)}


def main_tables(study: Study) -> list[Table]:
    return [_marked(study, table) for table in _main_tables(study)]


def _main_tables(study: Study) -> list[Table]:
    return [model_tables.perplexities(study), model_tables.paper_typist(study), model_tables.every_key(study)]


def _marked(study: Study, table: Table) -> Table:
    """Each table of a smoke run says what it is, since any may be copied out alone."""
    if not study.settings.is_smoke:
        return table
    unbolded = [[str(cell) for cell in row] for row in table.rows]
    return table._replace(title=f"{table.title}. {_SMOKE_MARK}", rows=unbolded)


def limits(study: Study) -> list[str]:
    """Where the recipe cut the training short."""
    recipe, notes = study.settings.preset.recipe, []
    histories = [run.trained.history.losses for run in study.runs if run.trained]
    if capped := sum(len(losses) - best_epoch(losses) < recipe.patience for losses in histories):
        caps = [f"epochs={recipe.epochs}"] if recipe.epochs else []
        caps += [f"budget={recipe.budget} units, and at least {LEAST_EPOCHS} epochs"] if recipe.budget else []
        gaining = sum(best_epoch(losses) == len(losses) for losses in histories)
        notes.append(
            f"{capped} of {len(histories)} runs ended at the cap on training ({'; '.join(caps)}) before"
            f" {recipe.patience} epochs without gain, and {gaining} were still gaining."
            " Setting both budget and epochs to null lifts the cap."
        )
    if recipe.validation_units:
        notes.append(f"After each epoch at most {recipe.validation_units:,} units of the validation data are scored.")
    if recipe.least_count > 1:
        notes.append(f"Units seen fewer than {recipe.least_count} times in training count as unknown.")
    return notes


def _tables(study: Study) -> list[Table]:
    return [
        data_tables.sizes(study),
        data_tables.segmenters(study),
        data_tables.variants(study),
        *_main_tables(study),
        model_tables.variance(study),
        model_tables.bootstrap(study),
        model_tables.correlations(study),
        model_tables.fine_tuning(study),
        data_tables.marked_sentences(study),
    ]


def _settings(study: Study) -> Table:
    settings = study.settings
    values = {
        "morphkey": VERSION,
        "preset": settings.preset_name,
        "folds": settings.preset.folds,
        "device": ", ".join(sorted({run.trained.device for run in study.runs if run.trained})),
        **{name: value for name, value in vars(settings.segmenter).items() if value is not None and name != "preset"},
        "segmenter preset": settings.segmenter.preset,
        **vars(settings.preset.recipe),
    }
    rows = [[name, "none" if value is None else str(value)] for name, value in values.items()]
    return Table("Settings", "How this study was run", ["Setting", "Value"], rows, text_columns=2)


def _csv(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    """These hold only our own ASCII names and numbers, so they go without the byte-order mark that trips scripts."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(
        {name: f"{cell:.7g}" if isinstance(cell, float) else cell for name, cell in row.items()} for row in rows
    )
    return text.getvalue().encode()

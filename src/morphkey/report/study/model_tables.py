"""The tables that compare the language models."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from morphkey.evaluate.anova import analyse_variance
from morphkey.evaluate.significance import Interval
from morphkey.report.tables import Best, Table
from morphkey.study.comparison import (
    PAPER_SAVINGS,
    PERPLEXITY,
    REAL_MORPHS,
    SAVINGS,
    Measure,
    Row,
    by_model,
    correlate,
    efforts_to_match,
    gap,
    is_clear,
    rank,
)
from morphkey.study.grid import CURVE_MODELS, FINE_TUNED, KEYBOARD, MODELS, MORPHS, WORD_LIST
from morphkey.study.results import Study

MISSING = "-"
_GROUPS = (
    "Means over the folds. Models that share a letter do not differ by the paper's LSD test. The joint best are in"
    " bold: they are in group a, and the bootstrap of Table B does not find them worse either."
)

Column = dict[str, str]


def verdict(study: Study) -> list[str]:
    """The best model by each measure, in a sentence each."""
    rows, baselines, sentences = study.rows(study.runs), study.rows(study.baselines), []
    for measure, claim in (
        (SAVINGS, "saves the most of the ten models when suggestions follow every key: {:.1f}%"),
        (PAPER_SAVINGS, "saves the most under the paper's typist: {:.2f}%"),
        (PERPLEXITY, "has the lowest word perplexity: {:,.1f}"),
    ):
        if values := by_model(rows, measure.column):
            first, _, joint_best = rank(study, rows, measure)
            rivals = [model for model in joint_best if model != first]
            doubt = f" The tests do not tell it from {', '.join(rivals)}." if rivals else ""
            sentences.append(f"{first} {claim.format(fmean(values[first]))}.{doubt}")
    if len(others := by_model(baselines, "ksr")) == 2:
        ours, plain = fmean(others[KEYBOARD]), fmean(others[WORD_LIST])
        sentences.append(f"After every key, morphkey's own keyboard saves {ours:.1f}%, and a word list {plain:.1f}%.")
    return sentences


def perplexities(study: Study) -> Table:
    rows = study.rows(study.runs)
    word, groups = _ranked(study, rows, PERPLEXITY, ",.1f")
    columns = {
        "Word": word,
        "Group": groups,
        "Character": _means(rows, "char_perplexity", ".3f"),
        "Word, unspelled": _means(rows, "paper_word_perplexity", ",.1f"),
        "Character, unspelled": _means(rows, "paper_char_perplexity", ".3f"),
        "Unknown units, %": _means(rows, "unknown_percent", ".1f"),
        "Vocabulary": _means(rows, "vocabulary", ",.0f"),
    }
    note = (
        f"{_GROUPS} The first two figures add the cost of spelling unknown units. The next two do not, as in the paper,"
        " which favours models that leave more unknown."
    )
    return _by_model("Table 4", "Perplexity on the test text", MODELS, columns, note)


def paper_typist(study: Study) -> Table:
    rows = study.rows(study.runs)
    savings, groups = _ranked(study, rows, PAPER_SAVINGS, ".2f")
    unaided = "No prediction"
    columns = {
        "Clicks a character": {unaided: "1.0000"} | _means(rows, "paper_cpc", ".4f"),
        "Saved, %": {unaided: "0.00"} | savings,
        "Group": groups,
    }
    note = f"{_GROUPS} A word's first morph is typed, and later ones are tapped until one is not in the top three."
    return _by_model("Table 5", "Keystrokes saved under the paper's typist", (unaided, *MODELS), columns, note)


def every_key(study: Study) -> Table:
    rows = study.rows(study.runs + study.baselines)
    savings, groups = _ranked(study, rows, SAVINGS, ".2f")
    columns = {
        "Saved, %": savings,
        "Group": groups,
        "Taps that end inside a word, %": _means(rows, "word_part_percent", ".1f"),
        "Of those, real morphs, %": _means(rows, "real_morph_percent", ".1f"),
    }
    note = (
        f"{_GROUPS} A real morph is a tap that ends on a gold boundary. {KEYBOARD} is our keyboard model, which"
        " alone remembers what it showed earlier in a word. It and the word list learn from the same training"
        " sentences. These savings cannot be compared with those of Table 5."
    )
    return _by_model("Table A", "Suggestions after every key", (*MODELS, KEYBOARD, WORD_LIST), columns, note)


def variance(study: Study) -> Table:
    rows, baselines = study.rows(study.runs), study.rows(study.baselines)
    tasks = {
        "Word perplexity": by_model(rows, "word_perplexity"),
        "Character perplexity": by_model(rows, "char_perplexity"),
        "Clicks a character, the paper's typist": by_model(rows, "paper_cpc"),
        "Clicks a character, after every key": by_model([*rows, *baselines], "cpc"),
    }
    lines = [
        [
            task,
            f"{found.f:,.1f}",
            f"{found.between_freedom}, {found.within_freedom}",
            _p_value(study, found.p_value),
            _four_digits(found.lsd),
        ]
        if (found := analyse_variance(samples))
        else [task, *[MISSING] * 4]
        for task, samples in tasks.items()
    ]
    note = "At the 5% level; it takes two folds. Folds overlap and share one test set, so this overstates certainty."
    return Table(
        "Table 11", "One-way ANOVA and least significant differences", ["Measure", "F", "df", "p", "LSD"], lines, note
    )


def bootstrap(study: Study) -> Table:
    places = {PERPLEXITY: 3, PAPER_SAVINGS: 2, SAVINGS: 2, REAL_MORPHS: 1}
    lines = [
        [model, *(_gap(study, measure, model, places[measure]) for measure in places)]
        for model in (*MODELS[1:], KEYBOARD, WORD_LIST)
    ]
    header = ["Model", "Log word perplexity", "Saved, paper's typist", "Saved, every key", "Real morphs"]
    note = "Intervals (95%) resample test sentences; bold is p < 0.05. The last three columns are percentage points."
    return Table("Table B", f"Each model less {MORPHS}, by paired bootstrap", header, lines, note)


def correlations(study: Study) -> Table:
    rows = study.rows(study.runs)
    lines = [
        [perplexity, typist, f"{found.pearson:.2f}", _p_value(study, found.p_value), f"{found.spearman:.2f}"]
        if (found := correlate(rows, first, second))
        else [perplexity, typist, *[MISSING] * 3]
        for perplexity, first in (("Word", "word_perplexity"), ("Word, unspelled", "paper_word_perplexity"))
        for typist, second in (("The paper's", "paper_ksr"), ("Every key", "ksr"))
    ]
    note = (
        "Between the models' mean log perplexities and mean savings. Below zero, lower perplexity goes with more saved."
    )
    header = ["Perplexity", "Typist", "Pearson", "p", "Spearman"]
    return Table("Table C", "How perplexity goes with savings", header, lines, note, text_columns=2)


def fine_tuning(study: Study) -> Table:
    rows = study.rows(study.runs)
    seconds = _means(rows, "seconds", ".1f")
    efforts = {model: efforts_to_match(study, model) for model in FINE_TUNED}
    columns = {
        "Best epoch": _means(rows, "best_epoch", ".1f"),
        "Epochs run": _means(rows, "epochs", ".1f"),
        "Seconds": seconds,
        "Seconds before": {model: seconds[base] for model, base in FINE_TUNED.items() if base in seconds},
        "Folds matched": {model: f"{len(found)} of {study.settings.preset.folds}" for model, found in efforts.items()},
        "Epochs saved": {
            model: f"{fmean(effort.scratch_epochs - effort.epochs for effort in found):.1f}"
            for model, found in efforts.items()
            if found
        },
        "Seconds saved": {
            model: f"{fmean(effort.scratch_seconds - effort.seconds for effort in found):.1f}"
            for model, found in efforts.items()
            if found
        },
    }
    rate = study.settings.fine_tune_rate or study.settings.preset.recipe.learning_rate
    note = (
        f"The learning rate is {rate:g}. A model matches {MORPHS} when its validation loss first reaches the best"
        f" of {MORPHS} on that fold. Savings are counted there, and leave out the seconds before, which trained the"
        " model that it started from."
    )
    return _by_model("Table D", "What fine-tuning saves", (MORPHS, *FINE_TUNED), columns, note)


def curve(rows: Sequence[Row]) -> Table:
    cells = {
        (row["model"], row["percent"]): f"{row['word_perplexity']:,.0f} ({row['best_epoch']})"
        for row in rows
        if "best_epoch" in row
    }
    lines = [
        [f"{percent}%", *(cells.get((model, percent), MISSING) for model in CURVE_MODELS)]
        for percent in sorted({row["percent"] for row in rows})
    ]
    note = (
        "Word perplexity, and the best epoch in brackets, on fold 1. Validation and test data stay the same throughout."
    )
    return Table("Table E", "The data curve of Figure 1", ["Training data", *CURVE_MODELS], lines, note)


def _by_model(name: str, title: str, models: Sequence[str], columns: dict[str, Column], note: str) -> Table:
    rows = [[model, *(column.get(model, MISSING) for column in columns.values())] for model in models]
    return Table(name, title, ["Model", *columns], rows, note)


def _means(rows: Sequence[Row], column: str, style: str) -> Column:
    return {model: format(fmean(values), style) for model, values in by_model(rows, column).items()}


def _ranked(study: Study, rows: Sequence[Row], measure: Measure, style: str) -> tuple[Column, Column]:
    """Means with standard deviations, the joint best in bold, and each model's letters."""
    cells = _means(rows, measure.column, style)
    for model, values in by_model(rows, measure.column).items():
        if len(values) > 1 and math.isfinite(sum(values)):
            cells[model] += f" ± {stdev(values):{style}}"
    if study.settings.is_smoke:
        return cells, {}
    ranking = rank(study, rows, measure)
    return cells | {model: Best(cells[model]) for model in ranking.joint_best}, ranking.groups


def _gap(study: Study, measure: Measure, model: str, places: int) -> str:
    if (found := gap(study, measure, model)) is None:
        return MISSING
    cell = f"{Interval(found.value, found.low, found.high):+.{places}f}"
    return Best(cell) if is_clear(found) else cell


def _p_value(study: Study, value: float) -> str:
    return MISSING if study.settings.is_smoke else f"{value:.2g}"


def _four_digits(number: float) -> str:
    return f"{number:,.0f}" if number >= 1000 else f"{number:.4g}"

"""The tables that compare the language models."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from morphkey.evaluate.anova import LEVEL, analyse_variance
from morphkey.evaluate.significance import Difference, Interval
from morphkey.report.tables import Best, Table
from morphkey.study.comparison import Row, by_model, correlate, efforts_to_match, gaps_to_morph_model
from morphkey.study.grid import CURVE_MODELS, FINE_TUNED, KEYBOARD, MODELS, MORPHS, WORD_LIST
from morphkey.study.results import Study

MISSING = "-"
_GROUPS = (
    "Means over the folds. Models that share a letter do not differ by the LSD test; group a is the best, in bold."
)

Column = dict[str, str]


def verdict(rows: Sequence[Row], baselines: Sequence[Row]) -> list[str]:
    """The best model by each measure, in a sentence each."""
    sentences = []
    for column, lower_is_better, claim in (
        ("ksr", "cpc", "saves the most of the ten models when suggestions follow every key: {:.1f}%"),
        ("paper_ksr", "paper_cpc", "saves the most under the paper's typist: {:.2f}%"),
        ("word_perplexity", "word_perplexity", "has the lowest word perplexity: {:,.1f}"),
    ):
        if values := by_model(rows, lower_is_better):
            best = min(values, key=lambda model: fmean(values[model]))
            anova = analyse_variance(values)
            groups = anova.groups if anova else {}
            rivals = [model for model in groups if "a" in groups[model] and model != best]
            doubt = f" The folds do not tell it from {', '.join(rivals)}." if rivals else ""
            sentences.append(f"{best} {claim.format(fmean(by_model(rows, column)[best]))}.{doubt}")
    if len(others := by_model(baselines, "ksr")) == 2:
        ours, plain = fmean(others[KEYBOARD]), fmean(others[WORD_LIST])
        sentences.append(f"After every key, morphkey's own keyboard saves {ours:.1f}%, and a word list {plain:.1f}%.")
    return sentences


def perplexities(rows: Sequence[Row]) -> Table:
    word, groups = _ranked(rows, "word_perplexity", "word_perplexity", ",.1f")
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


def paper_typist(rows: Sequence[Row]) -> Table:
    savings, groups = _ranked(rows, "paper_ksr", "paper_cpc", ".2f")
    unaided = "No prediction"
    columns = {
        "Clicks a character": {unaided: "1.0000"} | _means(rows, "paper_cpc", ".4f"),
        "Saved, %": {unaided: "0.00"} | savings,
        "Group": groups,
    }
    note = f"{_GROUPS} A word's first morph is typed, and later ones are tapped until one is not in the top three."
    return _by_model("Table 5", "Keystrokes saved under the paper's typist", (unaided, *MODELS), columns, note)


def every_key(rows: Sequence[Row]) -> Table:
    savings, groups = _ranked(rows, "ksr", "cpc", ".2f")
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


def variance(rows: Sequence[Row], baselines: Sequence[Row]) -> Table:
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
            f"{found.p_value:.2g}",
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
    lines = []
    for model in (*MODELS[1:], KEYBOARD, WORD_LIST):
        gaps = gaps_to_morph_model(study, model)
        lines.append([model, _gap(gaps.loss, 3), _gap(gaps.paper_ksr, 2), _gap(gaps.ksr, 2), _gap(gaps.real_morphs, 1)])
    header = ["Model", "Log word perplexity", "Saved, paper's typist", "Saved, every key", "Real morphs"]
    note = "Intervals (95%) resample test sentences; bold is p < 0.05. The last three columns are percentage points."
    return Table("Table B", f"Each model less {MORPHS}, by paired bootstrap", header, lines, note)


def correlations(rows: Sequence[Row]) -> Table:
    lines = [
        [perplexity, typist, f"{found.pearson:.2f}", f"{found.p_value:.2g}", f"{found.spearman:.2f}"]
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


def fine_tuning(study: Study, rows: Sequence[Row]) -> Table:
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


def _ranked(rows: Sequence[Row], column: str, lower_is_better: str, style: str) -> tuple[Column, Column]:
    """Means with standard deviations, the best group in bold, and each model's letters."""
    anova = analyse_variance(by_model(rows, lower_is_better))
    groups, cells = anova.groups if anova else {}, _means(rows, column, style)
    for model, values in by_model(rows, column).items():
        spread = f" ± {stdev(values):{style}}" if len(values) > 1 and math.isfinite(sum(values)) else ""
        cells[model] = (Best if "a" in groups.get(model, "") else str)(cells[model] + spread)
    return cells, groups


def _gap(difference: Difference | None, places: int) -> str:
    if difference is None:
        return MISSING
    is_clear = difference.p_value is not None and difference.p_value < LEVEL
    return (Best if is_clear else str)(f"{Interval(difference.value, difference.low, difference.high):+.{places}f}")


def _four_digits(number: float) -> str:
    return f"{number:,.0f}" if number >= 1000 else f"{number:.4g}"

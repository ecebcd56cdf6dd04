"""The study on Chukchi and K'iche' with the cpu preset, beside the figures of Kosyak and Tyers (2022)."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import harness

import morphkey
from morphkey.cli.display import progress_display
from morphkey.evaluate.morph_typist import type_by_morphs
from morphkey.evaluate.typist import saved_percent
from morphkey.report.study import model_tables
from morphkey.study.grid import KEYBOARD, MODELS, SINGLE_WAY, WORD_LIST, Grid
from morphkey.study.jobs import Store
from morphkey.study.modelling import restore_model
from morphkey.study.prediction import offered_units
from morphkey.study.results import Study
from morphkey.study.segmenter_task import Cutter, segmenter_job
from morphkey.study.units import words_of

# The paper's Tables 4 and 5, in the order of MODELS.
PAPER = {
    "ckt": {
        "word_perplexity": [176.56, 2553.62, 464.43, 2745.33, 166.58, 163.58, 165.90, 500.85, 265.67, 524.28],
        "paper_ksr": [0.78, 0.27, 0.26, 0.20, 0.77, 0.69, 0.79, 0.62, 0.73, 0.68],
    },
    "quc": {
        "word_perplexity": [32.59, 38.53, 35.29, 148.24, 34.03, 34.32, 32.06, 35.46, 34.10, 54.27],
        "paper_ksr": [3.03, 1.69, 1.46, 2.35, 3.45, 3.49, 3.53, 3.35, 3.53, 4.26],
    },
}
CURVE_LANGUAGE = "quc"


def beside_the_paper(language: str, study: Study) -> None:
    paper = PAPER[language]
    perplexities, typist = model_tables.perplexities(study).rows, model_tables.paper_typist(study).rows[1:]
    header = [language, "word", "character", "word, unspelled", "paper: word", "saved", "paper: saved"]
    lines = (
        [ours[0], f"{ours[1]} {ours[2]}", *ours[3:5], f"{word:,.1f}", f"{typed[2]} {typed[3]}", f"{saved:.2f}"]
        for ours, typed, word, saved in zip(perplexities, typist, *paper.values(), strict=True)
    )
    harness.print_table(header, lines)


def every_key(studies: dict[str, Study]) -> None:
    tables = [model_tables.every_key(study).rows for study in studies.values()]
    header = ["model", *(f"{language}: {name}" for language in studies for name in ("saved", "real morphs"))]
    lines = (
        [model, *(cell for row in rows for cell in (f"{row[1]} {row[2]}", row[4]))]
        for model, *rows in zip((*MODELS, KEYBOARD, WORD_LIST), *tables, strict=True)
    )
    harness.print_table(header, lines)


def limits_of_the_typist(study: Study, folder: Path) -> Iterator[tuple[object, ...]]:
    """What the first fold's morph model saves on the gold and on text like its training data, and what bounds that."""
    store, material = Store(folder / "finished"), study.material
    segmenter = segmenter_job(material, study.settings.segmenter, cut_text=True)
    cut = Cutter(store.get(segmenter))
    first = next(Grid(material, dict.fromkeys(SINGLE_WAY, cut), study.settings).folds(segmenter))
    network, vocabulary, _ = restore_model(store.get(first.training))
    offers = (
        lambda line: offered_units(network, vocabulary, line),
        lambda line: [unit in vocabulary.ids for unit in line.split(" ")],
        lambda line: [True] * len(line),
    )
    for name, lines in (("gold", material.typed), ("test text, cut by ncrf", list(map(cut, material.test)))):
        yield name, *(saved_percent(type_by_morphs(words_of(line), offer(line)) for line in lines) for offer in offers)


def with_everyday_text(data: Path, output: Path, workers: int | None) -> None:
    """The first fold again, with everyday sentences beside the scripture."""
    texts = [data / "text.txt", data / "everyday.txt"]
    gold, test = data / "gold.tsv", data / "test.tsv"
    study = morphkey.run_study(texts, gold=gold, test=test, output=output, folds=1, curve=False, workers=workers)
    rows = ((row["model"], f"{row['paper_ksr']:.2f}") for row in study.rows(study.runs))
    harness.print_table(["with everyday text", "saved"], rows)


def minutes_and_epochs(study: Study) -> tuple[float, float]:
    rows = study.rows(study.runs)
    return sum(row["seconds"] for row in rows) / 60 / study.settings.preset.folds, fmean(row["epochs"] for row in rows)


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("output", type=Path, help="a folder for the two studies, which resume if it holds them")
    parser.add_argument("--workers", type=int)
    options, studies = parser.parse_args(), {}
    for language in PAPER:
        data = options.data / language
        with progress_display() as progress:
            studies[language] = morphkey.run_study(
                data / "text.txt",
                gold=data / "gold.tsv",
                test=data / "test.tsv",
                output=options.output / language,
                folds=3,
                curve=language == CURVE_LANGUAGE,
                workers=options.workers,
                progress=progress,
            )
        beside_the_paper(language, studies[language])
    with_everyday_text(options.data / "quc", options.output / "quc-everyday", options.workers)
    every_key(studies)
    harness.print_table(
        ["typed", "MS", "every known morph offered", "every morph offered"],
        (
            [f"{language}: {name}", *figures]
            for language, study in studies.items()
            for name, *figures in limits_of_the_typist(study, options.output / language)
        ),
    )
    with_curve = studies[CURVE_LANGUAGE]
    curve = model_tables.curve(with_curve.rows(with_curve.curve))
    harness.print_table(curve.header, curve.rows)
    header = ["language", "minutes training a fold", "epochs a run"]
    harness.print_table(header, ([language, *minutes_and_epochs(study)] for language, study in studies.items()))


if __name__ == "__main__":
    main()

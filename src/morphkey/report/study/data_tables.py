"""The tables about the data and the segmenters, and the marked sentences."""

from morphkey.evaluate.perplexity import Size
from morphkey.evaluate.significance import Interval, written
from morphkey.report.tables import Best, Table
from morphkey.study.grid import SINGLE_WAY
from morphkey.study.results import Study
from morphkey.study.units import OPEN, in_paper_style, text_of

_EXAMPLES, _EXAMPLE_LENGTH = 3, 60


def sizes(study: Study) -> Table:
    material = study.material
    training, validation = material.fold(1, study.settings.seed)
    gold = [
        [" ".join(word[0] for word in material.orthography.find_words(p.text)) for p in corpus.passages() if p.analyses]
        for corpus in (material.for_segmenters, material.gold_test)
    ]
    parts = {
        "Unannotated": material.modelling + material.test,
        "Unannotated: training": training,
        "Unannotated: validation": validation,
        "Unannotated: test": material.test,
        "Annotated": gold[0] + gold[1],
        "Annotated: training": gold[0],
        "Annotated: test": gold[1],
    }
    rows = [[name, f"{len(part):,}", f"{Size.of(part).words:,}"] for name, part in parts.items()]
    note = "Training and validation are those of the first fold. No sentence is in two parts."
    return Table("Table 1", "Sizes of the data", ["Data", "Sentences", "Words"], rows, note)


def segmenters(study: Study) -> Table:
    best = max(result.scores["f1"] for result in study.segmenters.values())
    rows = [
        [
            method,
            (Best if scores["f1"] == best else str)(f"{scores['f1']:.1f}"),
            Interval(scores["f1"], scores["f1_low"], scores["f1_high"]).span(".1f"),
            *(written(scores[name]) for name in ("precision", "recall", "words")),
        ]
        for method, (scores, _) in sorted(study.segmenters.items(), key=lambda item: -item[1].scores["f1"])
    ]
    header = ["Segmenter", "F1", "95% interval", "Precision", "Recall", "Words right"]
    note = f"Percentages on the annotated test data. MS in the other tables is {study.settings.segmenter.method}."
    return Table("Table 2", "Morph boundaries found", header, rows, note)


def variants(study: Study) -> Table:
    rows = [["Input text", text_of(study.example)], ["Gold", in_paper_style(study.example)]]
    rows += [[method, in_paper_style(result.example)] for method, result in study.segmenters.items()]
    note = "The sign # means that the word goes on, and $ ends a word of several units."
    return Table(
        "Table 3", "One sentence as each segmenter cuts it", ["Variant", "Example"], rows, note, text_columns=2
    )


def marked_sentences(study: Study) -> Table:
    lines = study.material.typed

    def unfit(index: int) -> tuple[bool, bool]:
        return len(text_of(lines[index])) > _EXAMPLE_LENGTH, lines[index].count(OPEN + " ") < 3

    runs = [run for run in study.runs if run.model in SINGLE_WAY and run.fold == 1]
    rows = []
    for index in sorted(range(len(lines)), key=unfit)[:_EXAMPLES]:
        rows.append(["Gold", in_paper_style(lines[index]), ""])
        rows += [
            [run.model, run.paper.marked[index], run.every_key.marked[index]]
            for run in runs
            if run.paper and run.every_key
        ]
    note = "Square brackets hold what one tap wrote. These are the first short test sentences with several cuts."
    header = ["Model", "The paper's typist", "Suggestions after every key"]
    return Table("Table 13", "Sentences as they were typed", header, rows, note, text_columns=3)

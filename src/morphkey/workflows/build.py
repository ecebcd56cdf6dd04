"""From files to a keyboard model."""

from dataclasses import replace
from typing import Any, get_args

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import with_findings
from morphkey.base.progress import Meter, Progress, silent
from morphkey.corpus import limits
from morphkey.corpus.checks import refuse_unbroken
from morphkey.corpus.reading import Part, ReadOptions, read_never
from morphkey.corpus.sources import Source, Sources, as_sources
from morphkey.evaluate.estimate import estimate_savings
from morphkey.keyboard.lm.fitting.fitter import KeyboardFitter, KeyboardSettings
from morphkey.keyboard.tables import NewWords
from morphkey.keyboard.withheld import withhold
from morphkey.model import Model
from morphkey.report.build import build_report
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings
from morphkey.segment.registry import warn_of_unused_settings
from morphkey.text.spellers import open_speller
from morphkey.workflows.checking import check_corpus, check_letters
from morphkey.workflows.prepare import prepare
from morphkey.workflows.saving import ModelFiles
from morphkey.workflows.train_segmenter import fit_segmenter

SMALLEST_MEGABYTES = 0.05


@with_findings
def build(
    files: Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    never: Sources = None,
    keep: Sources = None,
    segmenter: str = "auto",
    new_words: NewWords = "sure",
    speller: StrPath | None = None,
    attested_only: bool = False,
    size: float | None = None,
    seed: int = 0,
    output: StrPath | None = None,
    report: StrPath | None = None,
    overwrite: bool = False,
    write_as: Source | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Model:
    """Build a keyboard model. Savings are estimated on held-out text, into `model.estimate`; then all text is learned.

    Rare names that `keep` does not list are left out, as is all that `never` forbids: see `model.withheld`.
    `new_words` says which whole words to offer that the text lacks: none, those that are sure, or all. With `speller`,
    an HFST transducer or a Hunspell dictionary, they are only those that it accepts.
    `size` is the most megabytes that the keyboard may take. `output` and `report` are the model file and the HTML page
    to write, which change together or not at all. `settings` go to the segmenter, as in `train_segmenter`.
    """
    if size is not None and not SMALLEST_MEGABYTES <= size <= 1000:
        raise InputError(f"A size of {size} MB will not do.", f"Give one from {SMALLEST_MEGABYTES} to 1000.")
    if new_words not in get_args(NewWords):
        raise InputError(f"There is no choice {new_words!r} for new words.", "Choose none, sure or all.")
    reading = replace((reading or ReadOptions()).writing_as(write_as), limit=limits.KEYBOARD)
    files, gold, affixes = map(as_sources, (files, gold, affixes))
    never, keep = as_sources(never, are_words=True), as_sources(keep, are_words=True)
    inputs = (files, gold, affixes, never, keep, speller, reading, settings.get("grammar"))
    results = ModelFiles(output, report, inputs, overwrite)
    chosen = SegmenterSettings(segmenter, seed, **settings)
    forbidden, kept = (read_never(lines, reading) if lines else [] for lines in (never, keep))
    parts: Part = {"text": files, "gold": gold, "affixes": affixes}
    corpus, orthography = prepare(parts, never=[*never, *keep], reading=reading, progress=progress)[:2]
    refuse_unbroken(corpus)
    data = training_data(corpus, orthography)
    withheld = withhold(corpus, orthography, data.words, forbidden, kept)
    data = data.without(withheld.words)
    if not data.words:
        cause = " Each is forbidden, or is a name that too few sentences have." if withheld.words else ""
        problem = "There are no words to build a keyboard from." + cause
        raise InputError(problem, "Give a text or a word list.", corpus.source)
    check_letters(data.words, corpus.source)
    checker = open_speller(speller, data.words) if speller else None
    progress("Checking")
    problems = check_corpus(corpus, orthography)
    model = fit_segmenter(data, orthography, chosen, progress)
    warn_of_unused_settings([model.method], settings)

    wanted = KeyboardSettings(withheld.words, attested_only, size, seed, withheld.never, new_words, checker)
    numbering, training = Meter(progress, "Fitting the keyboard").parts(4, 29)
    fitter = KeyboardFitter(corpus, orthography, model.boundaries(data), wanted, numbering)
    files_read = corpus.files
    # The fitter has the text as numbers now, and counting its n-grams needs the room.
    del corpus, data
    fitter.train(training)
    estimate = estimate_savings(fitter, with_curve=bool(report), progress=progress)
    record = estimate.as_json() if estimate else None
    tables = fitter.fit(fitter.tokens, Meter(progress, "Learning from all the text"))
    model = model.with_keyboard(tables, fitter.vocabulary(), record)
    model = replace(model, inputs=inputs, withheld=withheld)
    progress("Writing the report" if report else "Finishing")
    page = build_report(model, files_read, estimate, problems) if report else None
    results.write(model, page)
    return model

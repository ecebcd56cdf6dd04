"""From files to a keyboard model."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn, with_findings
from morphkey.base.progress import Meter, Progress, silent
from morphkey.corpus.corpus import Passage
from morphkey.corpus.reading import Part, ReadOptions, read_never
from morphkey.corpus.sources import Sources
from morphkey.evaluate.keystrokes import score_keystrokes
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.lm.fitting.fitter import KeyboardFitter, KeyboardSettings
from morphkey.keyboard_training import add_keyboard, cut_words
from morphkey.model import Model
from morphkey.report.build import CurvePoint, build_report
from morphkey.segment.data import training_data
from morphkey.segment.protocol import SegmenterSettings
from morphkey.segment.registry import warn_of_unused_settings
from morphkey.text.orthography import Orthography
from morphkey.workflows.prepare import prepare
from morphkey.workflows.saving import ModelFiles
from morphkey.workflows.train_segmenter import fit_segmenter

SMALLEST_MEGABYTES = 0.05
MOST_CHARACTERS = 50_000_000
CURVE_SHARES = (1 / 25, 1 / 5)


@with_findings
def build(
    files: Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    never: Sources = None,
    segmenter: str = "auto",
    attested_only: bool = False,
    size: float | None = None,
    seed: int = 0,
    output: StrPath | None = None,
    report: StrPath | None = None,
    overwrite: bool = False,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Model:
    """Build a keyboard model. Savings are estimated on held-out text, into `model.estimate`; then all text is learned.

    `size` is the most megabytes that the keyboard may take. `output` and `report` are the model file and the HTML page
    to write, which change together or not at all. `settings` go to the segmenter, as in `train_segmenter`.
    """
    if size is not None and not SMALLEST_MEGABYTES <= size <= 1000:
        raise InputError(f"A size of {size} MB will not do.", f"Give one from {SMALLEST_MEGABYTES} to 1000.")
    inputs = (files, gold, affixes, never, reading, settings.get("grammar"))
    results = ModelFiles(output, report, inputs, overwrite)
    chosen, reading = SegmenterSettings(segmenter, seed, **settings), reading or ReadOptions()
    entries = read_never(never, reading) if never else []
    parts: Part = {"text": files, "gold": gold, "affixes": affixes}
    corpus, orthography, _ = prepare(
        parts, never=never, reading=reading, progress=progress, most_characters=MOST_CHARACTERS
    )
    data = training_data(corpus, orthography)
    forbidden = _forbidden_words(entries, orthography)
    for word in forbidden:
        data.words.pop(word, None)
        data.gold.pop(word, None)
    if not data.words:
        raise InputError("There are no words to build a keyboard from.", "Give a text or a word list.", corpus.source)
    model = fit_segmenter(data, orthography, chosen, progress)
    warn_of_unused_settings([model.method], settings)

    cuts = cut_words(model, data, Meter(progress, "Cutting the words"))
    wanted = KeyboardSettings(forbidden, attested_only, size, seed)
    fitter = KeyboardFitter(corpus, orthography, cuts, wanted, Meter(progress, "Fitting the keyboard"))
    curve = _curve(fitter, (*CURVE_SHARES, 1) if report else (1,), progress)
    estimate = curve[-1].scores.as_json() if curve else None
    model = add_keyboard(model, fitter, Meter(progress, "Learning from all the text"), estimate)
    page = build_report(model, corpus, cuts, curve, Meter(progress, "Writing the report")) if report else None
    results.write(model, page)
    return replace(model, inputs=inputs)


def _forbidden_words(entries: Collection[str], orthography: Orthography) -> frozenset[str]:
    words = set()
    for entry in entries:
        if len(parts := entry.split()) > 1:
            warn(Finding("never", f"The entry {entry!r} in the never list has several words. Each is forbidden."))
        for part in parts:
            found = [word[0] for word in orthography.find_words(part)]
            words |= {orthography.normalise(word) for word in (part, *(found if len(found) == 1 else ()))}
    return frozenset(words - {""})


def _curve(fitter: KeyboardFitter, shares: tuple[float, ...], progress: Progress) -> list[CurvePoint]:
    """Savings on the held-out text, for keyboards made from these shares of the rest."""
    test = [Passage(sentence, "", 0) for sentence in fitter.test.sentences()]
    points: dict[int, CurvePoint] = {}
    for share in shares if test else ():
        amount = f"{share:.0%} of the text" if share < 1 else "all but the held-out text"
        part = fitter.training_part(share)
        if counts := part.word_counts():
            keyboard = Keyboard(fitter.fit(part, Meter(progress, f"Learning from {amount}")), fitter.orthography)
            words, step = sum(counts.values()), "Estimating its savings"
            points[words] = CurvePoint(words, score_keystrokes(keyboard, counts, test, progress=progress, step=step))
    return list(points.values())

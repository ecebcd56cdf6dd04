"""From a recipe to a keyboard model."""

from dataclasses import replace
from typing import Any, NamedTuple

from morphkey.base.files import StrPath
from morphkey.base.findings import with_findings
from morphkey.base.progress import Meter, Progress, silent
from morphkey.corpus import limits
from morphkey.corpus.checks import refuse_unbroken
from morphkey.corpus.reading import ReadOptions
from morphkey.corpus.sources import Source, Sources
from morphkey.evaluate.estimate import estimate_savings, variety_figures
from morphkey.keyboard.lm.fitting.fitter import KeyboardFitter, KeyboardSettings
from morphkey.keyboard.suggestion import HowMany
from morphkey.keyboard.tables import NewWords
from morphkey.keyboard.withheld import withhold
from morphkey.model import Model
from morphkey.recipe import Recipe
from morphkey.report.build import build_report
from morphkey.segment.data import training_data
from morphkey.segment.registry import warn_of_unused_settings
from morphkey.workflows.checking import check_corpus, check_letters, chosen_speller
from morphkey.workflows.guarding import check_storable, fit_guarded
from morphkey.workflows.prepare import Material, as_recipe, read
from morphkey.workflows.saving import ModelFiles


@with_findings
def build(
    files: Recipe | Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    private: Sources = None,
    public: Sources = None,
    typical: Sources = None,
    second_language: Sources = None,
    never: Sources = None,
    keep: Sources = None,
    segmenter: str | None = None,
    new_words: NewWords | None = None,
    offer: HowMany | None = None,
    speller: StrPath | None = None,
    attested_only: bool | None = None,
    size: float | None = None,
    seed: int | None = None,
    output: StrPath | None = None,
    report: StrPath | None = None,
    overwrite: bool = False,
    write_as: Source | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Model:
    """Build a keyboard model. Savings are estimated on held-out text, into `model.estimate`; then all text is learned.

    `private` are more texts, of which nothing rare is stored. A chat is private unless it is given as `public`.
    `typical` are more texts, which are like what people will write, as any chat is taken to be. The words of
    `second_language` are offered only whole. `model.varieties` has the kinds of text that were found.
    Rare names that `keep` does not list are left out, as is all that `never` forbids: see `model.withheld`.
    `new_words` says which whole words to offer that the text lacks: "none", "sure" (the default) or "all". With
    `speller`, an HFST transducer or a Hunspell dictionary, they are only those that it accepts.
    With `offer="few"`, a suggestion is shown only if it is expected to repay reading it. The default is "many".
    `size` is the most megabytes that the keyboard may take. `output` and `report` are the model file and the HTML page
    to write, which change together or not at all. `settings` go to the segmenter, as in `train_segmenter`.
    """
    recipe = as_recipe(files, gold=gold, affixes=affixes, never=never, keep=keep, speller=speller)
    recipe = recipe.changed(private=private, public=public, typical=typical, second_language=second_language)
    recipe = recipe.changed(reading=reading, write_as=write_as, segmenter=segmenter, seed=seed, **settings)
    recipe = for_keyboard(recipe.changed(new_words=new_words, offer=offer, attested_only=attested_only, size=size))
    results = ModelFiles(output, report, recipe.files, overwrite)
    built = Training(recipe, read(recipe, progress), progress).finish(with_report=bool(report))
    results.write(built.model, built.report)
    return built.model


def for_keyboard(recipe: Recipe) -> Recipe:
    return replace(recipe, reading=replace(recipe.reading, limit=limits.KEYBOARD))


class Trained(NamedTuple):
    model: Model
    report: bytes | None


class Training:
    """It reads no text and writes no file.

    It is made in two steps so that the corpus can be freed between them, since counting n-grams needs the room.
    """

    def __init__(self, recipe: Recipe, material: Material, progress: Progress) -> None:
        """Decide what is left out, train the segmenter, and turn the text into numbers."""
        corpus, orthography = material.corpus, material.orthography
        refuse_unbroken(corpus)
        data = training_data(corpus, orthography)
        both, second = material.both_languages, training_data(material.second_language, orthography)
        withheld = withhold(both, orthography, data.words.keys() | second.words.keys(), material.wishes)
        check_storable(material, data, withheld)
        words = data.without(withheld.words).words
        check_letters(words, corpus.source)
        speller = chosen_speller(recipe, corpus, words)
        progress("Checking")
        self._problems = [*recipe.notes, *check_corpus(corpus, orthography, recipe.reading.kept_lines)]
        model, boundaries = fit_guarded(material, data, withheld, recipe.segmenter, progress)
        warn_of_unused_settings([model.method], recipe.method_options)

        withheld = model.withheld or withheld
        settings = KeyboardSettings(
            left_out=withheld.words,
            kept=material.wishes.kept(corpus, orthography),
            attested_only=recipe.attested_only,
            megabytes=recipe.size,
            seed=recipe.segmenter.seed,
            never=withheld.never,
            new_words=recipe.new_words,
            offer=recipe.offer,
            speller=speller,
        )
        numbering, self._meter = Meter(progress, "Fitting the keyboard").parts(4, 29)
        self._fitter = KeyboardFitter(both, orthography, boundaries, settings, numbering)
        self._model = replace(model, inputs=recipe.files)
        self._files, self._progress = both.files, progress

    def finish(self, with_report: bool) -> Trained:
        """Fit the keyboard, estimate its savings on held-out text, and then learn from all the text."""
        fitter, progress = self._fitter, self._progress
        fitter.train(self._meter)
        estimate = estimate_savings(fitter, with_curve=with_report, progress=progress)
        tables = fitter.fit(fitter.tokens, Meter(progress, "Learning from all the text"))
        model = self._model.with_keyboard(tables, fitter.vocabulary(), estimate.as_json() if estimate else None)
        model = replace(model, varieties=tuple(estimate.varieties if estimate else variety_figures(fitter, {}, {})))
        progress("Writing the report" if with_report else "Finishing")
        return Trained(model, build_report(model, self._files, estimate, self._problems) if with_report else None)

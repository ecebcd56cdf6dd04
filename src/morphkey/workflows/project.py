"""Building the keyboards that a project describes. The app and the command line both come here."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, collect_findings
from morphkey.base.outputs import make_folder
from morphkey.base.progress import Progress, silent
from morphkey.corpus.reading import UNREAD
from morphkey.keyboard.vocabulary import Vocabulary
from morphkey.model import Model, Origin, load
from morphkey.project.built import keep_only
from morphkey.project.folder import Project, open_project
from morphkey.project.layout import BUILD, SHARE
from morphkey.project.recipes import project_recipes
from morphkey.project.summary import SUMMARY, Built, Card, Difference, Figures, Summary, last_build
from morphkey.recipe import Recipe
from morphkey.workflows.build import Trained, Training, for_keyboard
from morphkey.workflows.cards import deal_cards
from morphkey.workflows.editions import remember_editions
from morphkey.workflows.prepare import prepare, read_files

_SHOWN_WORDS = 12


@dataclass(frozen=True)
class ProjectBuild:
    models: dict[Path, Model]
    """One for each script, by the file that it was saved as."""
    findings: tuple[Finding, ...]
    is_overruled: bool
    """Whether the overrides made it another build than the project's own, so that it cannot be exported from build/."""


def build_project(
    folder: StrPath = ".", *, report: bool = True, progress: Progress = silent, **overrides: Any
) -> ProjectBuild:
    """Build into the project's build/ folder. Until all is ready, the last build stays as it is.

    `overrides` are arguments of `build`, for this once. Those that name files add to the project's.
    """
    project = open_project(folder)
    project.clear_wrecks()
    own, earlier = project_recipes(project), last_build(project)
    recipes = {script: for_keyboard(recipe.changed(**overrides)) for script, recipe in own.items()}
    # The stamps come before the reading, so that a file which changes meanwhile leaves the build out of date.
    stamps = {script: recipe.stamp() for script, recipe in recipes.items()}
    is_overruled = bool(overrides) and any(stamps[script] != recipe.stamp() for script, recipe in own.items())
    with collect_findings() as findings:
        trained, cards = _train_all(recipes, report, progress)

    models, built, made = {}, {}, dict[StrPath, bytes]()
    for script, (model, page) in trained.items():
        made[path := project.model_path(script)] = model.to_bytes()
        if page:
            made[project.report_path(script)] = page
        built[script] = Built(sha256(made[path]).hexdigest(), stamps[script])
        models[path] = replace(model, origin=Origin(path, built[script].digest))
    first = next(iter(models.values()))
    before = _vocabulary_before(project, earlier) or first.vocabulary
    summary = Summary(
        keyboards=list(map(_figures, recipes, models.values())),
        earlier=earlier.keyboards if earlier else [],
        added=_only_in(first.vocabulary, before),
        removed=_only_in(before, first.vocabulary),
        warnings=list(dict.fromkeys(project.without_folder(str(each._replace(changes=()))) for each in findings)),
        unread=list(dict.fromkeys(project.without_folder(each.source) for each in findings if each.kind == UNREAD)),
        cards=cards,
        models=built,
        varieties=[each._replace(sources=list(map(project.without_folder, each.sources))) for each in first.varieties],
        is_overruled=is_overruled,
    )
    _save(project, summary, made)
    return ProjectBuild(models, tuple(findings), is_overruled)


def _train_all(
    recipes: dict[str, Recipe], with_report: bool, progress: Progress
) -> tuple[dict[str, Trained], dict[str, list[Card]]]:
    """The files are read once for all the scripts. The cards are in the first."""
    first = next(iter(recipes.values()))
    # A table of the user's own tells the readers how glossed syllabics are spelled, which the built-in ones need not.
    tables = (each.reading.write_as for each in recipes.values() if isinstance(each.reading.write_as, Path))
    files = read_files(first.changed(write_as=next(tables, None)), progress)
    trained, cards = dict[str, Trained](), dict[str, list[Card]]()
    for script, recipe in recipes.items():
        # A spelling checker knows one script.
        recipe = recipe if recipe is first else recipe.without("speller")
        material = prepare(recipe, files, progress)
        trained[script] = Training(recipe, material, progress).finish(with_report)
        cards = cards or deal_cards(trained[script].model, material.corpus, progress)
    return trained, cards


def _save(project: Project, summary: Summary, made: dict[StrPath, bytes]) -> None:
    with project.locked():
        before = last_build(project)
        # The files to hand out go first, so that no failure can leave them beside a newer build.
        if not before or before.models != summary.models:
            remember_editions(project)
            keep_only(project, SHARE, ())
        make_folder(project.path(BUILD))
        summary.save(project, made)
        keep_only(project, BUILD, {*map(Path, made), project.path(SUMMARY)})


def build_for_app(folder: StrPath, *, progress: Progress) -> None:
    """The models stay behind in their files, since the app has no use for them in memory."""
    build_project(folder, progress=progress)


def _vocabulary_before(project: Project, earlier: Summary | None) -> Vocabulary | None:
    with suppress(InputError):
        if earlier and earlier.keyboards[0].script == project.scripts[0]:
            return load(project.model_path(project.scripts[0])).vocabulary
    return None


def _only_in(words: Vocabulary, others: Vocabulary) -> Difference:
    only = Counter({word: count for word, count in words.counts.items() if word not in others.counts})
    return Difference(len(only), [words.written.get(word, word) for word, _ in only.most_common(_SHOWN_WORDS)])


def _figures(script: str, model: Model) -> Figures:
    counts, names = model.vocabulary.counts, model.withheld.names if model.withheld else ()
    kept = sum(name.kept for name in names)
    figures = Figures(script, sum(counts.values()), len(counts), len(model.gold_words), kept, len(names) - kept)
    figures = figures._replace(private_words=len(model.withheld.private) if model.withheld else 0)
    if not (estimate := model.estimate):
        return figures
    low, high = estimate["saved_percent_interval"]
    return figures._replace(
        saved=estimate["saved_percent"],
        low=low,
        high=high,
        word_list=estimate["word_list"]["saved_percent"],
        unseen=estimate["unseen_words_percent"],
    )

"""Building the keyboards that a project describes. The app and the command line both come here."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, collect_findings
from morphkey.base.outputs import make_folder
from morphkey.base.progress import Progress, silent
from morphkey.corpus.reading import Part
from morphkey.keyboard.vocabulary import Vocabulary
from morphkey.model import Model, load
from morphkey.project.folder import BUILD, Project, open_project
from morphkey.project.stamps import stamps
from morphkey.project.summary import Difference, Figures, Summary, last_build
from morphkey.workflows.build import build
from morphkey.workflows.cards import deal_cards
from morphkey.workflows.sources import UNREAD, project_inputs

_SHOWN_WORDS = 12


@dataclass(frozen=True)
class ProjectBuild:
    models: dict[Path, Model]
    """One for each script, by the file that it was saved as."""
    findings: tuple[Finding, ...]


def build_project(folder: StrPath = ".", *, progress: Progress = silent, **overrides: Any) -> ProjectBuild:
    """Build into the project's build/ folder. Until all is ready, the last build stays as it is.

    `overrides` are arguments of `build`, for this once. Those that name files add to the project's.
    """
    project = open_project(folder)
    stamped, earlier = stamps(project), last_build(project)
    models, made = {}, dict[StrPath, bytes]()
    make_folder(built := project.path(BUILD))
    # A report quotes the texts, so even one that a killed build leaves behind must lie in the project.
    with collect_findings() as findings, TemporaryDirectory(prefix=".", dir=built) as scratch:
        arguments = project.learning() | project_inputs(project, overrides, progress)
        for script in project.scripts:
            path, report = project.model_path(script), Path(scratch, "report.html")
            models[path] = build(
                **arguments, write_as=project.file_or_name(script) or None, report=report, progress=progress
            )
            made |= {path: models[path].to_bytes(), project.report_path(script): report.read_bytes()}
            # A spelling checker knows one script.
            arguments["speller"] = None
    first = next(iter(models.values()))
    before = _vocabulary_before(project, earlier) or first.vocabulary
    texts: Part = {"text": arguments["files"], "gold": arguments["gold"]}
    summary = Summary(
        stamps=stamped,
        keyboards=list(map(_figures, project.scripts, models.values())),
        earlier=earlier.keyboards if earlier else [],
        added=_only_in(first.vocabulary, before),
        removed=_only_in(before, first.vocabulary),
        warnings=list(dict.fromkeys(project.without_folder(str(each._replace(changes=()))) for each in findings)),
        unread=[finding.source for finding in findings if finding.kind == UNREAD],
        cards=deal_cards(first, texts, arguments["reading"].writing_as(project.first_script), progress),
    )
    summary.save(project, made)
    return ProjectBuild(models, tuple(findings))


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

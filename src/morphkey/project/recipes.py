"""From a project's files, settings and answers to the recipe of each of its keyboards."""

from collections.abc import Iterator

from morphkey.base.errors import InputError
from morphkey.base.findings import Finding
from morphkey.corpus.corrections import Correction
from morphkey.corpus.inputs import Input
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.reading import PASSED_OVER, ReadFile, left_out, not_read
from morphkey.corpus.sources import Data
from morphkey.project.files import ProjectFile
from morphkey.project.folder import Project
from morphkey.project.tables import Table
from morphkey.recipe import Answers, Recipe, Stamp

COPY = "copy"


def project_recipes(project: Project) -> dict[str, Recipe]:
    """One for each script."""
    recipe = _recipe(project)
    return {script: recipe.changed(write_as=project.file_or_name(script)) for script in project.scripts}


def project_stamps(project: Project) -> dict[str, Stamp]:
    return {script: recipe.stamp() for script, recipe in project_recipes(project).items()}


def first_recipe(project: Project) -> Recipe:
    return project_recipes(project)[project.scripts[0]]


def accepted_corrections(project: Project) -> Iterator[tuple[ProjectFile, Correction]]:
    for file in project.used_files:
        for correction in file.sent.corrections if file.sent else ():
            if not project.decisions.answer(Table.REFUSED, correction.key):
                yield file, correction


def _recipe(project: Project) -> Recipe:
    settings, options = project.settings, dict(project.settings.segmenter_options)
    if grammar := options.get("grammar"):
        options["grammar"] = str(project.file_or_name(grammar))
    reading = ReadOptions(
        letters=settings.letters,
        not_letters=settings.not_letters,
        leave_out=settings.leave_out,
        replacements=_spellings(project, Table.REPLACEMENTS),
        stand_ins=_spellings(project, Table.STAND_INS),
    )
    sources = list(_sources(project))
    recipe = Recipe(
        inputs=tuple(each for each in sources if isinstance(each, Input)),
        reading=reading,
        answers=_answers(project),
        new_words=settings.new_words,
        offer=settings.offer,
        size=settings.size or None,
        not_read=tuple(each for each in sources if isinstance(each, ReadFile)),
        notes=tuple(_notes(project)),
    )
    return recipe.changed(segmenter=settings.segmenter, seed=settings.seed, **options)


def _sources(project: Project) -> Iterator[Input | ReadFile]:
    has_speller = False
    for file in project.files:
        place = project.folder / file.path
        if file.reason == "accessory":
            problem = "Passed over: Its name shows that it is not a text."
            yield not_read(Input(place), Finding(PASSED_OVER, problem, "", str(place)))
        elif file.reason == "copy":
            problem = f"Not used, as it seems to be a copy of {file.other}, which is set aside."
            yield not_read(Input(place), Finding(COPY, problem, "To use it, give it a role of its own.", str(place)))
        elif file.role != "unused" and not file.sent:
            given = Input(place, file.role, file.options, file.traits, is_optional=True, in_folder=file.in_folder)
            try:
                project.path(file.path)
                if file.role == "speller" and has_speller:
                    raise InputError("A keyboard takes only one spelling checker.", "Set this one aside, or the other.")
            except InputError as error:
                yield left_out(given, error, str(place))
            else:
                has_speller |= file.role == "speller"
                yield given


def _spellings(project: Project, table: Table) -> Data | None:
    rows = sorted(project.decisions.checked(table).items())
    # A table of stand-ins has the letter first, where a reader wants what is typed.
    return Data.of([row[::-1] if table is Table.STAND_INS else row for row in rows], table.path) if rows else None


def _answers(project: Project) -> Answers:
    decisions = project.decisions
    answers = Answers(
        cuts=tuple(sorted(decisions.checked(Table.PARTS).values())),
        right=tuple(decisions.answered(Table.NEW_WORDS, "right")),
        wrong=tuple(sorted(decisions.answered(Table.NEW_WORDS, "wrong"))),
        never=tuple(decisions.answered(Table.NEVER, "never")),
        kept_names=tuple(sorted(decisions.answered(Table.NAMES, "keep"))),
        dropped_names=tuple(sorted(decisions.answered(Table.NAMES, "drop"))),
    )
    return answers.with_corrections([correction for _, correction in accepted_corrections(project)])


def _notes(project: Project) -> Iterator[Finding]:
    for file in project.files:
        if file.reason == "missing":
            remedy = "If the file has another name now, correct its entry. If it is gone, remove the entry."
            yield Finding("missing", "The project has an entry for this, but no file matches it.", remedy, file.path)
    for question in project.questions:
        problem = f"This may take the place of {question.old}. Both are used, and nothing can be exported."
        yield Finding("question", problem, "Say which it is in the app, or set one aside.", question.new)
    for path in project.decisions.strays:
        yield Finding("stray", "This is no table of answers, so it is ignored.", "Name it after its table.", path)
    if conflicts := project.decisions.conflicts():
        problem = (
            f"There are different answers for “{conflicts[0].word}”. One that keeps a word out holds, or else ours."
        )
        yield Finding("answers differ", problem, "Choose in the app, under Check.", times=len(conflicts))

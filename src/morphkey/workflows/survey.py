"""What a project's files hold, file by file and letter by letter."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

import regex

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding
from morphkey.base.progress import Progress, silent
from morphkey.corpus.checks import DROPPED, doubtful_lines, find_problems, line_digest
from morphkey.corpus.corpus import NOT_READ, Corpus, FileReport, Offer, Passage
from morphkey.corpus.foreign import LIKELY, POSSIBLE
from morphkey.corpus.inputs import Input
from morphkey.corpus.reading import LEARNED, ReadFile, left_out
from morphkey.corpus.word_index import WordIndex
from morphkey.keyboard.witnesses import FEWEST_WITNESSES
from morphkey.project.folder import Project
from morphkey.project.recipes import first_recipe
from morphkey.recipe import Answers
from morphkey.text.orthography import GRAPHEME, Orthography, count_tokens, fold_look_alikes
from morphkey.text.sampling import spread
from morphkey.text.segmentation import Segmentation
from morphkey.text.spellers import open_speller
from morphkey.text.symbols import SYMBOL
from morphkey.workflows.prepare import Material, prepare, read_files

_SAMPLE_LINES, _SAMPLE_ENTRIES, _SAMPLE_CHARACTERS, _EXAMPLES = 3, 20, 160, 3
_MOST_LETTERS, _MOST_SIGNS, _LONGEST_EXAMPLE = 400, 40, 24
_RARE_SHARE = 1 / 10_000
_PLAIN_PUNCTUATION = ".,;()[]«»“”„…—–"
_LETTER = regex.compile(r"\p{L}")
_AFFIX_FORMS = {"prefix": "{}-", "stem": "{}", "suffix": "-{}"}


class FileSurvey(NamedTuple):
    format: str
    choices: list[str]
    words: int
    sample: list[str]
    findings: list[Finding]
    is_read: bool = True
    is_chat: bool = False
    distinct: int = 0
    rare: int = 0
    """About how many of its different words are left out if it is private."""
    offers: Sequence[Offer] = ()
    seeds: str = ""
    left_out: int = 0
    """How many of its lines are not learned, although they were read."""
    left_out_sample: Sequence[str] = ()


class Doubt(NamedTuple):
    """A line that may be in another language."""

    digest: str
    text: str
    path: str
    line: int
    is_likely: bool
    """Whether leaving out the foreign lines takes it, unless it is kept by itself."""
    is_left_out: bool


class Letter(NamedTuple):
    written: str
    uses: int
    examples: list[str]
    is_rare: bool = False


class Survey(NamedTuple):
    files: dict[str, FileSurvey]
    findings: list[Finding]
    """What looks wrong in the texts taken together."""
    words: int
    distinct: int
    letters: list[Letter]
    signs: list[Letter]
    """The signs that touch letters, and so may be letters themselves."""
    orthography: Orthography
    doubts: Sequence[Doubt] = ()
    left_out: Mapping[str, int] = {}
    """How many lines of each kind are not learned."""


def survey(folder: StrPath, *, progress: Progress = silent) -> Survey:
    project = Project(folder)
    recipe = replace(first_recipe(project), answers=Answers())
    try:
        read = [*read_files(recipe, progress), *map(_tried_speller, recipe.given_as("speller"))]
    except InputError as error:
        return _unusable(project, {}, error)
    files = {project.without_folder(str(file.input.source)): _survey_file(project, file) for file in read}
    if not (texts := [file for file in read if file.input.use in LEARNED and file.report.format != NOT_READ]):
        return Survey(files, [], 0, 0, [], [], Orthography())
    try:
        material = prepare(recipe, texts, progress, quietly=True)
    except InputError as error:
        return _unusable(project, files, error)
    corpus, orthography = material.corpus, material.orthography
    index = WordIndex(corpus.passages(), orthography)
    of_files = {finding for report in corpus.files for finding in report.findings}
    findings = [_relative(project, each) for each in find_problems(corpus, orthography, index) if each not in of_files]
    # With some lines gone, others stand out. Offering to leave those out too would never end.
    findings = [finding for finding in findings if finding.kind not in (*project.settings.leave_out, "foreign")]
    words, repaired = index.counts, _by_source(material.both_languages.passages())
    gone = _by_source(each.passage for each in material.left_out)
    for text in read:
        path, source = project.without_folder(str(text.input.source)), text.report.source
        if source in repaired or source in gone:
            has_sentences = bool(text.corpus.sentences)
            files[path] = _as_learned(files[path], repaired[source], gone[source], has_sentences, orthography)
    for source, costs in _costs_of_privacy(corpus, index).items():
        if file := files.get(path := project.without_folder(source)):
            files[path] = file._replace(distinct=costs[0], rare=costs[1])
    return Survey(
        files,
        findings,
        words.total(),
        len(words),
        _letters(words, orthography),
        _signs(corpus, orthography),
        orthography,
        _doubts(project, material),
        Counter(each.kind for each in material.left_out),
    )


def _doubts(project: Project, material: Material) -> list[Doubt]:
    """The less sure first. They are judged with the lines that are out, so that an answer does not change the list."""
    out = [each.passage for each in material.left_out if each.kind in ("foreign", DROPPED)]
    corpus, gone = Corpus([*material.corpus.sentences, *out], material.corpus.entries), set(map(id, out))
    index = WordIndex(corpus.passages(), material.orthography)
    likely = set(map(id, doubtful_lines(corpus, index, LIKELY)))
    doubts = {
        digest: Doubt(
            digest,
            _shortened(each.text),
            project.without_folder(each.source),
            each.line,
            id(each) in likely,
            id(each) in gone,
        )
        for each in reversed([*doubtful_lines(corpus, index, POSSIBLE), *out])
        for digest in [line_digest(each)]
    }
    return sorted(doubts.values(), key=lambda doubt: (doubt.is_likely, doubt.path, doubt.line))


def _by_source(passages: Iterable[Passage]) -> dict[str, list[Passage]]:
    found = defaultdict[str, list[Passage]](list)
    for source, group in groupby(passages, lambda passage: passage.source):
        found[source] += group
    return found


def _unusable(project: Project, files: dict[str, FileSurvey], error: InputError) -> Survey:
    fault = Finding("unusable", error.problem, error.remedy, str(error.source or ""), error.line, 1, error.changes)
    return Survey(files, [_relative(project, fault)], 0, 0, [], [], Orthography())


def _tried_speller(given: Input) -> ReadFile:
    try:
        open_speller(str(given.source))
    except InputError as error:
        return left_out(given, error, str(given.source))
    return ReadFile(given, Corpus(files=[FileReport(str(given.source))]))


def _survey_file(project: Project, file: ReadFile) -> FileSurvey:
    corpus, report = file.corpus, file.report
    findings = [_relative(project, finding) for finding in report.findings]
    if report.format == NOT_READ:
        return FileSurvey("", [], 0, [], findings, is_read=False, offers=report.offers)
    affixes = [_AFFIX_FORMS[role].format(form) for form, role in corpus.affixes]
    seeds = _shortened(" · ".join(affixes[:_SAMPLE_ENTRIES]))
    surveyed = FileSurvey(
        report.format, report.choices, 0, [], findings, is_chat=report.is_chat, offers=report.offers, seeds=seeds
    )
    surveyed = _as_learned(surveyed, list(corpus.passages()), [], bool(corpus.sentences), Orthography())
    return surveyed._replace(words=surveyed.words or len(affixes))


def _as_learned(
    file: FileSurvey, kept: Sequence[Passage], gone: Sequence[Passage], has_sentences: bool, orthography: Orthography
) -> FileSurvey:
    """With a sample of the passages after every repair. One that a replacement changes is sure to be in it."""
    sentences = [each for each in kept if has_sentences and " " in each.text]
    entries = [each for each in kept if not has_sentences or " " not in each.text]
    samples, plain = [], replace(orthography, replacements=(), variants=())
    # The middle of a file is more typical of it than its title.
    for passages, most in ((sentences, _SAMPLE_LINES), (entries, _SAMPLE_ENTRIES)):
        changed = (
            each
            for each in spread(passages, 500)
            if orthography.respells and not _with_cuts(each).startswith(_mended(each, orthography, plain))
        )
        chosen = list(dict.fromkeys([*islice(changed, 1), *spread(passages, most)]))[:most]
        samples.append([_mended(passage, orthography, plain) for passage in chosen])
    return file._replace(
        words=sum(passage.text.count(" ") + 1 for passage in kept),
        sample=[_shortened(line) for line in (*samples[0], " · ".join(samples[1])) if line],
        left_out=len(gone),
        left_out_sample=[_shortened(passage.text) for passage in spread(gone, 2)],
    )


def _mended(passage: Passage, orthography: Orthography, plain: Orthography) -> str:
    """A word that the replacements change is shown in normal spelling, and so without its cuts."""
    tokens = zip(passage.text.split(" ")[:_SAMPLE_CHARACTERS], _with_cuts(passage).split(" "), strict=False)
    return " ".join(
        mended if (mended := orthography.normalise(token)) != plain.normalise(token) else shown
        for token, shown in tokens
    )


def _shortened(line: str) -> str:
    return line[:_SAMPLE_CHARACTERS] + "…" * (len(line) > _SAMPLE_CHARACTERS)


def _costs_of_privacy(corpus: Corpus, index: WordIndex) -> dict[str, tuple[int, int]]:
    """For each file, its different words, and those among them that are rare and that no other public file has."""
    words: defaultdict[str, set[str]] = defaultdict(set)
    for source, passages in groupby(corpus.passages(), lambda passage: passage.source):
        words[source].update(*map(index.words_of.__getitem__, count_tokens(passage.text for passage in passages)))
    private = corpus.private_sources
    public_files = Counter(word for source, own in words.items() if source not in private for word in own)
    rare = {word for word, count in index.counts.items() if count < FEWEST_WITNESSES}
    return {
        source: (len(own), sum(public_files[word] == (source not in private) for word in own & rare))
        for source, own in words.items()
    }


def _with_cuts(passage: Passage) -> str:
    return "‧".join(Segmentation(passage.text, passage.analyses[0] if passage.analyses else ()).morphs)


def _relative(project: Project, finding: Finding) -> Finding:
    short = project.without_folder
    changes = tuple(change._replace(file=short(change.file)) for change in finding.changes)
    return finding._replace(problem=short(finding.problem), source=short(finding.source), changes=changes)


def _letters(words: Counter[str], orthography: Orthography) -> list[Letter]:
    spelled = ((word.replace("'", orthography.apostrophe), count) for word, count in words.most_common())
    found = _with_examples(spelled, GRAPHEME.findall, _MOST_LETTERS)
    rare = _RARE_SHARE * sum(letter.uses for letter in found)
    marked = (letter._replace(is_rare=letter.uses <= rare) for letter in found)
    return sorted(marked, key=lambda letter: (letter.is_rare, letter.written))


def _signs(corpus: Corpus, orthography: Orthography) -> list[Letter]:
    tokens = count_tokens(passage.text for passage in corpus.passages()).most_common()
    signed = ((token, count) for token, count in tokens if not token.isalpha() and _LETTER.search(token))
    found = _with_examples(signed, lambda token: SYMBOL.findall(fold_look_alikes(token)), _MOST_SIGNS)
    return [sign for sign in found if sign.written not in _PLAIN_PUNCTUATION or sign.written in orthography.medial]


def _with_examples(words: Iterable[tuple[str, int]], letters_of: Callable[[str], list[str]], most: int) -> list[Letter]:
    """The words come with their counts, the commonest first."""
    uses, examples = Counter[str](), defaultdict[str, list[str]](list)
    for word, count in words:
        for letter in dict.fromkeys(letters_of(word)):
            uses[letter] += count
            if len(examples[letter]) < _EXAMPLES:
                examples[letter].append(word[:_LONGEST_EXAMPLE])
    return [Letter(letter, total, examples[letter]) for letter, total in uses.most_common(most)]

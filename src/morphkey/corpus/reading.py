"""From sources of any format to one Corpus."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.findings import Finding, warn
from morphkey.base.kinds import Kind
from morphkey.corpus.collector import Collector, Purpose, name_key, quoted
from morphkey.corpus.corpus import NOT_READ, Corpus, FileReport
from morphkey.corpus.decoding import NotText
from morphkey.corpus.detection import read_document
from morphkey.corpus.document import Document, open_documents
from morphkey.corpus.morphs import has_letters
from morphkey.corpus.options import ReadOptions as ReadOptions
from morphkey.corpus.replacements import read_replacements, read_stand_ins
from morphkey.corpus.scripts import alphabetic_rows, chosen_table, write_in_one_script
from morphkey.corpus.sources import Sources
from morphkey.text.inference import infer_orthography
from morphkey.text.orthography import Orthography
from morphkey.text.quotations import mark_quotations

Part = Mapping[Purpose, Sources]

_NAMED_FILES = 5
_NO_OTHER_FILE = "No other file in its folder can be read."
# What a program writes for each letter that the encoding lacks.
_LOST_LETTER = re.compile(r"\w\?+\w")


def read_corpus(
    files: Sources = None, *, gold: Sources = None, affixes: Sources = None, options: ReadOptions | None = None
) -> Corpus:
    """Read texts, gold and seeds to learn from, each from files of any format, folders or `Text`.

    What was skipped or repaired is logged. Apostrophes that quote become “ and ”, so that no word is learned with one.
    """
    corpus = read_as_written(files, gold=gold, affixes=affixes, options=options)
    log_findings(corpus.files)
    resolve_quotations(corpus)
    return corpus


def resolve_quotations(corpus: Corpus) -> None:
    for index, text in mark_quotations([passage.text for passage in corpus.sentences]).items():
        corpus.sentences[index] = corpus.sentences[index]._replace(text=text)


def read_as_written(
    files: Sources = None,
    *,
    gold: Sources = None,
    affixes: Sources = None,
    never: Sources = None,
    options: ReadOptions | None = None,
) -> Corpus:
    """Read without resolving quotations or logging anything. The lists in `never` are only left out of folders."""
    return read_parts([{"text": files, "gold": gold, "affixes": affixes}], options or ReadOptions(), never)[0]


def read_never(sources: Sources, options: ReadOptions | None = None) -> list[str]:
    """The entries of lists of words that must not be suggested, as written."""
    collectors = _Job().read(_documents(sources, set(), options or ReadOptions()), "never")
    log_findings([collector.report for collector in collectors])
    return [
        entry
        for collector in collectors
        for entry in (
            *(passage.text for passage in collector.corpus.passages()),
            *(form for form, _ in collector.corpus.affixes),
        )
    ]


def corpus_orthography(corpus: Corpus, options: ReadOptions) -> Orthography:
    lines = [passage.text for passage in corpus.passages()] or [affix.form for affix in corpus.affixes]
    replacements = read_replacements(options.replacements, options)
    entries = [entry.text for entry in corpus.entries]
    inferred = infer_orthography(lines, options.letters, options.not_letters, replacements, entries)
    stand_ins = tuple(read_stand_ins(options.stand_ins, options))
    return replace(inferred, stand_ins=stand_ins, alphabetic=alphabetic_rows(corpus, options))


def read_parts(parts: Sequence[Part], options: ReadOptions, never: Sources = None) -> list[Corpus]:
    """A folder gives no file that has another use: a list for an option, or the gold of a later part."""
    if not any(parts[0].values()):
        raise InputError("There is nothing to read.", "Name a text, a word list or a folder, or give gold.")
    corpora, job = list[Corpus](), _Job()
    taken = _places(open_documents(never)) | _places(open_documents(options.inputs))
    options = replace(options, write_as=chosen_table(options)) if options.write_as else options
    for part in reversed(parts):
        seeds = job.read(_documents(part.get("affixes"), taken, options), "affixes")
        # An interlinear text that gives affixes is still a text, unlike a list of them.
        taken |= {each.place for each in seeds if each.place and each.report.format.endswith("affixes")}
        gold = _documents(part.get("gold"), taken, options)
        gold_places = _places(gold)
        texts = [each for each in _documents(part.get("text"), taken, options) if each.place not in gold_places]
        taken |= gold_places
        corpora.insert(0, _gathered(job.read(texts, "text") + job.read(gold, "gold") + seeds))
    job.check_picks(options)
    write_in_one_script(corpora, options)
    return corpora


class _Job:
    """Reads the files of one job, and keeps what is judged over them all: their size, and the names that they have."""

    def __init__(self) -> None:
        self._characters = self._lines = 0
        self._picked: list[str] = []
        self._offered: dict[str, None] = {}

    def read(self, documents: list[Document], purpose: Purpose) -> list[Collector]:
        """Use up the documents, so that the bytes of only one are held at a time."""
        collectors, passed_over = [], []
        documents.reverse()
        while documents:
            document = documents.pop()
            try:
                collector = _read(document, purpose)
            except NotText as error:
                if not document.in_folder:
                    raise
                passed_over.append(InputError(f"{error.problem} {_NO_OTHER_FILE}", error.remedy, error.source))
                collector = _not_read(document, purpose, error)
            collector.finish()
            self._count(collector)
            collectors.append(collector)
        if passed_over and len(passed_over) == len(collectors):
            raise passed_over[0]
        if collectors:
            _check_purpose(collectors, purpose)
        return collectors

    def check_picks(self, options: ReadOptions) -> None:
        """A name that no file has is a slip, and ignoring it could train on the wrong tier."""
        known, found = set(map(name_key, self._offered)), ", ".join(list(self._offered)[:60])
        for name in (*options.picks, *self._picked):
            if name_key(name) not in known:
                remedy = f"Those found are {found}." if found else "Leave the option out."
                raise InputError(f"No file has a tier, column or writing system named {name!r}.", remedy)

    def _count(self, collector: Collector) -> None:
        self._picked += collector.options.picks
        self._offered |= collector.offered
        self._characters += sum(len(passage.text) for passage in collector.corpus.passages())
        self._lines += len(collector.corpus.sentences) + len(collector.corpus.entries)
        collector.options.limit.check("With this file, the text", self._characters, self._lines, collector.source)


def _gathered(collectors: Iterable[Collector]) -> Corpus:
    corpus = Corpus()
    for collector in collectors:
        corpus.files.append(collector.report)
        corpus.affixes += collector.corpus.affixes
        corpus.senders += collector.corpus.senders
        if collector.purpose != "affixes":
            corpus.sentences += collector.corpus.sentences
            corpus.entries += collector.corpus.entries
    return corpus


def _places(documents: Iterable[Document]) -> set[Path]:
    return {document.place for document in documents if document.place}


def _documents(sources: Sources, taken: set[Path], options: ReadOptions) -> list[Document]:
    """Each file once."""
    found: dict[object, Document] = {}
    for document in open_documents(sources, options):
        if not (document.in_folder and document.place in taken):
            found.setdefault(document.place or document, document)
    return list(found.values())


def _read(document: Document, purpose: Purpose) -> Collector:
    _check_belongs(document, purpose)
    collector = Collector(document.name, purpose, document.options, document.place)
    read_document(document, collector)
    _check_content(collector, document)
    _check_lost_letters(collector)
    return collector


def _not_read(document: Document, purpose: Purpose, reason: NotText) -> Collector:
    collector = Collector(document.name, purpose, document.options)
    collector.report.format = NOT_READ
    kind = "own file" if document.written_as else "passed over"
    collector.note(kind, f"Passed over: {reason.problem}", "", reason.line)
    return collector


def _check_belongs(document: Document, purpose: Purpose) -> None:
    """Whether a file that came with a folder is part of the corpus."""
    kind, remedy = document.written_as, "Name the file itself to read it."
    if kind and (kind.is_derived or (kind is Kind.NEVER_LIST and purpose != "never")):
        what = "a review sheet that nobody has checked" if kind is Kind.REVIEW else f"morphkey's own {kind.noun}"
        raise NotText(f"This is {what}.", remedy, document.name)
    if document.is_accessory:
        raise NotText("Its name shows that it is not a text.", remedy, document.name)


def _check_purpose(collectors: Sequence[Collector], purpose: Purpose) -> None:
    first = collectors[0].source
    if purpose == "affixes" and not any(each.corpus.affixes for each in collectors):
        raise InputError("This holds no affixes.", "Write one form a line, such as ka-, -mi or iglu.", first)
    if purpose == "gold" and not any(passage.analyses for each in collectors for passage in each.corpus.passages()):
        for fault in (finding for each in collectors for finding in each.report.findings):
            if fault.kind in ("unspelled", "guess"):
                raise InputError(fault.problem, fault.remedy, fault.source, fault.line)
        remedy = "Write > between morphs, as in iglu>mi, give the file as text, or name the tier with the morphs."
        raise InputError(
            "This was given as gold, but holds no analyses.", remedy, first, changes=[Change("morph_tiers")]
        )


def _check_content(collector: Collector, document: Document) -> None:
    corpus = collector.corpus
    if (
        collector.purpose != "never"
        and not corpus.affixes
        and not any(has_letters(passage.text) for passage in corpus.passages())
    ):
        problem = "This file holds no words." if document.head.strip() else "This file is empty."
        raise NotText(problem, "Check that it is the right file, and that it was saved.", document.name)


def _check_lost_letters(collector: Collector) -> None:
    for passage in collector.corpus.passages() if not collector.options.encoding.lower().startswith("utf") else ():
        if _LOST_LETTER.search(passage.text):
            problem = (
                f"A ? inside a word may be a letter that {collector.options.encoding} lacks: {quoted(passage.text)}."
            )
            collector.note("garbled", problem, "Save the original again as .xlsx, .docx or UTF-8.", passage.line)


def log_findings(reports: list[FileReport]) -> None:
    for kind, reason in (("own file", "morphkey's own files"), ("passed over", "holding no text to read")):
        if names := [each.source for each in reports if each.format == NOT_READ and each.findings[0].kind == kind]:
            more = f" and {len(names) - _NAMED_FILES:,} more" if len(names) > _NAMED_FILES else ""
            warn(Finding(kind, f"Passed over, as {reason}: {', '.join(names[:_NAMED_FILES])}{more}."))
    for report in reports:
        for finding in report.findings if report.format != NOT_READ else []:
            warn(finding)
        if report.skipped_lines:
            warn(Finding("skipped", f"Lines skipped: {report.skipped_lines:,}.", source=report.source))

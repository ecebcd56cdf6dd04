"""From sources of any format to a Corpus for each file. Every file is parsed here, and only once."""

import gc
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from morphkey.base.errors import Change, InputError
from morphkey.base.findings import Finding, warn
from morphkey.base.progress import UNMETERED, Meter
from morphkey.corpus.collector import Collector, Purpose, name_key, quoted
from morphkey.corpus.content import Language
from morphkey.corpus.corpus import NOT_READ, Corpus, FileReport
from morphkey.corpus.corrections import Correction, sent_in
from morphkey.corpus.decoding import NotText
from morphkey.corpus.detection import read_document
from morphkey.corpus.document import Document, open_documents
from morphkey.corpus.inputs import UNSAID, Input, Traits, Use, as_inputs
from morphkey.corpus.kinds import NEVER_LIST, REVIEW
from morphkey.corpus.morphs import has_letters
from morphkey.corpus.options import ReadOptions as ReadOptions
from morphkey.corpus.replacements import read_replacements, read_stand_ins
from morphkey.corpus.scripts import alphabetic_rows, chosen_table, write_in_one_script
from morphkey.corpus.sources import Sources
from morphkey.corpus.variants import with_variants
from morphkey.text.inference import infer_orthography
from morphkey.text.orthography import Orthography
from morphkey.text.quotations import mark_quotations

UNREAD = "unread"
"""The kind of finding for an optional input that was left out."""
PASSED_OVER = "passed over"
LEARNED: tuple[Use, ...] = ("text", "gold", "affixes")

# A folder gives no file that an earlier use in this order has taken.
_PURPOSES: dict[Use, Purpose] = {
    "never": "never",
    "keep": "never",
    "test": "gold",
    "affixes": "affixes",
    "gold": "gold",
    "second_language": "text",
    "text": "text",
}
_IN_THE_LANGUAGE: tuple[Use, ...] = ("text", "gold", "test")
"""The uses of the files whose columns and tiers are compared with the other texts."""
_GROUPED = {"own file": "morphkey's own files", PASSED_OVER: "holding no text to read"}
_NAMED_FILES = 5
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_NO_OTHER_FILE = "No other file in its folder can be read."
# What a program writes for each letter that the encoding lacks.
_LOST_LETTER = re.compile(r"\w\?+\w")


class ReadFile(NamedTuple):
    input: Input
    corpus: Corpus
    """As it is written. It is empty if the file was not read, and its report then says why."""
    offered: Sequence[str] = ()
    """The names in the file that an option could pick."""
    corrections: Sequence[Correction] = ()
    """What it says in place of a corpus, if a speaker saved it from the keyboard page."""

    @property
    def report(self) -> FileReport:
        return self.corpus.files[0]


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


def read_as_written(
    files: Sources = None, *, gold: Sources = None, affixes: Sources = None, options: ReadOptions | None = None
) -> Corpus:
    """Read without resolving quotations or logging anything."""
    inputs = [*as_inputs(files, "text"), *as_inputs(gold, "gold"), *as_inputs(affixes, "affixes")]
    check_given(inputs)
    corpus = gathered(read_inputs(inputs, options := options or ReadOptions()), *LEARNED)
    write_in_one_script([corpus], options)
    return corpus


def read_never(sources: Sources, options: ReadOptions | None = None) -> list[str]:
    """The entries of lists of words that must not be suggested, as written."""
    files = read_inputs(as_inputs(sources, "never"), options or ReadOptions())
    log_findings([file.report for file in files])
    sent = [each.word for file in files for each in file.corrections if each.kind != "add"]
    return entries_of(gathered(files, "never")) + sent


def entries_of(lists: Corpus) -> list[str]:
    return [*(passage.text for passage in lists.passages()), *(form for form, _ in lists.affixes)]


def check_given(inputs: Iterable[Input]) -> None:
    if not any(each.use in LEARNED for each in inputs):
        raise InputError("There is nothing to read.", "Name a text, a word list or a folder, or give gold.")


def resolve_quotations(corpus: Corpus) -> None:
    for index, text in mark_quotations([passage.text for passage in corpus.sentences]).items():
        corpus.sentences[index] = corpus.sentences[index]._replace(text=text)


def corpus_orthography(corpus: Corpus, options: ReadOptions) -> Orthography:
    lines = [passage.text for passage in corpus.passages()] or [affix.form for affix in corpus.affixes]
    replacements = read_replacements(options.replacements, options)
    # The entries give the abbreviations, which a model stores as they are written.
    private = corpus.private_sources
    entries = [entry.text for entry in corpus.entries if entry.source not in private]
    inferred = infer_orthography(lines, options.letters, options.not_letters, replacements, entries)
    inferred = with_variants(corpus, inferred, options.letters)
    stand_ins = tuple(read_stand_ins(options.stand_ins, options))
    return replace(inferred, stand_ins=stand_ins, alphabetic=alphabetic_rows(corpus, options))


def gathered(files: Sequence[ReadFile], *uses: Use) -> Corpus:
    """A new corpus of the files with these uses, which can be changed without changing them."""
    return Corpus.joined([file.corpus for use in uses for file in files if file.input.use == use])


def read_inputs(inputs: Sequence[Input], options: ReadOptions, meter: Meter = UNMETERED) -> list[ReadFile]:
    """First every file is parsed. Those with columns or tiers to choose from then choose, knowing the others."""
    # Gold and a second language are text too, so a file that is given as both counts once.
    taken, as_text = _places(open_documents(options.inputs)), set[object]()
    options = replace(options, write_as=chosen_table(options)) if options.write_as else options
    job, groups = _Job(options, _traits(inputs)), list[list[_Reading]]()
    parts = meter.parts(*(sum(each.use == use for each in inputs) + 0.01 for use in _PURPOSES))
    for use, part in zip(_PURPOSES, parts, strict=True):
        documents = _documents([each for each in inputs if each.use == use], taken, options)
        if use == "text":
            documents = [(given, document) for given, document in documents if document.identity not in as_text]
        groups.append(job.parse(documents, _PURPOSES[use], part))
        for each in groups[-1]:
            # An interlinear text that gives affixes is still a text, unlike a list of them.
            if use != "affixes" or each.collector.report.format.endswith("affixes"):
                (as_text if use in ("gold", "second_language") else taken).add(each.document.identity)
    return job.finish(groups)


def not_read(given: Input, finding: Finding) -> ReadFile:
    return ReadFile(given, Corpus(files=[FileReport(finding.source, NOT_READ, findings=[finding])]))


def left_out(given: Input, error: InputError, source: str) -> ReadFile:
    """What stands in place of an optional input that has a fault."""
    return not_read(given, Finding(UNREAD, error.problem, error.remedy, source, error.line, 1, error.changes))


@dataclass
class _Reading:
    given: Input
    document: Document
    collector: Collector
    file: ReadFile | None = None
    """None while it waits to choose."""
    passed_over: InputError | None = None


class _Job:
    """Reads the files of one job, and keeps what is judged over them all: their size, and the names that they have."""

    def __init__(self, options: ReadOptions, traits: dict[object, Traits]) -> None:
        self._options, self._traits = options, traits
        self._names = Counter[str]()
        self._characters = self._lines = 0
        self._picked: list[str] = list(options.picks)
        self._offered: dict[str, None] = {}
        self._texts: list[Corpus] = []
        """Of the files that say what the language looks like."""

    def parse(self, documents: list[tuple[Input, Document]], purpose: Purpose, meter: Meter) -> list[_Reading]:
        readings: list[_Reading] = []
        for given, document in documents:
            meter.show(len(readings) / len(documents))
            self._name(document)
            readings.append(
                reading := _Reading(
                    given, document, Collector(document.name, purpose, document.options, document.place)
                )
            )
            self._attempt(reading, _parse)
            # The bytes of only one are held at a time.
            document.release()
            if given.use in ("text", "gold") and not (reading.file and reading.file.report.format == NOT_READ):
                # What a file adds once it has chosen must not sway the next file's choice.
                so_far = reading.collector.corpus
                self._texts.append(so_far if reading.file else Corpus.joined([so_far]))
        return readings

    def finish(self, groups: Sequence[Sequence[_Reading]]) -> list[ReadFile]:
        language, files = Language(self._texts), list[ReadFile]()
        for readings in filter(None, groups):
            for reading in (each for each in readings if not each.file):
                reading.collector.language = language
                self._attempt(reading, _choose)
            if all(each.passed_over for each in readings) and readings[0].passed_over:
                raise readings[0].passed_over
            files += (found := [each.file for each in readings if each.file])
            _check_purpose([file for file in found if not file.input.is_optional], readings[0].collector.purpose)
        _check_picks(self._picked, list(self._offered))
        return files

    def _attempt(self, reading: _Reading, step: Callable[[_Reading], ReadFile | None]) -> None:
        given, document = reading.given, reading.document
        try:
            with _collecting_seldom():
                reading.file = step(reading)
        except InputError as error:
            if given.is_optional:
                reading.file = left_out(given, error, document.name)
                reading.file.report.offers = [offer._replace(use="") for offer in reading.collector.report.offers]
            elif document.in_folder and isinstance(error, NotText):
                reading.passed_over = InputError(f"{error.problem} {_NO_OTHER_FILE}", error.remedy, error.source)
                kind = "own file" if document.written_as else PASSED_OVER
                finding = Finding(kind, f"Passed over: {error.problem}", "", document.name, error.line)
                reading.file = not_read(given, finding)
            else:
                raise
        else:
            if reading.file:
                self._count(reading.file, document, reading.collector.purpose)
                _mark(reading.file, self._traits.get(document.identity, UNSAID))

    def _name(self, document: Document) -> None:
        """A passage is traced to its file by name, so no two texts in memory may share one."""
        if not document.place:
            self._names[document.name] += 1
            if (number := self._names[document.name]) > 1:
                document.name += f" ({number})"

    def _count(self, file: ReadFile, document: Document, purpose: Purpose) -> None:
        self._picked += document.options.picks
        self._offered |= dict.fromkeys(file.offered)
        if purpose != "never":
            self._characters += sum(len(passage.text) for passage in file.corpus.passages())
            self._lines += len(file.corpus.sentences) + len(file.corpus.entries)
            self._options.limit.check("With this file, the text", self._characters, self._lines, file.report.source)


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A reader keeps nearly all that it makes, so Python's usual search for garbage takes a third of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _places(documents: Iterable[Document]) -> set[object]:
    return {document.identity for document in documents}


def _traits(inputs: Iterable[Input]) -> dict[object, Traits]:
    """What is said of a file overrules what is said of its folder, and otherwise private overrules public."""
    said = [(each.traits, file) for each in inputs if each.traits != UNSAID for file in _opened(each, ReadOptions())]
    found: dict[object, Traits] = {}
    for traits, file in sorted(said, key=lambda pair: (not pair[1].in_folder, bool(pair[0].private))):
        found[file.identity] = found.get(file.identity, UNSAID).overruled_by(traits)
    return found


def _mark(file: ReadFile, said: Traits) -> None:
    report = file.report
    report.is_private, report.is_typical = map(bool, Traits(report.is_chat, report.is_chat).overruled_by(said))
    if file.input.use == "second_language":
        report.is_second_language, report.is_typical = True, False
    if report.is_private:
        # A segmenter stores its seeds, and a stem is as telling as a word.
        file.corpus.affixes = [affix for affix in file.corpus.affixes if affix.role != "stem"]
        report.affixes = len(file.corpus.affixes)
        file.corpus.dictionary = []


def _opened(given: Input, options: ReadOptions) -> Iterable[Document]:
    # A format that is named for all files is that of the texts, and not of the lists beside them.
    shared = replace(options, format="") if options.format and _PURPOSES.get(given.use) == "never" else options
    own = shared.overruled_by(given.options)
    return [Document(given.source, own, in_folder=True)] if given.in_folder else open_documents(given.source, own)


def _documents(inputs: Sequence[Input], taken: set[object], options: ReadOptions) -> list[tuple[Input, Document]]:
    """Each file once."""
    found: dict[object, tuple[Input, Document]] = {}
    for given in inputs:
        for document in _opened(given, options):
            if not (document.in_folder and document.identity in taken):
                found.setdefault(document.identity, (given, document))
    return list(found.values())


def _parse(reading: _Reading) -> ReadFile | None:
    given, document, collector = reading.given, reading.document, reading.collector
    _check_belongs(document, collector.purpose)
    if given.use == "never" and (sent := sent_in(document)):
        return ReadFile(given, Corpus(files=[FileReport(document.name, "corrections")]), (), sent.corrections)
    collector.language = Language(is_second=given.use == "second_language")
    read_document(document, collector)
    return None if collector.waiting and given.use in _IN_THE_LANGUAGE else _choose(reading)


def _choose(reading: _Reading) -> ReadFile:
    given, collector, purpose = reading.given, reading.collector, reading.collector.purpose
    collector.go_on()
    _check_content(collector, reading.document)
    if given.use == "never" and not entries_of(collector.corpus):
        raise collector.error("This list has no entries.", "Write one word or name a line, or leave the list out.")
    _check_lost_letters(collector)
    collector.finish()
    corpus = (
        replace(collector.corpus, sentences=[], entries=[], senders=[]) if purpose == "affixes" else collector.corpus
    )
    file = ReadFile(given, replace(corpus, files=[collector.report]), list(collector.offered))
    if given.is_optional:
        _check_picks(given.options.picks, file.offered)
        _check_purpose([file], purpose)
    return file


def _check_picks(picked: Iterable[str], offered: Sequence[str]) -> None:
    """A name that no file has is a slip, and ignoring it could train on the wrong tier."""
    known, found = set(map(name_key, offered)), ", ".join(offered[:60])
    for name in picked:
        if name_key(name) not in known:
            remedy = f"Those found are {found}." if found else "Leave the option out."
            raise InputError(f"No file has a tier, column or writing system named {name!r}.", remedy)


def _check_belongs(document: Document, purpose: Purpose) -> None:
    """Whether a file that came with a folder is part of the corpus."""
    kind, remedy = document.written_as, "Name the file itself to read it."
    if kind and (kind.is_derived or (kind is NEVER_LIST and purpose != "never")):
        what = "a review sheet that nobody has checked" if kind is REVIEW else f"morphkey's own {kind.noun}"
        raise NotText(f"This is {what}.", remedy, document.name)
    if document.is_accessory:
        raise NotText("Its name shows that it is not a text.", remedy, document.name)


def _check_purpose(files: Sequence[ReadFile], purpose: Purpose) -> None:
    if not files:
        return
    first = files[0].report.source
    if purpose == "affixes" and not any(file.corpus.affixes for file in files):
        raise InputError("This holds no affixes.", "Write one form a line, such as ka-, -mi or iglu.", first)
    if purpose == "gold" and not any(passage.analyses for file in files for passage in file.corpus.passages()):
        for fault in (finding for file in files for finding in file.report.findings):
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
    for kind, reason in _GROUPED.items():
        if names := [each.source for each in reports if each.format == NOT_READ and each.findings[0].kind == kind]:
            more = f" and {len(names) - _NAMED_FILES:,} more" if len(names) > _NAMED_FILES else ""
            warn(Finding(kind, f"Passed over, as {reason}: {', '.join(names[:_NAMED_FILES])}{more}."))
    for report in reports:
        for finding in report.findings:
            if finding.kind == UNREAD:
                warn(finding._replace(problem=f"Left out: {finding.problem}"))
            elif finding.kind not in _GROUPED:
                warn(finding)
        if report.skipped_lines:
            warn(Finding("skipped", f"Lines skipped: {report.skipped_lines:,}.", source=report.source))

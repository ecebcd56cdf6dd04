"""From sources of any format to one Corpus."""

import logging

from morphkey.corpus.collector import Collector, Purpose, name_key
from morphkey.corpus.corpus import Corpus, FileReport, Finding
from morphkey.corpus.decoding import NotText
from morphkey.corpus.detection import read_document
from morphkey.corpus.document import Document, open_documents
from morphkey.corpus.morphs import has_letters
from morphkey.corpus.options import ReadOptions as ReadOptions
from morphkey.corpus.replacements import read_replacements
from morphkey.corpus.sources import Sources
from morphkey.errors import InputError
from morphkey.text.inference import infer_orthography
from morphkey.text.orthography import Orthography
from morphkey.text.quotations import mark_quotations

_log = logging.getLogger(__name__)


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
    files: Sources = None, *, gold: Sources = None, affixes: Sources = None, options: ReadOptions | None = None
) -> Corpus:
    """Read without changing a character or logging anything."""
    options = options or ReadOptions()
    given: dict[Purpose, Sources] = {"text": files, "gold": gold, "affixes": affixes}
    documents = {purpose: list(open_documents(sources, options.encoding)) for purpose, sources in given.items()}
    if not any(documents.values()):
        raise InputError("There is nothing to read.", "Name a text, a word list or a folder, or give --gold.")
    # A folder of texts may hold the gold file too, which must not count twice.
    elsewhere = {each.path.resolve() for each in documents["gold"] if each.path}
    documents["text"] = [each for each in documents["text"] if not each.path or each.path.resolve() not in elsewhere]
    corpus, offered = Corpus(), dict[str, None]()
    for purpose, group in documents.items():
        collectors = _read_all(group, purpose, options, corpus.files)
        for collector in collectors:
            offered |= collector.offered
            corpus.affixes += collector.corpus.affixes
            if purpose != "affixes":
                corpus.sentences += collector.corpus.sentences
                corpus.entries += collector.corpus.entries
    _check_picks(options, offered)
    return corpus


def read_never(sources: Sources, options: ReadOptions | None = None) -> list[str]:
    """The entries of lists of words that must not be suggested, as written."""
    options, reports = options or ReadOptions(), list[FileReport]()
    collectors = _read_all(list(open_documents(sources, options.encoding)), "never", options, reports)
    log_findings(reports)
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
    replacements = read_replacements(options.replacements, options.encoding)
    return infer_orthography(lines, options.letters, options.not_letters, replacements)


def _read_all(
    documents: list[Document], purpose: Purpose, options: ReadOptions, reports: list[FileReport]
) -> list[Collector]:
    """Read and use up the documents, so that the bytes of only one are held at a time."""
    collectors, seen = [], set()
    first, passed_over = documents[0].name if documents else "", None
    documents.reverse()
    while documents:
        document = documents.pop()
        if document.path and (place := document.path.resolve()) in seen:
            continue
        if document.path:
            seen.add(place)
        collector = Collector(document.name, purpose, options)
        try:
            if document.is_accessory:
                raise NotText(
                    "Its name shows that it is not a text.", "Name the file itself to read it.", document.name
                )
            read_document(document, collector)
            _check_content(collector, document)
        except NotText as error:
            if not document.in_folder:
                raise
            passed_over = passed_over or error
            finding = Finding("passed over", f"Passed over: {error.problem}", "", document.name, error.line)
            reports.append(FileReport(document.name, "not read", findings=[finding]))
        else:
            collectors.append(collector)
            reports.append(collector.finish())
    if passed_over and not collectors:
        raise InputError(
            f"{passed_over.problem} No other file in its folder can be read.", passed_over.remedy, passed_over.source
        )
    if (
        collectors
        and purpose == "gold"
        and not any(each.analyses for found in collectors for each in found.corpus.passages())
    ):
        faults = [finding for found in collectors for finding in found.report.findings if finding.kind == "unspelled"]
        if faults:
            raise InputError(
                faults[0].problem, "Make both columns agree apart from the marks.", faults[0].source, faults[0].line
            )
        remedy = (
            "Write > between morphs, as in iglu>mi, name the tier with --morph-tier, or give the file without --gold."
        )
        raise InputError("This was given as gold, but holds no analyses.", remedy, first)
    if collectors and purpose == "affixes" and not any(found.corpus.affixes for found in collectors):
        raise InputError("This holds no affixes.", "Write one form a line, such as ka-, -mi or iglu.", first)
    return collectors


def _check_content(collector: Collector, document: Document) -> None:
    corpus = collector.corpus
    if (
        collector.purpose != "never"
        and not corpus.affixes
        and not any(has_letters(passage.text) for passage in corpus.passages())
    ):
        problem = "This file holds no words." if document.head.strip() else "This file is empty."
        raise NotText(problem, "Check that it is the right file, and that it was saved.", document.name)


def _check_picks(options: ReadOptions, offered: dict[str, None]) -> None:
    """A name that no file has is a slip, and ignoring it could train on the wrong tier."""
    known = set(map(name_key, offered))
    for name in (*options.tiers, *options.morph_tiers, *options.languages):
        if name_key(name) not in known:
            remedy = f"Those found are {', '.join(list(offered)[:60])}." if offered else "Leave the option out."
            raise InputError(f"No file has a tier, column or writing system named {name!r}.", remedy)


def log_findings(reports: list[FileReport]) -> None:
    passed_over = [report.source for report in reports if report.format == "not read"]
    if passed_over:
        more = f" and {len(passed_over) - 5:,} more" if len(passed_over) > 5 else ""
        _log.warning("Passed over, as holding no text to read: %s%s.", ", ".join(passed_over[:5]), more)
    for report in reports:
        for finding in report.findings if report.format != "not read" else []:
            _log.warning("%s", finding)
        if report.skipped_lines:
            _log.warning("%s: lines skipped: %s.", report.source, f"{report.skipped_lines:,}")

"""From files to a corpus and its orthography: the first step of every job that learns."""

from typing import NamedTuple

from morphkey.base.progress import Progress
from morphkey.corpus.checks import leave_out
from morphkey.corpus.corpus import Corpus
from morphkey.corpus.reading import Part, ReadOptions, corpus_orthography, log_findings, read_parts, resolve_quotations
from morphkey.corpus.sources import Sources
from morphkey.text.orthography import Orthography


class Prepared(NamedTuple):
    corpus: Corpus
    """All that may be learned from."""
    orthography: Orthography
    parts: list[Corpus]
    """Each part alone, and last the test."""


def prepare(
    *parts: Part,
    test: Sources = None,
    never: Sources = None,
    reading: ReadOptions | None,
    progress: Progress,
    warn: bool = True,
) -> Prepared:
    """The test has no say in the orthography. The lists in `never` are only left out of folders."""
    progress("Reading")
    reading = reading or ReadOptions()
    corpora = read_parts([*parts, {"gold": test}], reading, never)
    for each in corpora:
        log_findings(each.files if warn else [])
        resolve_quotations(each)
    progress("Finding the alphabet")
    for each in corpora[:-1] if reading.leave_out else ():
        leave_out(each, corpus_orthography(each, reading), reading.leave_out)
    corpus = Corpus.joined(corpora[:-1])
    orthography = corpus_orthography(corpus, reading)
    progress("Counting the words")
    return Prepared(corpus, orthography, corpora)

"""Plain Python data. Its shape is known, so nothing in it is taken for a header, a title or a total."""

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.corpus import Passage
from morphkey.corpus.document import Document
from morphkey.corpus.formats.columns import Columns
from morphkey.corpus.formats.counts import whole_counts
from morphkey.corpus.formats.lines import read_lines
from morphkey.corpus.formats.rows import Row
from morphkey.corpus.formats.seeds import read_seeds
from morphkey.corpus.formats.table import read_passages
from morphkey.corpus.sources import Data


def read(document: Document, collector: Collector) -> None:
    data = document.source
    assert isinstance(data, Data)
    rows = [Row(line, list(map(tidy, cells))) for line, cells in enumerate(data.rows, 1) if tidy(cells[0])]
    lines, width = [(row.line, row.cells[0]) for row in rows], max((len(row.cells) for row in rows), default=1)
    if collector.purpose == "affixes":
        read_seeds(lines, collector)
    elif collector.purpose == "never":
        collector.report.format = "word list"
        collector.corpus.entries += [collector.passage(text, line) for line, text in lines]
    elif width > 1:
        read_passages(rows, Columns([0], range(1, width)), collector)
    elif data.counts:
        collector.report.format = "word list with counts"
        counts = whole_counts(data.counts)
        collector.corpus.entries += [
            Passage(text, collector.source, line, frequency=counts[line - 1] or 1) for line, text in lines
        ]
    else:
        read_lines(lines, collector)

"""The XML of Christodoulopoulos and Steedman's Bible corpus: one <seg> a verse."""

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.markup import Element, line_of, text_of


def read_tree(root: Element, collector: Collector) -> None:
    collector.report.format = "Bible corpus XML"
    for verse in root.iter("{*}seg"):
        collector.add_sentence(text_of(verse), line_of(verse))

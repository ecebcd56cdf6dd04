"""From sources of any format to one Corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from morphkey.corpus.corpus import Affix, Corpus, Passage, Role
from morphkey.corpus.sources import Source, Sources, Text
from morphkey.text.inference import infer_orthography
from morphkey.text.orthography import Orthography
from morphkey.text.segmentation import Segmentation


@dataclass(frozen=True)
class ReadOptions:
    encoding: str = "utf-8"
    letters: str = ""
    not_letters: str = ""


def read_corpus(
    files: Sources = None, *, gold: Sources = None, affixes: Sources = None, options: ReadOptions | None = None
) -> Corpus:
    corpus = Corpus()
    for source in _each(files) + _each(gold):
        name, passages = source.name if isinstance(source, Text) else str(source), []
        for number, line in enumerate(_lines(source), 1):
            text, *analyses = line.split("\t")
            cuts = tuple(Segmentation.from_morphs(analysis.split(">")).cuts for analysis in analyses)
            passages.append(Passage(text, name, number, cuts))
        listed = sum(" " not in passage.text for passage in passages) > 0.9 * len(passages)
        (corpus.entries if listed else corpus.sentences).extend(passages)
    headings: dict[str, Role] = {"###PREFIXES###": "prefix", "###STEMS###": "stem", "###SUFFIXES###": "suffix"}
    for source in _each(affixes):
        role: Role = "stem"
        for line in _lines(source):
            if line in headings:
                role = headings[line]
            else:
                corpus.affixes.append(Affix(line, role))
    return corpus


def read_never(sources: Sources, options: ReadOptions | None = None) -> list[str]:
    return [line for source in _each(sources) for line in _lines(source)]


def corpus_orthography(corpus: Corpus, options: ReadOptions) -> Orthography:
    return infer_orthography([passage.text for passage in corpus.passages()], options.letters, options.not_letters)


def _each(sources: Sources) -> list[Source]:
    return (
        list(sources)
        if isinstance(sources, Sequence) and not isinstance(sources, str)
        else [sources]
        if sources
        else []
    )


def _lines(source: Source) -> list[str]:
    content = source.content if isinstance(source, Text) else Path(source).read_text(encoding="utf-8")
    return [line.strip() for line in content.splitlines() if line.strip()]

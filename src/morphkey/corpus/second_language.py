"""Fitting the text of a second language to an orthography that was inferred without it."""

from dataclasses import replace

from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.options import ReadOptions
from morphkey.text.inference import infer_orthography
from morphkey.text.orthography import Orthography


def admit_second_language(second: Corpus, orthography: Orthography, options: ReadOptions) -> Orthography:
    """Give the orthography, with the signs that stand inside the second language's words, as in “don't”.

    The corpus is changed in place. It keeps only its text, and no word that the first language's replacements or
    variants would respell, since that would be offered misspelled.
    """
    if not (lines := [passage.text for passage in second.passages()]):
        return orthography
    inside = set(infer_orthography(lines, not_letters=options.not_letters).medial) & set("'-")
    orthography = replace(orthography, medial="".join(sorted(inside.union(orthography.medial))))
    as_written = replace(orthography, replacements=(), variants=())
    respells = orthography != as_written

    def admitted(passage: Passage) -> Passage:
        pieces = orthography.split(passage.text) if respells else [passage.text]
        # A number is context that nothing is learned from.
        pieces[1::2] = [
            word if orthography.normalise(word) == as_written.normalise(word) else "0" for word in pieces[1::2]
        ]
        return Passage("".join(pieces), passage.source, passage.line, frequency=passage.frequency)

    second.sentences, second.entries = list(map(admitted, second.sentences)), list(map(admitted, second.entries))
    second.affixes = []
    return orthography

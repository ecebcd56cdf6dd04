"""Finding which morphs of a line belong to which word of another."""

from morphkey.corpus.morphs import Word, split_morphs


def pair_words(text: str, analysis: str) -> list[Word]:
    tokens, groups = text.split(), analysis.split()
    return [Word(a, split_morphs(b)) for a, b in zip(tokens, groups, strict=True)] if len(tokens) == len(groups) else []

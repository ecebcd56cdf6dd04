"""What a linguist writes under a word: the underlying form and the gloss of each morph."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from morphkey.text.segmentation import Segmentation

UNKNOWN_GLOSS = "???"


class Morpheme(NamedTuple):
    """As the gold or a dictionary writes it."""

    form: str
    gloss: str = ""
    mark: str = ""
    """What joins it to the morpheme before it, such as - or =. The first of a word has none."""


class Label(NamedTuple):
    """A model's guess for one morph."""

    morph: str
    """The letters of the word that it accounts for. A zero morph has none."""
    form: str
    gloss: str | None
    """None if it is unknown."""
    mark: str
    """What joins it to the morph before it, such as - or =. The first of a word has none."""
    is_stem: bool
    form_confidence: float
    gloss_confidence: float


class Analysis(NamedTuple):
    word: str
    labels: tuple[Label, ...]

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(label.form for label in self.labels)

    @property
    def glosses(self) -> tuple[str | None, ...]:
        return tuple(label.gloss for label in self.labels)


Labelling = Callable[[Sequence[str], Sequence[str]], list[Analysis]]
"""From the words of whole lines, and what stands before each and after the last."""


def unlabelled(found: Segmentation) -> Analysis:
    """Each morph as its own form, which is as sure as the cuts on its sides."""
    morphs, edges = found.morphs, (1.0, *(found.confidence or [1.0] * len(found.cuts)), 1.0)
    stem = found.roles.index("stem") if "stem" in found.roles else morphs.index(max(morphs, key=len))
    labels = (
        Label(morph, morph, None, "-" if place else "", place == stem, edges[place] * edges[place + 1], 0.0)
        for place, morph in enumerate(morphs)
    )
    return Analysis(found.word, tuple(labels))


def form_line(morphemes: Iterable[Label | Morpheme]) -> str:
    """In Leipzig notation, as in `iglu-mi=lu`."""
    return "".join([each.mark + each.form for each in morphemes])


def gloss_line(morphemes: Iterable[Label | Morpheme]) -> str:
    return "".join([each.mark + (each.gloss or UNKNOWN_GLOSS) for each in morphemes])

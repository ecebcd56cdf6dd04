"""The typist of Kosyak and Tyers (2022), who is offered morphs only at gold boundaries inside a word."""

from collections.abc import Iterable, Sequence

from morphkey.evaluate.typist import Stroke, TypedSentence
from morphkey.text.segmentation import Segmentation


def type_by_morphs(words: Sequence[Segmentation], offered: Iterable[bool]) -> TypedSentence:
    """`offered` says, for each morph of the sentence in turn, whether it was in the top three after those before it.

    The first morph of a word is always typed. Each later one is tapped if it was offered, until one is not: then the
    rest of the word is typed. A letter, a tap and the space after each word cost one click each.
    """
    typed, hits, caret = TypedSentence("".join(word.word + " " for word in words)), iter(offered), 0
    for word in words:
        missed = False
        for place, morph in enumerate(word.morphs):
            hit = next(hits)
            missed |= place > 0 and not hit
            if place > 0 and not missed:
                typed.strokes.append(Stroke(caret, caret + len(morph), True))
            else:
                typed.strokes.extend(Stroke(key, key + 1, False) for key in range(caret, caret + len(morph)))
            caret += len(morph)
        typed.strokes.append(Stroke(caret, caret + 1, False))
        caret += 1
    return typed

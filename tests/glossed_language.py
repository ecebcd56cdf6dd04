"""A made-up language whose morphs change their spelling, with interlinear texts in the SIGMORPHON format."""

import random
from functools import cache

import morphkey

_CHANCE = random.Random(0)
_SHAPES = sorted({"".join(_CHANCE.choice(kind) for kind in ("ptsm", "aio", "ptsl", "aio")) for _ in range(70)})
NOUNS = {f"{shape}q": f"thing{number}" for number, shape in enumerate(_SHAPES[::2])}
VERBS = {f"{shape}t": f"do{number}" for number, shape in enumerate(_SHAPES[1::2])}


def _noun(chance):
    """A last q becomes r before an ending. The absolutive is a zero morph, and “and” is a clitic."""
    stem = chance.choice(sorted(NOUNS))
    ending, gloss = chance.choice([("∅", "ABS"), ("mi", "LOC"), ("nun", "ALL")])
    word = (stem if ending == "∅" else stem[:-1] + "r" + ending, f"{stem}-{ending}", f"{NOUNS[stem]}-{gloss}")
    return (word[0] + "lu", word[1] + "=lu", word[2] + "=and") if chance.random() < 0.3 else word


def _verb(chance, is_last):
    """One ending marks the past in a sentence's last word, and a converb elsewhere."""
    stem = chance.choice(sorted(VERBS))
    return f"ka{stem}un", f"ka-{stem}-un", f"3SG-{VERBS[stem]}-{'PST' if is_last else 'CVB'}"


def sentences(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        words = [_noun(chance), _verb(chance, False), _noun(chance), _verb(chance, True)][chance.choice([0, 2]) :]
        text, forms, glosses = map(" ".join, zip(*words, strict=True))
        yield text.capitalize() + ".", forms, glosses


def glossed(rows):
    blocks = (f"\\t {text}\n\\m {forms}\n\\g {glosses}\n\\l A translation.\n\n" for text, forms, glosses in rows)
    return morphkey.Text("".join(blocks))


DICTIONARY = morphkey.Text("\\lx nanuq\n\\ge polar bear\n\n\\lx umiaq\n\\ge boat; ship\n")


@cache
def model():
    return morphkey.train_segmenter(gold=glossed(sentences(150, 0)), affixes=DICTIONARY, method="bpe")

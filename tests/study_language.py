"""A made-up language for the study's tests, in which a word's ending follows from its stem."""

import random

from morphkey import Text

STEMS = {"tala": "mit", "suko": "nga", "weri": "luq", "pan$i": "mit", "koro": "nga", "ӄemu": "luq"}


def analyses(count, seed):
    """Distinct sentences with > between their morphs."""
    chance, found = random.Random(seed), {}

    def word():
        stem = chance.choice(list(STEMS))
        return chance.choice(["ri", f"{stem}>{STEMS[stem]}", f"xa>{stem}>{STEMS[stem]}"])

    while len(found) < count:
        found[" ".join(word() for _ in range(chance.randint(3, 5)))] = None
    return list(found)


def text(count=120, seed=1):
    return Text("".join(line.replace(">", "") + "\n" for line in analyses(count, seed)))


def gold(count=24, seed=2):
    return Text("".join(f"{line.replace('>', '')}\t{line}\n" for line in analyses(count, seed)), "gold")

"""Whether a word is built like a language's ordinary words.

It is if their runs of letters predict its beginning far better than the mere frequencies of their letters do. Only the
beginning counts, since a name takes the same endings as any other word.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from math import log

from morphkey.text.sampling import spread

_ORDER, _BEGINNING = 6, 8
_NOVELTY = 1.5
"""The weight of a shorter context, for each different letter that follows the longer one (Witten and Bell, 1991)."""
# On 600 and on 5,000 lines of six training texts, this passes two planted names in a hundred, with or without endings.
_LEAST_NATS = 4.5
_MOST_WORDS = 30_000


def built_like(words: Iterable[str], ordinary: Collection[str]) -> Iterator[bool]:
    """For each word. All are in normal spelling."""
    text = f" {' '.join(spread(sorted(ordinary), _MOST_WORDS))} "
    counts = Counter(
        text[start : start + size] for size in range(1, _ORDER + 1) for start in range(len(text) - size + 1)
    )
    followers = Counter(run[:-1] for run in counts)
    counts[""] = len(text)

    def gain(history: str, letter: str) -> float:
        """The log of how much likelier the history makes the letter."""
        probability = alone = (counts[letter] + 1) / (counts[""] + followers[""])
        for start in reversed(range(max(0, len(history) - _ORDER + 1), len(history))):
            if novelty := _NOVELTY * followers[context := history[start:]]:
                probability = (counts[context + letter] + novelty * probability) / (counts[context] + novelty)
        return log(probability / alone)

    for word in words:
        padded = f" {word} "[: _BEGINNING + 1]
        yield sum(gain(padded[:place], padded[place]) for place in range(1, len(padded))) >= _LEAST_NATS

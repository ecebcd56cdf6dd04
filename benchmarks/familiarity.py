"""How often a trial is warned that a model was built from its sentences. Prints a table in docs/benchmarks/web.md."""

import random
from collections import Counter
from pathlib import Path

from harness import arguments, print_table

from morphkey.text.orthography import Orthography
from morphkey.trial.familiarity import seems_familiar
from morphkey.trial.log import LONGEST_SENTENCE

LINES, SENTENCES, DRAWS = 6000, 20, 300
FAMILIAR = (0, 5, 10, 20)


def row(text: Path) -> list[object]:
    lines = [line for line in text.read_text(encoding="utf-8").split("\n") if line.strip()][:LINES]
    corpus = lines[: len(lines) * 4 // 5]
    orthography = Orthography()
    counts = Counter(orthography.normalise(word[0]) for line in corpus for word in orthography.find_words(line))
    known = set(corpus)
    usable = [line for line in dict.fromkeys(lines) if len(line) <= LONGEST_SENTENCE]
    familiar, new = [line for line in usable if line in known], [line for line in usable if line not in known]
    draw = random.Random(0)

    def run(sentences: list[str], length: int) -> list[str]:
        start = draw.randrange(len(sentences) - length)
        return sentences[start : start + length]

    def percent_warned(count: int) -> int:
        trials = (run(familiar, count) + run(new, SENTENCES - count) for _ in range(DRAWS))
        return round(100 * sum(seems_familiar(trial, counts, orthography) for trial in trials) / DRAWS)

    return [text.parent.name, *map(percent_warned, FAMILIAR)]


def main() -> None:
    texts = sorted(arguments(__doc__).parse_args().data.glob("*/text.txt"))
    print_table(("language", *(f"{count} of {SENTENCES}" for count in FAMILIAR)), map(row, texts))


if __name__ == "__main__":
    main()

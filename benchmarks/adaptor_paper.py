"""Tables 3 and 2 of Le and Sadat (2021) on Inuinnaqtun, and the morphs that are most often cut wrongly."""

from collections import Counter
from itertools import pairwise

from harness import arguments, print_table

import morphkey
from morphkey.corpus.reading import read_corpus
from morphkey.evaluate.boundaries import judge, score_judged

AS_IN_THE_PAPER = {"grammar": "inuinnaqtun-paper", "chains": 1, "sweeps": 200, "min_letters": 3, "max_letters": 30}
TABLE_2 = (
    "aullarnatin",
    "havangnatik",
    "iqaluktinnagu",
    "nirihuiqtunga",
    "niritinnagit",
    "umiarmi",
    "umiaq",
    "tikinnanuk",
)


def spans(word, cuts):
    return set(pairwise((0, *cuts, len(word))))


def commonest_errors(passages):
    """The gold morphs most often missed, and the wrong ones most often made."""
    missed, made = Counter(), Counter()
    for judged in (judged for passage in passages for judged in passage):
        word = judged.found.word
        found, right = spans(word, judged.found.cuts), spans(word, judged.closest)
        missed.update(word[start:end] for start, end in sorted(right - found))
        made.update(word[start:end] for start, end in sorted(found - right))
    return [", ".join(f"{morph} {count}" for morph, count in counts.most_common(6)) for counts in (missed, made)]


def main():
    folder = arguments(__doc__).parse_args().data / "ikt"
    words, seeds = folder / "words.txt", folder / "affixes.txt"
    models = {
        "Morfessor": morphkey.train_segmenter(words, method="morfessor"),
        "paper, standard": morphkey.train_segmenter(words, **AS_IN_THE_PAPER),
        "paper, seeded": morphkey.train_segmenter(words, affixes=seeds, **AS_IN_THE_PAPER),
        "default, standard": morphkey.train_segmenter(words),
        "default, seeded": morphkey.train_segmenter(words, affixes=seeds),
    }
    tests = [read_corpus(gold=folder / name) for name in ("test-55.tsv", "test.tsv")]
    judged = {name: [judge(model, test) for test in tests] for name, model in models.items()}
    scores = {name: list(map(score_judged, both)) for name, both in judged.items()}
    print_table(
        ["model", *(f"{size}: {what}" for size in (55, 997) for what in ("P", "R", "BPR", "morph F1"))],
        (
            [name, *(cell for one in both for cell in (*one.averaged[:2], one.averaged.f1.value, one.morphs.f1.value))]
            for name, both in scores.items()
        ),
    )
    gold = {word.found.word: word for both in judged["Morfessor"] for passage in both for word in passage}
    print_table(
        ["gold", *models],
        (
            [
                " ".join(morphkey.Segmentation(word, gold[word].accepted[0]).morphs) if word in gold else word,
                *(" ".join(model.segment(word).morphs) for model in models.values()),
            ]
            for word in TABLE_2
        ),
    )
    print_table(
        ["model", "gold morphs missed", "wrong morphs made"],
        ([name, *commonest_errors(both[1])] for name, both in judged.items()),
    )


if __name__ == "__main__":
    main()

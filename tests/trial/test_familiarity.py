from collections import Counter

import morphkey
from morphkey.text.orthography import Orthography
from morphkey.trial.familiarity import seems_familiar

PLAIN = Orthography()
LINES = morphkey.demo_files(700).text.content.splitlines()
CORPUS, NEW = LINES[:300], [line for line in LINES[300:] if line not in LINES[:300]]
COUNTS = Counter(PLAIN.normalise(word[0]) for line in CORPUS for word in PLAIN.find_words(line))


def runs(lines):
    return [lines[start : start + 20] for start in range(0, len(lines) - 19, 20)]


def test_the_corpuss_own_sentences_are_told_from_new_ones():
    assert all(seems_familiar(run, COUNTS, PLAIN) for run in runs(CORPUS))
    assert not any(seems_familiar(run, COUNTS, PLAIN) for run in runs(NEW))
    assert seems_familiar(CORPUS[:10] + NEW[:10], COUNTS, PLAIN)


def test_easy_sentences_and_a_word_list_without_counts_are_no_evidence():
    common = [word for word, _ in COUNTS.most_common(40)]
    assert not seems_familiar([" ".join(common[start : start + 5]) for start in range(35)], COUNTS, PLAIN)
    assert not seems_familiar(CORPUS[:20], dict.fromkeys(COUNTS, 1), PLAIN)

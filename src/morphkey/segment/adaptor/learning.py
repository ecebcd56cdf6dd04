"""From training data to a segmenter's record: which words, grammar and seeds, and how many chains and sweeps."""

import numpy as np

from morphkey.errors import InputError
from morphkey.progress import Progress
from morphkey.segment.adaptor.compiling import MAX_LETTERS
from morphkey.segment.adaptor.ensemble import Plan, run_chains
from morphkey.segment.adaptor.notation import load_grammar
from morphkey.segment.adaptor.tags import Marks
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.storage import Record, pack_strings


def learn(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> Record:
    grammar = load_grammar(settings.grammar or "prefix-stem-suffix").with_seeds(data.affixes, 1.0)
    words = [word for word, _ in data.words.most_common() if 0 < len(word) <= MAX_LETTERS][:60_000]
    if not words:
        raise InputError("There are no words to learn from.", "Give a text or a word list.")
    np.random.default_rng(settings.seed).shuffle(words)
    gold = {word: analyses.most_common(1)[0][0] for word, analyses in data.gold.items()}
    plan = Plan(grammar, settings.chains or 4, settings.sweeps or 12, np.random.SeedSequence(settings.seed))
    result = run_chains(plan, words, gold, "Learning morphs", progress)
    sampled = set(words)
    every = [*words, *(word for word in data.words if word not in sampled)]
    return {
        "words": pack_strings(every),
        "sampled": len(words),
        **Marks.from_chances(result.chances)._asdict(),
        "threshold": 0.45,
        "grammar": result.learned.to_record(),
    }

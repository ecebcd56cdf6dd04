"""From training data to a segmenter's record. Here is the one rule that sets all defaults, for every language."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from morphkey.base.errors import Change, InputError
from morphkey.base.findings import Finding, warn
from morphkey.base.progress import Progress
from morphkey.base.storage import Record, pack_strings
from morphkey.corpus.corpus import Affix
from morphkey.segment.adaptor.compiling import MAX_LETTERS
from morphkey.segment.adaptor.ensemble import Effort, Ensemble
from morphkey.segment.adaptor.grammar import Grammar
from morphkey.segment.adaptor.notation import load_grammar
from morphkey.segment.adaptor.pooling import pool_cuts
from morphkey.segment.adaptor.problem import Problem
from morphkey.segment.adaptor.tags import CERTAIN, Marginals, word_starts
from morphkey.segment.adaptor.vetting import Numbers, Vetter, vetted_threshold
from morphkey.segment.protocol import SegmenterSettings, TrainingData
from morphkey.text.segmentation import Cuts

# The first leaves common derived stems whole and the second cuts too much, so their average beats both.
DEFAULT_GRAMMARS = ("prefix-stem-suffix", "derived-stems")
# Of a longer list, the commonest words are sampled, and the rest are parsed as new words are.
MOST_WORDS = 60_000
CASCADED_AFFIXES = 40
_GUIDING_WORDS = 100
_SHORT_LIST = 15_000
# A cut is made where more than this share of the votes are for one. With seeds, chains cut more, and agree more.
_THRESHOLD, _SEEDED_THRESHOLD = 0.42, 0.53
# In no language of the development data are morphs longer than this on average.
_LONGEST_MEAN_MORPH, _MOST_LOWERING = 3.85, 0.12


def learn(data: TrainingData, settings: SegmenterSettings, progress: Progress) -> Record:
    grammars = list(map(load_grammar, [settings.grammar] if settings.grammar else DEFAULT_GRAMMARS))
    _warn_of_unused_seeds(grammars[0], data.affixes)
    shuffling, first_run, last_run = np.random.SeedSequence(settings.seed).spawn(3)
    words = _choose_words(data, settings, shuffling)
    gold = [data.gold[word].most_common(1)[0][0] for word in words if word in data.gold]
    seeds = data.affixes

    def sample(step: str, seed: np.random.SeedSequence) -> tuple[Ensemble, Marginals, float]:
        progress(step)
        effort = _effort(settings, len(words), bool(seeds))
        problems = [Problem(grammar.with_seeds(seeds), words) for grammar in grammars[: effort.chains]]
        ensemble = Ensemble(problems, gold, effort, seed)
        votes = ensemble.sample(step, progress)
        # Pooling could make a cut that a chosen grammar forbids.
        marginals = _with_gold(votes if settings.grammar else pool_cuts(votes, words), words, gold)
        return ensemble, marginals, _threshold(marginals, _SEEDED_THRESHOLD if seeds else _THRESHOLD)

    if settings.cascaded:
        _, marginals, threshold = sample("Finding the commonest affixes", first_run)
        seeds = [*seeds, *_commonest_affixes(marginals, words, threshold)]
    ensemble, marginals, threshold = sample("Learning morphs", last_run)
    analyses = [found.cuts for found in marginals.segmentations(words, threshold)]
    learned = ensemble.summarise(analyses, "Learning the grammar of new words", progress)
    every_word = list(dict.fromkeys([*words, *sorted(filter(None, data.words))]))
    frequencies = np.array([data.words[word] for word in every_word], dtype=np.int64)
    # The weights are for the default grammars. Chains that much gold has guided cut about as it does.
    is_vetted = not settings.grammar and sum(map(bool, gold)) < _GUIDING_WORDS
    vetted = _vet(words, frequencies[: len(words)], marginals, threshold, gold, bool(seeds)) if is_vetted else None
    return {
        "words": pack_strings(every_word),
        "frequencies": frequencies,
        "sampled": len(words),
        **marginals._asdict(),
        "threshold": threshold,
        "vetted": vetted,
        "seeds": [[seed.form, seed.role] for seed in data.affixes],
        "grammar": learned.to_record(),
    }


def _vet(
    words: Sequence[str], frequencies: Numbers, votes: Marginals, threshold: float, gold: Sequence[Cuts], seeded: bool
) -> Record:
    vetter = Vetter(words, frequencies, votes.cuts, threshold, seeded)
    cuts = _with_gold(vetter.vetted(words, frequencies, votes), words, gold).cuts
    was_made = votes.cuts > threshold * CERTAIN
    was_made[word_starts(words)[:-1]] = False
    return {"cuts": cuts, "threshold": vetted_threshold(cuts, was_made, frequencies), "seeded": seeded}


def _effort(settings: SegmenterSettings, words: int, seeded: bool) -> Effort:
    """Many short chains beat a few long ones. Seeded chains gain nothing from more sweeps, and others gain little."""
    short = words <= _SHORT_LIST
    chains = 24 if short or seeded else 12
    return Effort(settings.chains or chains, settings.sweeps or (20 if short and not seeded else 10))


def _threshold(marginals: Marginals, usual: float) -> float:
    """Where chains agree little, the usual threshold would leave morphs too long, so it is lowered."""
    enough = np.quantile(marginals.cuts, 1 - 1 / _LONGEST_MEAN_MORPH) / CERTAIN
    return float(np.clip(enough, usual - _MOST_LOWERING, usual))


def _choose_words(data: TrainingData, settings: SegmenterSettings, seed: np.random.SeedSequence) -> list[str]:
    """The words to sample, in random order but with those of the gold first, so that they set each chain's course."""
    shortest, longest = max(settings.min_letters or 1, 1), min(settings.max_letters or MAX_LETTERS, MAX_LETTERS)
    # Sorting makes the result independent of the order of the files and their lines.
    words = sorted(word for word in data.words if shortest <= len(word) <= longest)
    if not words:
        problem = f"There are no words of {shortest} to {longest} letters to learn from."
        raise InputError(problem, "Give a text with spaces between its words, or a word list.")
    words = [words[index] for index in np.random.default_rng(seed).permutation(len(words))]
    kept = set(sorted(words, key=lambda word: (word not in data.gold, -data.words[word]))[:MOST_WORDS])
    return sorted((word for word in words if word in kept), key=lambda word: word not in data.gold)


def _with_gold(marginals: Marginals, words: Sequence[str], gold: Sequence[Cuts]) -> Marginals:
    """Gold words are cut as the gold says, also where the grammar cannot do so."""
    for start, word, cuts in zip(accumulate(map(len, words), initial=0), words, gold, strict=False):
        marginals.cuts[start + 1 : start + len(word)] = [CERTAIN * (offset in cuts) for offset in range(1, len(word))]
    return marginals


def _commonest_affixes(marginals: Marginals, words: Sequence[str], threshold: float) -> list[Affix]:
    counts: Counter[Affix] = Counter()
    for found in marginals.segmentations(words, threshold):
        for morph, role in zip(found.morphs, found.roles, strict=True):
            if role != "stem" and found.cuts:
                # A grammar without roles takes seeds of any.
                counts[Affix(morph, "prefix" if role == "prefix" else "suffix")] += 1
    return [affix for affix, _ in counts.most_common(CASCADED_AFFIXES)]


def _warn_of_unused_seeds(grammar: Grammar, seeds: Sequence[Affix]) -> None:
    for role, count in Counter(seed.role for seed in seeds).items():
        if not {role, "morph"} & set(grammar.roles.values()):
            problem = f"The grammar has no {role}, so it cannot use {count} of the seeds."
            warn(Finding("unused seeds", problem, "Choose another grammar to use them.", changes=(Change("grammar"),)))

from itertools import combinations

import pytest
import torch

from morphkey.segment.neural import ncrf, nms
from morphkey.segment.neural.tags import FIRST_LETTER, TAGS, best_cuts, log_partition, make_batch, tags_of

ALPHABET = {"a": FIRST_LETTER, "b": FIRST_LETTER + 1}
WORDS = ["abbab", "a", "ba", "abababb", "bab"]
CPU = torch.device("cpu")


def test_partition_and_viterbi_agree_with_listing_every_analysis():
    torch.manual_seed(0)
    scores, transitions = torch.randn(len("".join(WORDS)), TAGS), torch.randn(TAGS, TAGS)
    present = make_batch(WORDS, ALPHABET, CPU).present
    partitions, best = log_partition(scores, transitions, present), best_cuts(scores, transitions, present)
    for number, own in enumerate(scores.split(list(map(len, WORDS)))):
        totals = {}
        for cuts in (cuts for count in range(len(own)) for cuts in combinations(range(1, len(own)), count)):
            tags = torch.tensor(tags_of(len(own), cuts))
            totals[cuts] = own[range(len(own)), tags].sum() + transitions[tags[:-1], tags[1:]].sum()
        assert abs(partitions[number] - torch.stack(list(totals.values())).logsumexp(0)) < 1e-4
        assert best[number] == max(totals, key=totals.get)


@pytest.mark.parametrize(
    ("network", "preset"),
    [(nms.Nms, preset) for preset in nms.PRESETS.values()] + [(ncrf.Ncrf, preset) for preset in ncrf.PRESETS.values()],
)
def test_in_every_preset_a_word_is_scored_apart_from_its_neighbours(network, preset):
    torch.manual_seed(0)
    tagger = network(FIRST_LETTER + len(ALPHABET), **preset.shape).eval()
    together = tagger(make_batch(WORDS, ALPHABET, CPU))
    apart = torch.cat([tagger(make_batch([word], ALPHABET, CPU)) for word in WORDS])
    assert torch.allclose(together, apart, atol=1e-5)


def test_an_nms_ensemble_averages_probabilities():
    members = torch.tensor([[0.9, 0.1], [0.5, 0.5]])
    assert nms.Nms.pool(members.log()).exp().tolist() == pytest.approx([0.7, 0.3])

"""Where chains start.

A chain stays near the analysis that its first few hundred words lead it to, and that depends much on the first
hyperparameters. Chains that start differently make different errors, and so their average is better than any of them.
"""

from typing import NamedTuple

from morphkey.segment.adaptor.grammar import Adaptor, Grammar

_NEUTRAL = Adaptor(discount=0.1, concentration=10.0)


class _Start(NamedTuple):
    stem: Adaptor = _NEUTRAL
    affix: Adaptor = _NEUTRAL
    below_morphs: Adaptor = _NEUTRAL
    above_morphs: Adaptor = _NEUTRAL


_MANY_STEMS = _Start(stem=Adaptor(0.5, 1000.0), below_morphs=Adaptor(0.3, 300.0))
# A lone chain has no others to make up for a poor mode. From here it reaches the most probable ones.
_ALONE = Adaptor(discount=0.1, concentration=100.0)
_STARTS = (_MANY_STEMS, _MANY_STEMS._replace(affix=Adaptor(0.01, 1.0)), _Start())


def starting_values(grammar: Grammar, chain: int, chains: int) -> dict[str, tuple[float, float]]:
    """The discount and concentration of each adaptor. Numbers that the grammar gives hold for every chain."""
    start = _STARTS[chain % len(_STARTS)] if chains > 1 else _Start(_ALONE, _ALONE, _ALONE, _ALONE)
    usual = {name: start.below_morphs for morph in grammar.roles for name in grammar.descendants(morph)}
    usual |= {name: start.affix if role in ("prefix", "suffix") else start.stem for name, role in grammar.roles.items()}
    values = {}
    for name, given in grammar.adaptors.items():
        pairs = zip(given, usual.get(name, start.above_morphs), strict=True)
        discount, concentration = (other if own is None else own for own, other in pairs)
        values[name] = (discount, concentration)
    return values

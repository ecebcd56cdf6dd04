"""Where chains start.

A chain stays near the analysis that its first few hundred words lead it to, and that depends much on the first
hyperparameters. Chains that start differently make different errors, and so their average is better than any of them.
"""

from typing import NamedTuple

from morphkey.segment.adaptor.grammar import Grammar


class Values(NamedTuple):
    discount: float
    concentration: float


_NEUTRAL = Values(0.1, 10.0)


class _Start(NamedTuple):
    stem: Values = _NEUTRAL
    affix: Values = _NEUTRAL
    below_morphs: Values = _NEUTRAL
    above_morphs: Values = _NEUTRAL


_MANY_STEMS = _Start(stem=Values(0.5, 1000.0), below_morphs=Values(0.3, 300.0))
# A lone chain has no others to make up for a poor mode. From here it reaches the most probable ones.
_ALONE = Values(discount=0.1, concentration=100.0)
_STARTS = (_MANY_STEMS, _MANY_STEMS._replace(affix=Values(0.01, 1.0)), _Start())


def starting_values(grammar: Grammar, chain: int, chains: int) -> dict[str, Values]:
    """For each adaptor. Numbers that the grammar gives hold for every chain."""
    start = _STARTS[chain % len(_STARTS)] if chains > 1 else _Start(_ALONE, _ALONE, _ALONE, _ALONE)
    usual = {name: start.below_morphs for morph in grammar.roles for name in grammar.descendants(morph)}
    usual |= {name: start.affix if role in ("prefix", "suffix") else start.stem for name, role in grammar.roles.items()}
    return {
        name: usual.get(name, start.above_morphs)._replace(
            **{field: value for field, value in given._asdict().items() if value is not None}
        )
        for name, given in grammar.adaptors.items()
    }

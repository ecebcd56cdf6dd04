"""Small keyboards for tests."""

from functools import cache

import morphkey
from morphkey import Text
from morphkey.keyboard.alphabet import Alphabet
from morphkey.keyboard.lm.automaton import unpack_automata
from morphkey.keyboard.trie import ROOT


def build_from(*lines, never=None, **options):
    """BPE trains at once, and these tests are not about the segmenter."""
    forbidden = Text("\n".join(never)) if never else None
    return morphkey.build(Text("\n".join(lines)), never=forbidden, **{"segmenter": "bpe"} | options)


@cache
def example_files():
    return morphkey.demo_files(sentences=400, analysed=60)


@cache
def example_model(**options):
    return morphkey.build(example_files().text, gold=example_files().gold, **options)


def example_sentences(count):
    return [line.split("\t")[0] for line in example_files().test.content.splitlines()[:count]]


def example_contexts(sentences):
    return [sentence[:end] for sentence in example_sentences(sentences) for end in range(len(sentence))]


def stored_ngrams(tables):
    trie, roots = unpack_automata(tables.automata)
    return set().union(*(strings_of(trie, tables.letters, root) for root in roots))


def strings_of(trie, letters, root=ROOT):
    symbols, found = Alphabet(letters).symbols, [(root, "")]
    for node, text in found:
        child = trie["child"][node]
        while child != ROOT:
            found.append((child, text + symbols[trie["symbol"][child]]))
            child = trie["sibling"][child]
    return {text for _, text in found}


def tapped(predictor, context):
    """The text after a tap on each suggestion."""
    return [context[: len(context) - each.delete] + each.insert for each in predictor.suggest(context)]

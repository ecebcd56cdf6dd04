"""The three piles of words for a speaker to check, each with the most useful first."""

from collections import Counter
from collections.abc import Mapping
from heapq import nlargest
from typing import Any

from morphkey.base.progress import Progress, silent
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.foreign import foreign_lines
from morphkey.corpus.reading import Part
from morphkey.corpus.word_index import WordIndex
from morphkey.evaluate.keystrokes import plain_sentences, score_keystrokes
from morphkey.evaluate.new_words import commonest_new_words
from morphkey.evaluate.typist import Typist
from morphkey.model import Model
from morphkey.project.decisions import Table
from morphkey.project.summary import Card
from morphkey.workflows.prepare import prepare
from morphkey.workflows.review import review_rows, unchecked_words, uses

PILE = 300
# A letter that so few of the different words have mostly stands in loans and names.
_LOAN_SHARE = 0.006
_TYPED_CHARACTERS, _LONGEST_TYPED = 6000, 1000


def deal_cards(model: Model, arguments: Mapping[str, Any], progress: Progress) -> dict[str, list[Card]]:
    """For a model that `build` has just made from `arguments`."""
    progress("Choosing words")
    parts: Part = {"text": arguments["files"], "gold": arguments["gold"]}
    corpus, _, _ = prepare(parts, reading=arguments["reading"], progress=silent, warn=False)
    names = _doubtful_words(model, corpus)
    # A checked word counts as text, so one that may be dropped is not asked about as well.
    doubtful = {model.orthography.normalise(card.word) for card in names}
    unchecked = unchecked_words(model.vocabulary.counts, model.gold_words | doubtful)
    rows = review_rows(model, corpus, unchecked, PILE, progress)
    return {
        Table.PARTS.stem: [Card(row.guess.word, row.guess.cuts, row.frequency, row.example) for row in rows],
        Table.NEW_WORDS.stem: _new_words(model, corpus),
        Table.NAMES.stem: names,
    }


def _new_words(model: Model, corpus: Corpus) -> list[Card]:
    """Those shown while the held-out text was typed, and then those shown on a sample of all the text.

    A small text has none held out, and the finished keyboard makes some words that the one under test did not.
    """
    counts, passages = model.vocabulary.counts, list(corpus.passages())
    step = sum(len(passage.text) for passage in passages) // _TYPED_CHARACTERS + 1
    sample = [Passage(passage.text[:_LONGEST_TYPED], "", 0) for passage in passages[::step]]
    shown = commonest_new_words(model)
    if sentences := plain_sentences(Corpus(sample), model.orthography):
        shown += score_keystrokes(model.keyboard, counts, sentences, Typist()).new_words.doubtful
    words = dict.fromkeys(new.word for new in shown if new.word not in counts)
    return [Card(word.replace("'", model.orthography.apostrophe)) for word in list(words)[:PILE]]


def _doubtful_words(model: Model, corpus: Corpus) -> list[Card]:
    """First the names and foreign words that people would be offered, and then the names that were left out."""
    orthography, counts = model.orthography, model.vocabulary.counts
    names = model.withheld.names if model.withheld else ()
    # Each card goes with the word whose first use it shows.
    cards = {
        name.words[0]: Card(name.written, (), name.sentences, "", "kept" if name.kept else "left-out") for name in names
    }
    named = {word for name in names for word in name.words}
    lines = foreign_lines(corpus.sentences, WordIndex(corpus.passages(), orthography))
    for word, times in Counter(word for line in lines for word in orthography.words_in(line.text)).items():
        if word not in named and word in counts and 2 * times > counts[word]:
            cards[word] = Card(model.vocabulary.written.get(word, word), (), counts[word], "", "foreign")
    holders = Counter(letter for word in counts for letter in set(word))
    borrowed = {letter for letter, words in holders.items() if letter.isalpha() and words < _LOAN_SHARE * len(counts)}
    loans = (word for word in counts if not borrowed.isdisjoint(word) and word not in named and word not in cards)
    for word in nlargest(PILE // 3, loans, key=counts.__getitem__):
        cards[word] = Card(model.vocabulary.written.get(word, word), (), counts[word], "", "letter")
    chosen = sorted(cards, key=lambda word: (cards[word].reason == "left-out", -cards[word].uses))[:PILE]
    _, examples = uses(corpus, orthography, chosen)
    return [cards[word]._replace(example=examples[word]) for word in chosen]

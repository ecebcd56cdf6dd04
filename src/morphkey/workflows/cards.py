"""The three piles of words for a speaker to check, each with the most useful first."""

from collections import Counter
from collections.abc import Collection
from heapq import nlargest

from morphkey.base.progress import Progress
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.foreign import foreign_lines
from morphkey.corpus.word_index import WordIndex
from morphkey.evaluate.keystrokes import plain_sentences, score_keystrokes
from morphkey.evaluate.new_words import commonest_new_words
from morphkey.evaluate.typist import Typist
from morphkey.keyboard.names import Name
from morphkey.model import Model
from morphkey.project.summary import LEFT_OUT, Card
from morphkey.project.tables import Table
from morphkey.workflows.review import find_uses, review_rows, unchecked_words

PILE = 300
# A letter that so few of the different words have mostly stands in loans and names.
_LOAN_SHARE = 0.006
_TYPED_CHARACTERS, _LONGEST_TYPED = 6000, 1000


def deal_cards(model: Model, corpus: Corpus, progress: Progress) -> dict[str, list[Card]]:
    """For a model that has just been built from this corpus."""
    progress("Choosing words")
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
    # The names of a second language would crowd out the community's own.
    sources = {report.source for report in corpus.files}
    names = [name for name in (model.withheld.names if model.withheld else ()) if name.source in sources]
    named = {word for name in names for word in name.words}
    foreign = [word for word in _foreign_words(model, corpus) if word not in named]
    loans = nlargest(PILE // 3, (word for word in _loans(counts) if word not in named), key=counts.__getitem__)
    # Each card goes with the word whose first use it shows.
    cards = {name.words[0]: Card(name.written, (), name.sentences, "", _reason(name), name.words) for name in names}
    for reason, words in (("foreign", foreign), ("letter", loans)):
        for word in words:
            cards.setdefault(
                word, Card(model.vocabulary.written.get(word, word), (), counts[word], "", reason, (word,))
            )
    order = {reason: place for place, reason in enumerate(LEFT_OUT, 1)}
    chosen = sorted(cards, key=lambda word: (order.get(cards[word].reason, 0), -cards[word].uses))[:PILE]
    _, examples = find_uses(corpus, orthography, chosen)
    return [cards[word]._replace(example=examples[word]) for word in chosen]


def _reason(name: Name) -> str:
    return "kept" if name.kept else "left-out" if name.sign == "capital" else name.sign


def _foreign_words(model: Model, corpus: Corpus) -> list[str]:
    """Those that stand mostly in lines of another language."""
    orthography, counts = model.orthography, model.vocabulary.counts
    lines = foreign_lines(corpus.sentences, WordIndex(corpus.passages(), orthography))
    in_lines = Counter(word for line in lines for word in orthography.words_in(line.text))
    return [word for word, times in in_lines.items() if word in counts and 2 * times > counts[word]]


def _loans(words: Collection[str]) -> list[str]:
    holders = Counter(letter for word in words for letter in set(word))
    borrowed = {letter for letter, held in holders.items() if letter.isalpha() and held < _LOAN_SHARE * len(words)}
    return [word for word in words if not borrowed.isdisjoint(word)]

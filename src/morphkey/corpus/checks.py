"""What in a corpus would damage a model."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from morphkey.base.errors import Change, InputError
from morphkey.base.findings import Finding
from morphkey.corpus.collector import quoted
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.foreign import LIKELY, foreign_lines
from morphkey.corpus.look_alikes import describe, find_look_alikes, main_script
from morphkey.corpus.options import DOUBTFUL_LINES, ReadOptions
from morphkey.corpus.scripts import two_scripts
from morphkey.corpus.variants import variant_findings
from morphkey.corpus.word_index import WordIndex
from morphkey.text.breaks import unbroken_letters
from morphkey.text.orthography import Orthography

DROPPED = "dropped"
"""The kind of a line that somebody has chosen to leave out."""

_LISTED = 5
_PART_WORDS = "Put a space or a zero-width space between words, with a word breaker for the language."
_SPELL_ALIKE = "Spell both alike, or mend one with a table of replacements."
_UNLIKE = "The gold is spelled differently from the text"
# What UTF-8 turns into when it is read as windows-1252 or windows-1251, and the sign for a letter that was lost.
_GARBLED = re.compile("\ufffd|Ã[\x80-\xbf]|â€|(?:[ÐÑ][\x80-\xbf‚-›Œ-™]){2}|(?:[РС][\x80-\xbfЂ-Џђ-џ‚-›]){3}")


class LeftOut(NamedTuple):
    kind: str
    passage: Passage


def find_problems(
    corpus: Corpus, orthography: Orthography, vocabulary: WordIndex | None = None, kept: Sequence[str] = ()
) -> list[Finding]:
    """Faults in reading, then two scripts, look-alikes, garbled, foreign and repeated lines, and gold unlike the text.

    What a replacement table has mended is not reported, nor a foreign line whose digest is `kept`. A caller that has
    the corpus's `vocabulary` saves time.
    """
    vocabulary = vocabulary or WordIndex(corpus.passages(), orthography)
    split = two_scripts(vocabulary)
    return [
        *(finding for report in corpus.files for finding in report.findings),
        *split,
        *_listed(
            "garbled",
            _garbled(corpus),
            "This looks garbled by a wrong encoding",
            "Go back to the original file, or check the encoding that it is read in.",
        ),
        *_listed("unbroken", _unbroken(corpus), "This has no breaks between its words", _PART_WORDS),
        *find_look_alikes(vocabulary),
        *variant_findings(corpus, vocabulary, orthography.variants),
        *(() if split else _gold_spelling(corpus, orthography, vocabulary)),
        *_listed(
            "foreign",
            _unless_kept(doubtful_lines(corpus, vocabulary, LIKELY), kept),
            "This may be in another language",
            "Remove it if so: its words would be suggested.",
        ),
        *_repeated(corpus.sentences),
    ]


def leave_out(corpus: Corpus, orthography: Orthography, options: ReadOptions) -> list[LeftOut]:
    """Remove the lines that `find_problems` reports under the kinds to leave out, and those dropped singly."""
    kinds = [options.leave_out] if isinstance(options.leave_out, str) else list(options.leave_out)
    if unknown := next((kind for kind in kinds if kind not in DOUBTFUL_LINES), None):
        raise InputError(f"No lines are called {unknown!r}.", f"Choose from {', '.join(DOUBTFUL_LINES)}.")
    dropped, left_out = set(options.dropped_lines), list[LeftOut]()
    for kind in (*kinds, DROPPED):
        if kind == "foreign":
            vocabulary = WordIndex(corpus.passages(), orthography)
            found = _unless_kept(doubtful_lines(corpus, vocabulary, LIKELY), options.kept_lines)
        elif kind == "repeated":
            found = [passage for passage, _ in _repeats(corpus.sentences)]
        elif kind == DROPPED:
            found = [passage for passage in corpus.sentences if line_digest(passage) in dropped] if dropped else []
        else:
            found = _garbled(corpus) if kind == "garbled" else _unbroken(corpus)
        left_out += (LeftOut(kind, passage) for passage in found)
        gone = set(map(id, found))
        for passages in (corpus.sentences, corpus.entries):
            passages[:] = [passage for passage in passages if id(passage) not in gone]
    return left_out


def _unless_kept(lines: list[Passage], digests: Sequence[str]) -> list[Passage]:
    kept = set(digests)
    return [line for line in lines if line_digest(line) not in kept] if kept else lines


def line_digest(passage: Passage) -> str:
    """It stands for a line in any script and any version of its file, and gives none of its words away."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFC", passage.written or passage.text)))
    return blake2b(letters.encode(), digest_size=8).hexdigest()


def doubtful_lines(corpus: Corpus, vocabulary: WordIndex, least: float) -> list[Passage]:
    """Lines are judged against the script that has the most letters, so a second script would all seem foreign."""
    lines, main = foreign_lines(corpus.sentences, vocabulary, least), main_script(vocabulary.letters)
    has_two_scripts = bool(lines and two_scripts(vocabulary))
    return [line for line in lines if not has_two_scripts or main_script(Counter(line.text)) == main]


def refuse_unbroken(corpus: Corpus) -> None:
    unbroken = _unbroken(corpus)
    if sum(len(line.text) for line in unbroken) > sum(len(line.text) for line in corpus.passages()) / 2:
        problem = "The text has no breaks between its words, so long runs of letters would be learned as words."
        raise InputError(problem, _PART_WORDS, unbroken[0].source, unbroken[0].line)


def _unbroken(corpus: Corpus) -> list[Passage]:
    """Those that would be learned as a few long words. Among a list's entries, a few such are only long words."""
    sentences, entries = (
        [passage for passage in passages if unbroken_letters(passage.text) > len(passage.text) / 2]
        for passages in (corpus.sentences, corpus.entries)
    )
    return sentences + (entries if len(entries) > len(corpus.entries) / 10 else [])


def _garbled(corpus: Corpus) -> list[Passage]:
    return [passage for passage in corpus.passages() if not passage.text.isascii() and _GARBLED.search(passage.text)]


def _listed(kind: str, passages: Sequence[Passage], problem: str, remedy: str) -> list[Finding]:
    """The first few, the last of which carries the count."""
    changes = (Change("leave_out", kind),)
    findings = [
        Finding(kind, f"{problem}: {quoted(each.text)}.", remedy, each.source, each.line, 1, changes)
        for each in passages[:_LISTED]
    ]
    if len(passages) > _LISTED:
        findings[-1] = findings[-1]._replace(times=len(passages))
    return findings


def _repeats(sentences: Sequence[Passage]) -> list[tuple[Passage, Passage]]:
    """Each with its first use. Short lines recur in any text, and gold is often in the text too: neither counts."""
    firsts: dict[tuple[str, bool], Passage] = {}
    return [
        (passage, first)
        for passage in sentences
        if len(passage.text) > 12
        and " " in passage.text
        and (first := firsts.setdefault((passage.text, bool(passage.analyses)), passage)) is not passage
    ]


def _repeated(sentences: Sequence[Passage]) -> Iterator[Finding]:
    if repeats := _repeats(sentences):
        passage, first = repeats[0]
        place = f"line {first.line}" + (f" of {first.source}" if first.source != passage.source else "")
        remedy = "Remove copies that are not real use: they make their words too likely and the savings look too high."
        yield Finding(
            "repeated",
            f"This is a repeated line, first seen at {place}: {quoted(passage.text)}.",
            remedy,
            passage.source,
            passage.line,
            len(repeats),
            (Change("leave_out", "repeated"),),
        )


def _gold_spelling(corpus: Corpus, orthography: Orthography, everything: WordIndex) -> Iterator[Finding]:
    sources = {passage.source for passage in corpus.passages() if passage.analyses}
    if not sources or all(passage.source in sources for passage in corpus.passages()):
        return
    gold = WordIndex((passage for passage in corpus.passages() if passage.source in sources), orthography)
    text = everything.counts - gold.counts
    if not gold.counts or not text:
        return
    in_text, source = Counter("".join(text)), gold.passages[0].source
    only_gold = [letter for letter in _lacking(gold.letters, in_text, 1 / 1000, 4) if gold.letters[letter] > 1]
    only_text = list(filter(str.isalpha, _lacking(in_text, gold.letters, 1 / 200, 10)))
    for letter in only_gold[:_LISTED]:
        yield _letter_of_gold_alone(letter, gold, text, in_text)
    is_large = min(len(gold.counts), len(text) / 20) >= 100
    if only_text:
        listed = ", ".join(map(describe, only_text[:_LISTED]))
        problem = f"{_UNLIKE}: it has little or no {listed}, which the text often has."
        yield Finding("gold spelling", problem, _SPELL_ALIKE, source, changes=(Change("replacements"),))
    elif not only_gold and is_large and sum(word in text for word in gold.counts) < 0.01 * len(gold.counts):
        problem = "Hardly a word of the gold is in the text, so it may be spelled differently."
        yield Finding("gold spelling", problem, "Check that both are in one language and orthography.", source)


def _lacking(here: Counter[str], there: Counter[str], least_share: float, margin: int) -> list[str]:
    """The letters whose rate here would have put them there over twenty times as often as they are, and a margin."""
    size_here, size_there = here.total(), there.total()
    shares = ((letter, count / size_here) for letter, count in here.most_common())
    return [letter for letter, rate in shares if rate > least_share and rate * size_there > 20 * there[letter] + margin]


def _letter_of_gold_alone(letter: str, gold: WordIndex, text: Counter[str], in_text: Counter[str]) -> Finding:
    """The text's own way to write the letter is the one that turns most of its words into words of the text."""
    words = gold.holding(letter)
    tried, others = words[:500], (twin for twin, _ in in_text.most_common(100) if twin != letter)
    twins = {twin: sum(word.replace(letter, twin) in text for word in tried) for twin in others}
    twin = max(twins, key=twins.__getitem__, default="")
    remedy, change = _SPELL_ALIKE, Change("replacements")
    if twins.get(twin, 0) >= max(1, 0.1 * len(tried)):
        remedy, change = f"If the text writes {describe(twin)}, replace it.", Change("replacements", (letter, twin))
    problem = f"{_UNLIKE}: {describe(letter)}, as in {quoted(words[0])}, is rare or absent there."
    place, times = gold.first_place(words[0]), sum(gold.counts[word] for word in words)
    return Finding("gold spelling", problem, remedy, place.source, place.line, times, (change,))

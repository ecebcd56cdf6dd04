"""Bringing a corpus into one script, and noticing that it has two."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.findings import Finding
from morphkey.corpus.collector import quoted
from morphkey.corpus.corpus import Corpus, Passage
from morphkey.corpus.morphs import has_letters
from morphkey.corpus.options import ReadOptions
from morphkey.corpus.replacements import read_replacements, read_transliteration
from morphkey.corpus.rewriting import Rewriter
from morphkey.corpus.word_index import WordIndex
from morphkey.text.orthography import Orthography
from morphkey.text.sampling import spread
from morphkey.text.syllabics import TABLES, fitting_language, is_syllabic
from morphkey.text.transliteration import Rows, Transliteration, script

_SAMPLED_PASSAGES, _SAMPLED_WORDS = 3000, 3000
_NAMED_WORDS = 5
_SECOND_SCRIPT = 0.1
"""A script without a built-in table counts as the corpus's second if it has this share of the words.

With such a table the words can be shown to be in the same language, and a tenth as many are enough.
"""


def chosen_table(options: ReadOptions) -> Transliteration | None:
    given = options.write_as
    if given is None or isinstance(given, Transliteration):
        return given
    if isinstance(given, str) and not os.path.exists(given):  # noqa: PTH110 (Path raises on a very long name)
        if table := {name.lower(): table for name, table in TABLES.items()}.get(given.lower()):
            return table
        if not Path(given).suffix:
            remedy = f"Choose {', '.join(TABLES)}, or name a file with two columns: from and to."
            raise InputError(f"There is no script or table called {given!r}.", remedy)
    return Transliteration(tuple(read_transliteration(given, options)))


def write_in_one_script(corpora: Sequence[Corpus], options: ReadOptions) -> None:
    """Convert the corpora in place, by the conventions of the first. What stays is noted in each file's report."""
    if not (table := chosen_table(options)):
        return
    usual, mend = _in_usual_conventions(table, _sample(corpora[0])), _mender(options)
    rewriter = Rewriter(usual, mend)
    for corpus in corpora:
        written = Corpus(corpus.sentences, corpus.entries, corpus.affixes)
        corpus.sentences, corpus.entries = (
            list(map(rewriter.passage, part)) for part in (written.sentences, written.entries)
        )
        corpus.affixes = [affix._replace(form=rewriter.text(affix.form)) for affix in written.affixes]
        # The corpus outlives this rewriter, which remembers every word.
        corpus.conversion = Rewriter(usual, mend).text
        corpus.cased = _cased(written.sentences, table)
        _report_failures(written, corpus, rewriter)


def alphabetic_rows(corpus: Corpus, options: ReadOptions) -> Rows:
    """The table that writes any of the corpus's words in the script in which morphs are found, if one is needed."""
    table, sample = chosen_table(options), _sample(corpus)
    if table and table.writes_syllables and table not in TABLES.values():
        return table.reversed().rows
    if table and not table.writes_syllables:
        return _in_usual_conventions(table, sample).rows if table.changes_script else ()
    syllabic = [word for word in sample if is_syllabic(word)]
    language = len(syllabic) > _SECOND_SCRIPT * len(sample) and fitting_language(syllabic)
    return TABLES[f"{language}-Latn"].rows if language else ()


def two_scripts(vocabulary: WordIndex) -> list[Finding]:
    """A finding if the corpus is split between two scripts."""
    alphabets: dict[str, set[str]] = {}
    for letter in vocabulary.letters:
        alphabets.setdefault(script(letter), set()).add(letter)
    neutral = alphabets.pop("", set())
    if len(alphabets) < 2:
        return []
    # Some alphabets borrow letters from another script, so a word that mixes them shows nothing.
    by_script = {
        name: words
        for name, own in alphabets.items()
        if (words := list(filterfalse(own.isdisjoint, filter((own | neutral).issuperset, vocabulary.counts))))
    }
    sizes = Counter({name: sum(map(vocabulary.counts.__getitem__, words)) for name, words in by_script.items()})
    if len(sizes) < 2:
        return []
    (main, _), (second, size) = sizes.most_common(2)
    language = _shared_language(by_script.get("CANADIAN", []), by_script.get("LATIN", []))
    if size < (max(_SECOND_SCRIPT / 10 * sizes.total(), 3) if language else max(_SECOND_SCRIPT * sizes.total(), 10)):
        return []
    names = ["syllabics" if name == "CANADIAN" else name.title() for name in (main, second)]
    problem = (
        f"The text is in two scripts: {names[0]}, and {names[1]} for {size:,} of its {sizes.total():,} words."
        " A keyboard learns about each only from its own share."
    )
    if language:
        remedy = "Write all of it in the script that people will type"
        codes = ("Cans", "Latn") if main == "CANADIAN" else ("Latn", "Cans")
        changes = tuple(Change("write_as", f"{language}-{code}") for code in codes)
    else:
        remedy = "Remove any other language. If both are one language, give a table from one script to the other"
        changes = (Change("write_as"),)
    first = vocabulary.first_place(by_script[second][0])
    return [Finding("two scripts", problem, remedy + ".", first.source, first.line, changes=changes)]


def _shared_language(syllabic: list[str], roman: list[str]) -> str | None:
    """The language of the syllabic words, if the Roman ones are in it too."""
    language = syllabic and roman and fitting_language(spread(syllabic, _SAMPLED_WORDS))
    return language if language and fitting_language(spread(roman, _SAMPLED_WORDS), "Cans", [language]) else None


def _sample(corpus: Corpus) -> Sequence[str]:
    """Distinct words from all through the corpus."""
    texts = spread([passage.text for passage in corpus.passages()], _SAMPLED_PASSAGES)
    tokens = (token.strip('.,;:!?᙮"“”()').lower() for text in texts for token in text.split(" "))
    return spread(list(filter(has_letters, dict.fromkeys(tokens))), _SAMPLED_WORDS * 5)


def _in_usual_conventions(table: Transliteration, words: Sequence[str]) -> Transliteration:
    """Where the target script has several conventions, follow the words that are already in it."""
    native = {word for word in words if not table.applies_to(word)}
    foreign = [word for word in words if word not in native]
    letters = Counter("".join(native))

    def fit(candidate: Transliteration, signs: Sequence[str]) -> tuple[int, int]:
        converted = ((candidate.convert(word) or word).split(" ") for word in foreign)
        return sum(map(native.issuperset, converted)), sum(letters[sign] for sign in signs)

    for ways in table.conventions if native else ():
        candidates = [(table.following(ways[0], way), way) for way in ways]
        table, _ = max(candidates, key=lambda candidate: fit(*candidate))
    return table


def _mender(options: ReadOptions) -> Callable[[str], str]:
    """Replacements name spellings as the user has them, so they come before the table."""
    if not (replacements := read_replacements(options.replacements, options)):
        return str
    plain, mending = Orthography(), Orthography(replacements=tuple(replacements))
    return lambda word: mended if (mended := mending.normalise(word)) != plain.normalise(word) else word


def _cased(sentences: list[Passage], table: Transliteration) -> list[Passage]:
    if table.keeps_capitals or all(passage.text == passage.text.lower() for passage in sentences):
        return []
    back = Rewriter(table.reversed())
    return [passage._replace(text=back.text(passage.text), analyses=()) for passage in sentences]


def _report_failures(written: Corpus, corpus: Corpus, rewriter: Rewriter) -> None:
    failed: dict[str, list[tuple[str, int | None]]] = {}
    for source, line, text in _texts(written, corpus):
        failed.setdefault(source, []).extend((word, line) for word in rewriter.failures(text))
    for report in corpus.files:
        if uses := failed.pop(report.source, None):
            counts = Counter(word for word, _ in uses)
            named = [word for word, _ in counts.most_common(_NAMED_WORDS)]
            more = f" and {len(counts) - len(named):,} more" if len(counts) > len(named) else ""
            strays = dict.fromkeys(letter.lower() for word in named for letter in rewriter.table.strays(word))
            problem = (
                f"Words that do not convert stay as they are: {', '.join(map(quoted, named))}{more}."
                f" The table has no row for {', '.join(strays)}."
            )
            remedy = "Names and loans may stay. Respell any other word, or mend it with a table of replacements."
            report.findings.append(Finding("unconverted", problem, remedy, report.source, uses[0][1], len(uses)))


def _texts(written: Corpus, corpus: Corpus) -> Iterator[tuple[str, int | None, str]]:
    yield from ((passage.source, passage.line, passage.text) for passage in written.passages())
    affixes = iter(written.affixes)
    for report in corpus.files:
        yield from ((report.source, None, next(affixes).form) for _ in range(report.affixes))

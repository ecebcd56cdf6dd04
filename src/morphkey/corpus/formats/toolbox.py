"""Backslash-coded files: Toolbox texts and dictionaries, and glossed text as in the SIGMORPHON tasks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.formats.entries import add_meanings, digits_that_are_letters, without_number
from morphkey.corpus.formats.seeds import add_lexeme
from morphkey.corpus.morphs import Word, add_glossed, has_letters
from morphkey.corpus.pairing import pair_words

# An earlier marker is preferred.
_TEXT = ("tx", "txt", "text", "t", "utterance", "utt", "orth", "or", "po", "trs", "transcription", "mot", "wd", "word")
_MORPHS = ("mb", "m", "morph", "morphs", "morpheme", "morphemes", "mph", "mor", "mr", "mrph", "mo")
_GLOSSES = ("ge", "g", "gl", "gls", "gloss", "glosses", "gn", "gr", "gf", "gs", "gp", "gi", "gd", "gv")
_HEADWORDS = ("lx", "lex")
_LEXEMES = (*_HEADWORDS, "se", "a", "va", "lc")
_MOST_SENSES = 20
_EXAMPLES = ("xv",)
_ENDS_SENTENCE = re.compile(r"ref|rf|id|nr|num|ELANBegin|l|f|ft\w*|f[ernsf]|tr|trans\w*|free\w*|eng?")
_FIELD = re.compile(r"\s*\\(\S+)(.*)")
_CHARACTER_STYLE = re.compile(r"\|?\bf[a-z](?::|\{)|\|[birdu]\b|[{}]")


class _Field(NamedTuple):
    marker: str
    value: str
    line: int


class _Bundle(NamedTuple):
    text: _Field
    morphs: list[str]
    glosses: list[str]


def read(document: Document, collector: Collector) -> None:
    fields = list(_fields(document.lines))
    samples = {field.marker: field.value for field in reversed(fields) if has_letters(field.value)}
    samples = {field.marker: samples[field.marker] for field in fields if field.marker in samples}
    text = collector.picked(samples, collector.options.tiers)
    morphs = collector.picked(samples, collector.options.morph_tiers) or _first(_MORPHS, samples)
    morphs = morphs if collector.options.reads_morphs else []
    if _all(_HEADWORDS, samples) and (not text or set(map(_base, text)) & set(_LEXEMES)):
        _offer(samples, text := text or _all([*_LEXEMES, *_EXAMPLES], samples), [], collector)
        _read_dictionary([field for field in fields if field.marker in text], collector)
        _read_meanings(fields, _all(_LEXEMES, samples), _first(_GLOSSES, samples), collector)
        return
    text = text or _first(_TEXT, samples) or _by_content(fields, morphs, collector)
    if not text:
        if not samples:
            raise NotText("This file holds no words.", "", document.name)
        changes = collector.choices("tiers", samples)
        raise collector.error("No marker is known to hold the text.", "Pick the one that does.", changes=changes)
    _offer(samples, text, morphs, collector)
    is_toolbox = any(field.marker in ("_sh", "ref", "tx") for field in fields)
    collector.report.format = "Toolbox text" if is_toolbox else "glossed text"
    collector.report.choices.append(", ".join(f"\\{marker}" for marker in text + morphs))
    for bundles in _sentences(fields, text, morphs, _first(_GLOSSES, samples)):
        words: list[Word] = [
            word
            for line, analysis, glosses in bundles
            if analysis
            for word in pair_words(line.value, " ".join(analysis), " ".join(glosses))
        ]
        add_glossed(" ".join(bundle.text.value for bundle in bundles), words, collector, bundles[0].text.line)


def _offer(samples: dict[str, str], text: Sequence[str], morphs: Sequence[str], collector: Collector) -> None:
    for marker, sample in samples.items():
        collector.offer("tier", marker, [sample], "text" if marker in text else "morphs" * (marker in morphs))


def _fields(lines: Sequence[str]) -> Iterator[_Field]:
    """A line without a marker goes on with the field above it."""
    marker, parts, start = "", list[str](), 0
    for number, line in enumerate([*lines, "\\end"], 1):
        if found := _FIELD.match(line):
            if marker:
                yield _Field(marker, tidy(" ".join(parts)), start)
            marker, parts, start = found[1], [found[2]], number
        else:
            parts.append(line)


def _by_content(fields: Sequence[_Field], morphs: Sequence[str], collector: Collector) -> list[str]:
    """The one marker whose lines look like the language, if there is only one."""
    values = defaultdict[str, list[str]](list)
    for field in fields:
        values[field.marker] += [field.value] if field.value and field.marker not in morphs else []
    return passing if len(passing := collector.language.passing(values)) == 1 else []


def _first(preferred: Sequence[str], found: dict[str, str]) -> list[str]:
    return _all(preferred, found)[:1]


def _all(wanted: Sequence[str], found: dict[str, str]) -> list[str]:
    """Of one marker in several writing systems, the first."""
    markers = {_base(marker): marker for marker in reversed(found)} | {marker.lower(): marker for marker in found}
    return [markers[marker] for marker in wanted if marker in markers]


def _base(marker: str) -> str:
    """FLEx adds the writing system, as in xv_iku."""
    return marker.lower().partition("_")[0]


def _sentences(
    fields: Sequence[_Field], text: Sequence[str], morphs: Sequence[str], glosses: Sequence[str]
) -> Iterator[list[_Bundle]]:
    """Toolbox wraps a sentence into bundles of lines, which go on until a translation or the next record."""
    markers = {field.marker for field in fields} - {*text, *morphs}
    ends = {marker for marker in markers if _ENDS_SENTENCE.fullmatch(marker)}
    is_wrapped = bool(ends - {"id"}) and not {"lx", "lex"} & markers
    bundles: list[_Bundle] = []
    for field in fields:
        if bundles and (field.marker in ends or (field.marker in text and not is_wrapped)):
            yield bundles
            bundles = []
        if field.marker in text and field.value:
            bundles.append(_Bundle(field, [], []))
        elif field.marker in morphs and bundles:
            bundles[-1].morphs.append(field.value)
        elif field.marker in glosses and bundles:
            bundles[-1].glosses.append(field.value)
    if bundles:
        yield bundles


def _read_dictionary(fields: Sequence[_Field], collector: Collector) -> None:
    collector.report.format = "Toolbox dictionary"
    collector.report.choices.append(", ".join(dict.fromkeys(f"\\{field.marker}" for field in fields)))
    letters = digits_that_are_letters([field.value for field in fields if _base(field.marker) in _HEADWORDS])
    for field in fields:
        if _base(field.marker) in _LEXEMES:
            for form in re.split("[,;]", field.value):
                add_lexeme(without_number(form, letters), "", collector, field.line)
        else:
            collector.add_sentence(_CHARACTER_STYLE.sub("", field.value), field.line)


def _read_meanings(
    fields: Sequence[_Field], lexemes: Sequence[str], glosses: Sequence[str], collector: Collector
) -> None:
    """A gloss belongs to the headword or subentry above it, and to that one's variants."""
    entries: list[tuple[list[str], list[str]]] = [([], [])]
    for marker, value, _ in fields:
        if marker in lexemes and _base(marker) in (*_HEADWORDS, "se"):
            entries.append(([], []))
        if marker in lexemes and _base(marker) != "lc":
            entries[-1][0].extend(form.strip() for form in re.split("[,;]", value))
        elif marker in glosses:
            entries[-1][1].append(value)
    pairs = (product(forms[:_MOST_SENSES], meanings[:_MOST_SENSES]) for forms, meanings in entries)
    add_meanings(list(chain.from_iterable(pairs)), collector)

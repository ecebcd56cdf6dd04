"""A model's whole words, for keyboards that take nothing else: Keyman's TSV and Android's `.combined`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from math import log
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.findings import Finding, warn
from morphkey.base.outputs import Output
from morphkey.export.kinds import WORD_LIST, WORD_LIST_COMMENT
from morphkey.export.language import language_tag, script_in, script_of, with_script
from morphkey.model import Model
from morphkey.project.built import as_exportable
from morphkey.text.orthography import APOSTROPHES, INVISIBLES
from morphkey.text.variants import in_first_ways

FORMATS = ("tsv", "combined")
LONGEST_ANDROID_WORD = 47
# Some Android keyboards ignore a dictionary whose version is lower.
ANDROID_VERSION = 18
# HeliBoard proposes a language in the list's script, and fails if it has none. Its own "No language" is always there.
_HELIBOARD_SCRIPTS = "Arab Armn Beng Cyrl Deva Geor Grek Gujr Hang Hebr Khmr Knda Laoo Latn Mlym Sinh Taml Telu Thai"
_NO_LANGUAGE = "zz"


def export_wordlist(
    model: Model | StrPath,
    path: StrPath,
    *,
    file_format: str | None = None,
    language: str | None = None,
    name: str | None = None,
    overwrite: bool = False,
) -> int:
    """Write the words, commonest first, and return how many. The format is the path's suffix unless it is given.

    `combined` also has the common pairs of words. It needs `language`, a BCP 47 tag, and `name` describes it.
    """
    file_format = file_format or Path(path).suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        remedy = "End its name in .tsv for Keyman or in .combined for Android, or name the format."
        changes = [Change("file_format", each) for each in FORMATS]
        raise InputError("It is not clear which kind of word list to write.", remedy, path, changes=changes)
    tag = None if language is None else language_tag(language)
    if file_format == "combined" and not tag:
        raise InputError("An Android word list must name its language.", "Add its tag.", changes=[Change("language")])
    output = Output(path, WORD_LIST, model, overwrite)
    model = as_exportable(model)
    if file_format == "combined" and tag:
        words = _spellings(model, _fits_android, f"hold a comma or over {LONGEST_ANDROID_WORD} letters")
        lines = [_android_header(tag, script_of(model.tables.letters), name), *_android_entries(model, words)]
    else:
        words = _spellings(model, lambda word: not word.startswith("#"), "begin with #, which marks a comment")
        lines = [WORD_LIST_COMMENT, *(f"{form}\t{model.vocabulary.counts[word]}" for word, form in words.items())]
    output.write("".join(line + "\n" for line in lines).encode(errors="replace"))
    return len(words)


def _spellings(model: Model, fits: Callable[[str], bool], fault: str) -> dict[str, str]:
    """Each word that the format can hold, commonest first, as it is usually written inside a sentence."""
    counts, written = model.vocabulary.counts, model.vocabulary.written
    look_alikes = APOSTROPHES.replace(model.orthography.second_apostrophe, "")
    tidy = str.maketrans(dict.fromkeys(look_alikes, "'") | dict.fromkeys(INVISIBLES))

    def usual(form: str) -> str:
        spelled = in_first_ways(form.translate(tidy), model.orthography.variants)
        return unicodedata.normalize("NFC", spelled.replace("'", model.orthography.apostrophe))

    forms = {word: usual(written.get(word, word)) for word in sorted(counts, key=counts.__getitem__, reverse=True)}
    if unfit := [form for form in forms.values() if not fits(form)]:
        warn(Finding("left out", f"Left out the words that {fault}: {len(unfit):,}, such as {unfit[0]}."))
    return {word: form for word, form in forms.items() if fits(form)}


def _fits_android(word: str) -> bool:
    return len(word) <= LONGEST_ANDROID_WORD and "," not in word


def _android_header(tag: str, script: str | None, name: str | None) -> str:
    """The header has no escapes, and the compiler takes a file with a second colon in it for another format."""
    # HeliBoard takes a language that it does not know to be in Latin letters, and what follows "_" to be a region.
    locale = tag if script == "Latn" else with_script(tag, script)
    if (script_in(locale) or script or "Latn") not in _HELIBOARD_SCRIPTS.split():
        locale = _NO_LANGUAGE
    locale = re.sub("^([a-z]+)-([A-Z]{2})$", r"\1_\2", locale)
    description = " ".join((name or "").translate(dict.fromkeys(map(ord, ",=:"), " ")).split()) or tag
    # A dictionary replaces any other of its kind, so it is a kind of its own and never "main".
    identity = f"morphkey-{tag}:{locale}".lower()
    # With no real date in it, the same model gives the same file.
    return f"dictionary={identity},locale={locale},description={description},date=0,version={ANDROID_VERSION}"


def _android_entries(model: Model, words: dict[str, str]) -> Iterator[str]:
    counts = model.vocabulary.counts
    total, numbered = sum(counts.values()), list(counts)
    weights = {word: _weight(counts[word] / total) for word in words}
    followers: dict[str, list[str]] = {}
    for first, second, count in model.vocabulary.pairs.tolist():
        word, follower = numbered[first], numbered[second]
        weight = _weight(count / counts[word])
        # The compiled form can only raise a word above its own weight.
        if follower in words and weight > weights[follower]:
            followers.setdefault(word, []).append(f"  bigram={words[follower]},f={weight}")
    for word, form in words.items():
        yield f" word={form},f={weights[word]}"
        yield from followers.get(word, ())


def _weight(probability: float) -> int:
    """255 is certainty, and each step down divides by 1.15. Zero would mark the word as profane."""
    return max(1, min(255, round(255 + log(probability, 1.15))))

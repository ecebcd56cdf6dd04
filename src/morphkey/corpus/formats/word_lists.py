"""The word lists of other programs: Hunspell's, Android's and Paratext's."""

import re
from contextlib import suppress

from morphkey.base.errors import InputError
from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.corpus import Passage
from morphkey.corpus.decoding import peek
from morphkey.corpus.document import Document
from morphkey.corpus.formats.counts import read_counts
from morphkey.corpus.formats.markup import Element, line_of

_SETTING = re.compile(r"^([A-Z]+)[ \t]+(\S+)", re.M)
_HUNSPELL_ENTRY = re.compile(r"(?P<word>(?:\\/|[^/\t])+?)(?:/(?P<flags>\S*).*| +\w\w:.*|\t.*)?")
_FLAGS = {"long": "..", "num": r"\d+"}
_STEP, _STEPS = 1.15, 80
"""Android's weights go down by one where a word is this much rarer. Those far under the top all count once."""


def read_hunspell(document: Document, collector: Collector) -> None:
    """Only the listed forms. The rules that inflect them are for a spelling checker."""
    collector.report.format = "Hunspell dictionary"
    rules = _SETTING.findall(_rules(document))
    settings, aliases = dict(reversed(rules)), [value for name, value in rules if name == "AF"]
    declared = settings.get("SET", "UTF-8").removeprefix("microsoft-")
    text = document.decoded(None if declared == "UTF-8" or document.options.encoding != "utf-8" else declared)
    banned, bound = (
        {settings.get(name) for name in names}
        for names in (("FORBIDDENWORD", "NOSUGGEST"), ("NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND"))
    )
    for number, line in enumerate(text.splitlines(), 1):
        if not (entry := _HUNSPELL_ENTRY.fullmatch(line.rstrip()[:1000])) or line[0] in "#*" or line[0].isdecimal():
            continue
        word, written = tidy(entry["word"].replace("\\/", "/")), entry["flags"] or ""
        if written.isdecimal() and len(written) < 9 and int(written) < len(aliases):
            written = aliases[int(written)]
        flags = set(re.findall(_FLAGS.get(settings.get("FLAG", ""), "."), written))
        if word and flags.isdisjoint(banned | bound):
            collector.corpus.entries.append(Passage(word, collector.source, number))
        elif word and flags.isdisjoint(banned):
            collector.add_affix(word, "stem")


def _rules(document: Document) -> str:
    """Those in the .aff file beside it, if there is one."""
    with suppress(InputError):
        if document.place and document.suffix == ".dic":
            data = Document(document.place.with_suffix(".aff"), in_folder=True).data
            is_utf8 = "SET UTF-8" in peek(data)
            return data.decode("utf-8-sig" if is_utf8 else "latin-1", "replace")
    return ""


def read_combined(document: Document, collector: Collector) -> None:
    collector.report.format = "Android word list"
    entries = []
    for number, line in enumerate(document.lines, 1):
        fields = dict(field.strip().partition("=")[::2] for field in line.split(","))
        weight = int(value) if (value := fields.get("f", "")).isdecimal() and len(value) < 4 else 1
        is_withheld = not weight or "true" in (fields.get("not_a_word"), fields.get("possibly_offensive"))
        if (word := tidy(fields.get("word", ""))) and not is_withheld:
            entries.append((word, number, weight))
    weights = [weight for *_, weight in entries] or [1]
    least = max(min(weights), max(weights) - _STEPS)
    collector.corpus.entries += [
        Passage(word, collector.source, number, frequency=max(1, round(_STEP ** (weight - least))))
        for word, number, weight in entries
    ]


def read_tree(root: Element, collector: Collector) -> None:
    """Paratext's exported list, the SpellingStatus.xml in a project's folder, or an Android keyboard's older list."""
    collector.report.format = "Paratext word list" if root.find("w") is None else "Android word list"
    items = list(filter(_word_of, root.iterchildren("item", "Status", "w")))
    right = [item for item in items if item.get("spelling", "").lower() != "incorrect" and item.get("State") != "W"]
    if wrong := len(items) - len(right):
        collector.report.choices.append(f"without {wrong:,} words that are marked as wrong")
    for item, count in zip(right, read_counts([item.get("count", "1") for item in right]), strict=True):
        collector.corpus.entries.append(Passage(_word_of(item), collector.source, line_of(item), frequency=count or 1))


def _word_of(item: Element) -> str:
    return tidy(item.get("word") or item.get("Word") or item.text or "")

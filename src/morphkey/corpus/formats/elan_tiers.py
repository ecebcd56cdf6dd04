"""The tiers of an ELAN file, with each annotation tied to its parent, and what their names suggest."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.markup import Element, line_of, text_of
from morphkey.corpus.limits import MAX_TIER_DEPTH
from morphkey.corpus.morphs import has_letters

Kind = Literal["other", "morphs", "words", "text"]

# A name is of the first kind that one of its words fits: A_morph-gls-en is a gloss, not morphs.
_KINDS: dict[Kind, re.Pattern[str]] = {
    "other": re.compile(
        r"gl|gls\w*|glos\w*|g[enrfs]|f[enrt]|ft\w{1,3}|free\w*|transl\w*|trans|trad\w*|übersetz\w*|перевод|lit|literal|"
        r"english|eng|spanish|español|french|russian|portuguese|indonesian|german|"
        r"ps|w?pos|msa|rx|cf|hn|type|variant\w*|ref|id|segnum|nt|not|notes?|notas?|comm|comments?|dt|date|title|"
        r"ipa|phonetic\w*|gest\w*|graid|media|participant"
    ),
    "morphs": re.compile(r"mb|mr|m|mph|mor|morph\w*|morf\w*|морф\w*"),
    "words": re.compile(r"wd|words?|wort|mots?|palabras?|tokens?|слова"),
    "text": re.compile(
        r"tx|txt|text\w?|t|po|or|orth\w*|ortogr\w*|trs|transcri\w*|transkri\w*|транскрип\w*|текст|utt|utterances?|"
        r"äußerung|spch|speech|phrases?|sentences?|vernacular|baseline"
    ),
}
_GLOSSES = re.compile(r"gl|gls\w*|glos\w*|g[enrfs]|глосс\w*")
_NAME_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
_FLEX_LANGUAGE = re.compile(r"(?:phrase|word|morph)-txt-([^@]+)")
_SKIPPED_IN_SAYMORE = ("%ignore%", "%junk%")


@dataclass(eq=False)
class Annotation:
    value: str
    line: int
    time: int
    parent: "Annotation | None" = None
    previous: "Annotation | None" = None


@dataclass(eq=False)
class Tier:
    name: str
    type_name: str
    participant: str
    parent: "Tier | None" = None
    annotations: list[Annotation] = field(default_factory=list)

    @cached_property
    def values(self) -> list[str]:
        return [annotation.value for annotation in self.annotations if annotation.value]

    @cached_property
    def lineage(self) -> list["Tier"]:
        """From the tier itself up to its root."""
        tiers = [self]
        while parent := tiers[-1].parent:
            tiers.append(parent)
        return tiers

    @property
    def short_name(self) -> str:
        """Without the speaker."""
        return self.name.partition("@")[0]

    @cached_property
    def named_kind(self) -> Kind | None:
        kind = _kind(self.short_name) if any(map(has_letters, self.values)) else "other"
        # What divides words holds morphs, even if it is named for its spelling.
        divides_words = self.holds_words and self.parent and self.parent.holds_words and self.parent.kind == "words"
        return "morphs" if kind == "text" and divides_words else kind

    @property
    def kind(self) -> Kind | None:
        return self.named_kind or _kind(self.type_name)

    @property
    def holds_glosses(self) -> bool:
        words = _NAME_WORD.findall(f"{self.short_name} {self.type_name}")
        return any(_GLOSSES.fullmatch(word.lower()) for word in words)

    @property
    def language(self) -> str:
        found = _FLEX_LANGUAGE.search(self.name)
        return found[1] if found else ""

    @cached_property
    def holds_words(self) -> bool:
        """Whether it divides its parent into single words or less."""
        parents = {annotation.parent for annotation in self.annotations}
        spaced = sum(" " in value for value in self.values)
        return bool(self.parent) and len(parents) < len(self.annotations) and spaced < 0.2 * len(self.values)


def read_tiers(root: Element, collector: Collector) -> list[Tier]:
    times = {slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE", "") for slot in root.iterfind("TIME_ORDER/TIME_SLOT")}
    elements = root.findall("TIER")
    tiers = [
        Tier(each.get("TIER_ID", ""), each.get("LINGUISTIC_TYPE_REF", ""), each.get("PARTICIPANT", ""))
        for each in elements
    ]
    named = {tier.name: tier for tier in tiers}
    annotations: dict[str | None, Annotation] = {}
    links: list[tuple[Annotation, Element]] = []
    for tier, element in zip(tiers, elements, strict=True):
        tier.parent = named.get(element.get("PARENT_REF", "\0"))
        time = 0
        for each in element.iterfind("ANNOTATION/*"):
            # A slot without a time lies after the one before it.
            start = times.get(each.get("TIME_SLOT_REF1"), "")
            time = int(start) if start.isdecimal() and len(start) < 18 else time
            value = text_of(each.find("ANNOTATION_VALUE"))
            annotation = Annotation("" if value in _SKIPPED_IN_SAYMORE else value, line_of(each), time)
            annotations[each.get("ANNOTATION_ID", "")] = annotation
            tier.annotations.append(annotation)
            links.append((annotation, each))
    for annotation, each in links:
        annotation.parent = annotations.get(each.get("ANNOTATION_REF"))
        annotation.previous = annotations.get(each.get("PREVIOUS_ANNOTATION"))
    for tier, element in zip(tiers, elements, strict=True):
        ancestor: Tier | None = tier
        for _ in range(MAX_TIER_DEPTH):
            ancestor = ancestor and ancestor.parent
        if ancestor:
            problem = f"The tier {tier.name!r} is its own ancestor, or is over {MAX_TIER_DEPTH} tiers deep."
            raise collector.error(problem, "Save the file again from ELAN.", line_of(element))
    for tier in sorted(tiers, key=lambda tier: len(tier.lineage)):
        _put_in_order(tier)
    return tiers


def _put_in_order(tier: Tier) -> None:
    """Sort a tier whose parent is sorted. One that is aligned to time finds its parents by time."""
    parents = tier.parent.annotations if tier.parent else []
    starts = [parent.time for parent in parents]
    places = {parent: place for place, parent in enumerate(parents)}
    following = {annotation.previous: annotation for annotation in tier.annotations if annotation.previous}
    ranks: dict[Annotation, int] = {}
    for annotation in tier.annotations:
        if annotation.parent in places:
            annotation.time = annotation.parent.time
        else:
            annotation.parent = parents[max(0, bisect_right(starts, annotation.time) - 1)] if parents else None
        link = None if annotation.previous else annotation
        while link and link not in ranks:
            ranks[link] = len(ranks)
            link = following.get(link)
    tier.annotations.sort(
        key=lambda each: (places[each.parent] if each.parent else 0, each.time, ranks.get(each, len(ranks)))
    )


def _kind(name: str) -> Kind | None:
    # A language's code may look like a marker, and a single capital is a speaker.
    words = [
        word.lower()
        for word in _NAME_WORD.findall(re.sub("(?<=-txt)-.*", "", name))
        if not (len(word) == 1 and word.isupper())
    ]
    return next((kind for kind, pattern in _KINDS.items() if any(map(pattern.fullmatch, words))), None)

"""ELAN annotation files: which tiers hold the text and its morphs, and the sentences that they give."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from rapidfuzz.distance import Indel

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.elan_tiers import Annotation, Tier, read_tiers
from morphkey.corpus.formats.markup import Element
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.morphs import add_glossed, has_letters, split_morphs
from morphkey.corpus.pairing import pair_words, skeleton

_TIERS_TRIED = 6
# Where a sentence starts, its text, its analysis and its glosses.
_Sentence = tuple[Annotation, str, str, str]


def read_tree(root: Element, collector: Collector) -> None:
    collector.report.format = "ELAN"
    tiers = [tier for tier in read_tiers(root, collector) if tier.values]
    if not tiers:
        return
    families: defaultdict[Tier, list[Tier]] = defaultdict(list)
    for tier in tiers:
        families[tier.lineage[-1]].append(tier)
    picked_morphs = _picked(tiers, collector.options.morph_tiers, collector)
    sentences: list[_Sentence] = []
    for text in _picked(tiers, collector.options.tiers, collector) or _text_tiers(tiers, collector):
        family = [tier for tier in families[text.lineage[-1]] if tier is not text]
        morphs = next((tier for tier in family if tier in picked_morphs), None) or _morph_tier(text, family)
        collector.report.choices.append(f"tier {text.name}" + (f" with {morphs.name}" if morphs else ""))
        sentences += _sentences(text, morphs, morphs and _gloss_tier(morphs, family))
    # Speakers take turns.
    for start, written, analysis, glosses in sorted(sentences, key=lambda sentence: sentence[0].time):
        add_glossed(written, pair_words(written, analysis, glosses) if analysis else [], collector, start.line)


def _picked(tiers: Sequence[Tier], wanted: Sequence[str], collector: Collector) -> list[Tier]:
    """`tx` picks the tier tx@… of every speaker."""
    names = collector.picked([name for tier in tiers for name in (tier.name, tier.short_name)], wanted)
    return [tier for tier in tiers if tier.name in names or tier.short_name in names]


def _text_tiers(tiers: list[Tier], collector: Collector) -> list[Tier]:
    """One tier for each speaker: by its name, or else by its type, by what hangs from it, or as the only one left."""
    named = [tier for tier in tiers if tier.named_kind == "text"] or [
        tier for tier in tiers if tier.language and tier.kind == "words"
    ]
    languages = choose_languages(
        Counter(tier.language for tier in named if tier.language for _ in tier.values), collector
    )
    named = [tier for tier in named if tier.language in (*languages, "")]
    named = [tier for tier in named if not tier.holds_words] or named
    if named and len({tier.lineage[-1] for tier in named}) == len(named):
        # Other speakers' tiers are like the fullest one. What is left may be a note on the transcription.
        main = max(named, key=lambda tier: len(tier.values))
        return [
            tier
            for tier in named
            if tier.type_name == main.type_name or tier.short_name == main.short_name or len(tier.values) > 2
        ]
    unknown = [tier for tier in tiers if tier.kind in ("text", None)]
    divided = {tier.parent for tier in tiers if tier.kind in ("words", "morphs")}
    if analysed := [tier for tier in named or unknown if tier in divided]:
        return analysed
    if not named:
        typed = [tier for tier in unknown if tier.kind == "text" and tier.parent not in unknown]
        for candidates in (typed, unknown, [] if unknown else [tier for tier in tiers if tier.kind == "words"]):
            speakers = {tier.participant or tier.name.partition("@")[2] for tier in candidates}
            if len(candidates) == 1 or (candidates and "" not in speakers and len(speakers) == len(candidates)):
                return candidates
    changes = collector.choices("tiers", {tier.name: tier.values[0] for tier in tiers})
    raise collector.error("It is not clear which tier holds the text.", "Pick one for each speaker.", changes=changes)


def _morph_tier(text: Tier, family: Sequence[Tier]) -> Tier | None:
    """The tier that spells much the same as the text, in more pieces. A name alone may mislead: some hold glosses."""
    named = [tier for tier in family if tier.kind == "morphs"]
    hyphenated = [tier for tier in family if tier.kind == "words" and tier not in text.lineage]
    named.sort(key=lambda tier: (tier.language != text.language, text not in tier.lineage))
    for tier in (named + hyphenated)[:_TIERS_TRIED]:
        pairs = [(written[:500], morphs[:600]) for _, written, morphs, _ in _sentences(text, tier) if morphs][:200]
        similarity = sum(
            Indel.normalized_similarity(skeleton(written), skeleton(analysis)) for written, analysis in pairs
        )
        pieces = [sum(has_letters(piece) for pair in pairs for piece in split_morphs(pair[side])) for side in (0, 1)]
        if similarity > 0.6 * len(pairs) and (tier in named or pieces[1] > 1.1 * pieces[0]):
            return tier
    return None


def _gloss_tier(morphs: Tier, family: Sequence[Tier]) -> Tier | None:
    """One that hangs from the morphs, or else stands beside them. Of several languages, the first is taken."""
    named = [tier for tier in family if tier is not morphs and tier.holds_glosses]
    beside = [tier for tier in named if tier.parent is morphs.parent and not morphs.holds_words]
    return next(iter([tier for tier in named if tier.parent is morphs] + beside), None)


def _sentences(text: Tier, morphs: Tier | None, glosses: Tier | None = None) -> list[_Sentence]:
    # A sentence is an annotation of the nearest tier that is above words, and that both text and morphs hang from.
    shared = [tier for tier in text.lineage if not morphs or tier in morphs.lineage]
    level = next((tier for tier in shared if not tier.holds_words), shared[-1])
    analyses, gloss_lines = {}, {}
    if morphs:
        by_word = bool(morphs.parent and morphs.parent.holds_words)
        gloss_of = {each.parent: each.value for each in glosses.annotations} if glosses else {}
        for sentence, group in _grouped(morphs, level).items():
            words = [list(word) for _, word in groupby(group, lambda each: each.parent if by_word else each)]
            analyses[sentence] = " ".join(" - ".join(each.value for each in word) for word in words)
            gloss_lines[sentence] = " ".join(" - ".join(_gloss(each, gloss_of) for each in word) for word in words)
    return [
        (group[0], " ".join(each.value for each in group), analyses.get(sentence, ""), gloss_lines.get(sentence, ""))
        for sentence, group in _grouped(text, level).items()
    ]


def _gloss(morph: Annotation, gloss_of: Mapping[Annotation | None, str]) -> str:
    """With as many tokens as the annotation has, so that a gap or a gloss of two words shifts no other."""
    tokens, gloss = len(morph.value.split()), (gloss_of.get(morph) or gloss_of.get(morph.parent, "")).split()
    return " ".join(gloss if len(gloss) == tokens else [".".join(gloss) if gloss and tokens == 1 else "?"] * tokens)


def _grouped(tier: Tier, level: Tier) -> dict[Annotation, list[Annotation]]:
    groups: defaultdict[Annotation, list[Annotation]] = defaultdict(list)
    steps = tier.lineage.index(level)
    for annotation in tier.annotations:
        ancestor = annotation
        for _ in range(steps):
            ancestor = ancestor.parent or ancestor
        if annotation.value:
            groups[ancestor].append(annotation)
    return groups

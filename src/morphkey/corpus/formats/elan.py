"""ELAN annotation files: which tiers hold the text and its morphs, and the sentences that they give."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from rapidfuzz.distance import Indel

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.elan_tiers import Annotation, Tier, read_tiers
from morphkey.corpus.formats.markup import Element
from morphkey.corpus.languages import choose_languages
from morphkey.corpus.morphs import add_glossed, has_letters, split_morphs
from morphkey.corpus.pairing import pair_words, skeleton
from morphkey.text.sampling import share

_TIERS_TRIED = 6
# Where a sentence starts, its text, its analysis and its glosses.
_Sentence = tuple[Annotation, str, str, str]


def read_tree(root: Element, collector: Collector) -> None:
    collector.report.format = "ELAN"
    tiers = [tier for tier in read_tiers(root, collector) if tier.values]
    if not tiers:
        return
    candidates = [tier for tier in tiers if tier.kind in ("text", None)]
    collector.choose(lambda: _read_tiers(tiers, collector), has_choice=len(candidates) > 1)


def _read_tiers(tiers: list[Tier], collector: Collector) -> None:
    picked_morphs = _picked(tiers, collector.options.morph_tiers, collector)
    sentences: list[_Sentence] = []
    uses: dict[Tier | None, str] = {}
    families = _families(tiers)
    for text in _picked(tiers, collector.options.tiers, collector) or _text_tiers(tiers, collector):
        family = [tier for tier in families[text.lineage[-1]] if tier is not text and collector.options.reads_morphs]
        morphs = next((tier for tier in family if tier in picked_morphs), None) or _morph_tier(text, family)
        collector.report.choices.append(f"tier {text.name}" + (f" with {morphs.name}" if morphs else ""))
        sentences += _sentences(text, morphs, morphs and _gloss_tier(morphs, family))
        uses |= {text: "text", morphs: "morphs"}
    for tier in tiers:
        collector.offer("tier", tier.name, tier.values, uses.get(tier, ""))
    # Speakers take turns.
    for start, written, analysis, glosses in sorted(sentences, key=lambda sentence: sentence[0].time):
        add_glossed(written, pair_words(written, analysis, glosses) if analysis else [], collector, start.line)


def _families(tiers: Sequence[Tier]) -> dict[Tier, list[Tier]]:
    """The tiers that hang from each independent one, which mostly stands for a speaker."""
    families = defaultdict[Tier, list[Tier]](list)
    for tier in tiers:
        families[tier.lineage[-1]].append(tier)
    return families


def _picked(tiers: Sequence[Tier], wanted: Sequence[str], collector: Collector) -> list[Tier]:
    """`tx` picks the tier tx@… of every speaker."""
    names = collector.picked([name for tier in tiers for name in (tier.name, tier.short_name)], wanted)
    return [tier for tier in tiers if tier.name in names or tier.short_name in names]


def _text_tiers(tiers: list[Tier], collector: Collector) -> list[Tier]:
    """One for each speaker, among those that look like the language. Names and places in the tree break ties."""
    possible = [tier for tier in tiers if tier.kind in ("text", "words", None)]
    written = ((tier.language, value) for tier in possible if tier.language for value in tier.values)
    languages = choose_languages(written, collector)
    possible = [tier for tier in possible if tier.language in (*languages, "")]
    # A tier of words repeats its commonest, and is no list of tags for that.
    samples = {tier: list(dict.fromkeys(tier.values)) if tier.kind else tier.values for tier in possible}
    named = [tier for tier in possible if tier.kind == "text"]
    likely = collector.language.among(samples, named) or named or (possible if len(possible) == 1 else [])
    divided = {tier.parent for tier in tiers if tier.kind in ("words", "morphs")}

    def rank(tier: Tier) -> tuple[bool, ...]:
        return tier.holds_words or tier.kind == "words", tier.named_kind != "text", tier not in divided, not tier.kind

    chosen: list[Tier] = []
    for tier in sorted(likely, key=rank):
        rival = next((each for each in chosen if _say_the_same(each, tier)), None)
        if rival and rank(rival) == rank(tier) and rival not in tier.lineage:
            chosen = []
            break
        if not rival:
            chosen.append(tier)
    if not chosen:
        for tier in tiers:
            collector.offer("tier", tier.name, tier.values)
        changes = collector.choices("tiers", {tier.name: tier.values[0] for tier in tiers})
        raise collector.error(
            "It is not clear which tier holds the text.", "Pick one for each speaker.", changes=changes
        )
    return [tier for tier in tiers if tier in chosen]


def _say_the_same(one: Tier, other: Tier) -> bool:
    """A translation or another spelling hangs from the same tier, or has the same times. Another speaker has not."""
    times = {annotation.time for annotation in one.annotations if annotation.value}
    has_other_participant = one.participant and other.participant and one.participant != other.participant
    are_others = has_other_participant or one.short_name == other.short_name
    is_simultaneous = share([each for each in other.annotations if each.value], lambda each: each.time in times) > 0.7
    return one.lineage[-1] is other.lineage[-1] or (is_simultaneous and not are_others)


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

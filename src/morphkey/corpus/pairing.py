"""Finding which morphs of an analysis line belong to which word of its text.

Toolbox lines them up in columns, but counts bytes or letters depending on its version, and any editing shifts them.
So the spelling decides, helped by the hyphens that tie morphs together.
"""

import re
import unicodedata
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from morphkey.corpus.glosses import Glossed, glossed_parts
from morphkey.corpus.limits import MAX_ALIGNED_CHARACTERS
from morphkey.corpus.morphs import AFFIX_MARKS, Word, bare, has_letters
from morphkey.text.orthography import fold_look_alikes

_PIECE = re.compile(rf"([{AFFIX_MARKS}<>]*)([^{AFFIX_MARKS}<>\s]*)")
_NO_LETTER = regex.compile(r"[\P{L}\p{Lm}]+")
_EDGES = regex.compile(
    r"""^[\p{Ps}\p{Pi}"¿¡—…]+|(?<![\p{Terminal_Punctuation}\p{Pe}”»"—…])[\p{Terminal_Punctuation}\p{Pe}”»"—…]++$"""
)
_BEAM = 6
_MOST_MORPHS = 30
_UNTIED, _PARTED, _LOOSELY_PARTED = 1.5, 3.0, 1.0


class _Morph(NamedTuple):
    marked: str
    key: str
    tie: float
    """The cost of parting it from the morph before: nothing unless a hyphen ties them."""
    glossed: Glossed | None
    """None if it shares a gloss with the morph before."""


def pair_words(text: str, analysis: str, glosses: str = "") -> list[Word]:
    """The words of `text`, without punctuation around them, each with its morphs and their glosses."""
    words = [word for token in text.split() if has_letters(word := strip_punctuation(token))]
    morphs = _morphs(analysis, glosses)
    keys = [skeleton(word[: 2 * MAX_ALIGNED_CHARACTERS]) for word in words]
    starts = [index for index, morph in enumerate(morphs) if not morph.tie]
    spans = tied = list(zip(starts, [*starts[1:], len(morphs)], strict=False))
    if len(spans) != len(words) or not all(
        _resemble(key, morphs[start:end], 0.5) for key, (start, end) in zip(keys, spans, strict=True)
    ):
        spans = _best_spans(keys, morphs)
    paired = []
    for word, key, (start, end) in zip(words, keys, spans, strict=True):
        run = morphs[start:end]
        is_like = _may_analyse(key, run)
        # A form that is unlike its word gives no cuts, but its place in the line shows that it is the word's.
        glossed = [morph.glossed for morph in run if morph.glossed] if is_like or spans == tied else ()
        paired.append(Word(word, [morph.marked for morph in run] if is_like else (), glossed))
    return paired


def strip_punctuation(token: str) -> str:
    return token if token.isalpha() else _EDGES.sub("", token)


def skeleton(text: str) -> str:
    """Letters alone, without case or accents."""
    lower = text.lower()
    return (
        lower
        if lower.isascii() and lower.isalpha()
        else _NO_LETTER.sub("", unicodedata.normalize("NFD", fold_look_alikes(lower)))
    )


def _morphs(analysis: str, glosses: str) -> list[_Morph]:
    morphs: list[_Morph] = []
    tie, tokens, loose_mark = 0.0, analysis.split(), ""
    for token, parts in zip(tokens, glossed_parts(tokens, glosses), strict=True):
        is_lone_mark = not token.strip(AFFIX_MARKS)
        for found in _PIECE.finditer(token):
            marks, piece = found.groups()
            # A hyphen that stands alone may be a dash.
            tie = (_LOOSELY_PARTED if is_lone_mark else _PARTED) if marks else tie
            form = strip_punctuation(piece)
            if has_letters(form) or (form and (tie or "*" in form or not bare(form))):
                # Only a morph that stands apart shows by its hyphen which kind of affix it is.
                marked = token if token.strip(AFFIX_MARKS) == form else form
                key, part = skeleton(bare(form)[:MAX_ALIGNED_CHARACTERS]), parts.get(found.start())
                morphs.append(_Morph(marked, key, tie if morphs else 0.0, part and _unpunctuated(*part, loose_mark)))
            if piece:
                tie, loose_mark = 0.0, ""
        loose_mark = token if is_lone_mark else ""
    return morphs


def _unpunctuated(form: str, gloss: str, mark: str) -> Glossed:
    """The sentence's punctuation may be copied into both lines. Any other in a gloss is the gloss's own."""
    before, kept, after = form.partition(strip_punctuation(form) or form)
    return mark + kept, gloss.removeprefix(before).removesuffix(after)


def _may_analyse(key: str, morphs: list[_Morph]) -> bool:
    """Alignment judges several morphs. One alone would make its word a single morph, so it must be like the word."""
    return sum(bool(bare(morph.marked)) for morph in morphs) > 1 or _resemble(key, morphs, 0.4)


def _resemble(key: str, morphs: list[_Morph], least: float) -> bool:
    return Indel.normalized_similarity(key, "".join(morph.key for morph in morphs)) >= least


def _best_spans(keys: list[str], morphs: list[_Morph]) -> list[tuple[int, int]]:
    """A beam search for the run of morphs that each word takes. A word may take none, and a few may go to no word."""
    costs = {0: 0.0}
    steps: list[dict[int, tuple[int, int]]] = []
    left = [0] * (len(morphs) + 1)
    for index in reversed(range(len(morphs))):
        left[index] = left[index + 1] + len(morphs[index].key)
    for key in keys:
        following: dict[int, float] = {}
        step: dict[int, tuple[int, int]] = {}
        for before, cost in costs.items():
            for start in range(before, min(before + 3, len(morphs)) + 1):
                spelled, extra = "", cost + left[before] - left[start] + 0.5 * (start - before)
                for end in range(start, min(start + _MOST_MORPHS, len(morphs)) + 1):
                    tie = morphs[end].tie if end < len(morphs) else 0.0
                    total = extra + 0.9 * Indel.distance(key, spelled) + tie + 0.5 * (end == start)
                    if total < following.get(end, total + 1):
                        following[end], step[end] = total, (before, start)
                    if end == len(morphs) or (len(spelled) > len(key) + 2 and not tie):
                        break
                    spelled += morphs[end].key
                    extra += _UNTIED if end > start and not tie else 0.0
        costs = dict(sorted(following.items(), key=lambda item: item[1])[:_BEAM])
        steps.append({end: step[end] for end in costs})
    end = min(costs, key=lambda each: costs[each] + left[each])
    spans = []
    for step in reversed(steps):
        before, start = step[end]
        spans.append((start, end))
        end = before
    return spans[::-1]

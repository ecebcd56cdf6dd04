"""Underlying forms and glosses, as interlinear texts and dictionaries write them."""

import re
from collections.abc import Iterable, Sequence

from morphkey.text.labels import Morpheme

AFFIX_MARKS = "-‐‑–=~"
Glossed = tuple[str, str]
"""A form with any marks on it, as in `=lu`, and its gloss or nothing."""

# A gloss need not have every boundary that its form has, so the rarer marks are given up in turn.
_PARTS = [re.compile(rf"[{marks}]*[^{marks}]+(?:[{marks}]+$)?") for marks in (AFFIX_MARKS, "-‐‑–=", "-‐‑–", r"\s")]
_LONGEST_GLOSS = 100


def glossed_parts(tokens: Sequence[str], gloss_line: str) -> list[dict[int, Glossed]]:
    """The morphemes in each token of an analysis line, by their offsets in it.

    They have no glosses unless the two lines have as many tokens, or as many morphs.
    """
    glosses = gloss_line.split()
    if len(glosses) == len(tokens):
        return list(map(_paired, tokens, glosses))
    parts = [list(_PARTS[0].finditer(token)) for token in tokens]
    glosses = [part for token in glosses for part in _PARTS[0].findall(token)]
    following = iter(glosses if len(glosses) == sum(map(len, parts)) else ())
    return [{part.start(): (part[0], next(following, "")) for part in found} for found in parts]


def _paired(token: str, gloss: str) -> dict[int, Glossed]:
    for pattern in _PARTS:
        parts, glosses = list(pattern.finditer(token)), pattern.findall(gloss)
        if len(parts) == len(glosses) or not parts:
            break
    return {part.start(): (part[0], each) for part, each in zip(parts, glosses, strict=False)}


def morphemes_of(glossed: Iterable[Glossed]) -> tuple[Morpheme, ...]:
    """Those of one word. There are none if any is unparsed, for which Toolbox writes ***."""
    morphemes: list[Morpheme] = []
    trailing = ""
    for marked, gloss in glossed:
        if not (form := marked.strip(AFFIX_MARKS + " ")).strip("*?"):
            return ()
        marks = trailing + marked[: marked.index(form)].strip()
        # FLEx writes a proclitic before a prefix as `a=` and `b-`, and a suffix before an enclitic as `-c` and `=d`.
        mark = (marks.strip("-") or "-")[0] if morphemes else ""
        morphemes.append(Morpheme(form.replace(" ", "."), tidy_gloss(gloss), mark))
        trailing = marked[marked.index(form) + len(form) :].strip()
    return tuple(morphemes)


def tidy_gloss(gloss: str) -> str:
    """With dots for its spaces, as the Leipzig rules have it. One that only says “unknown” is empty."""
    gloss = ".".join(gloss.strip(AFFIX_MARKS + " ").split())
    return gloss if gloss.strip("*?_") and len(gloss) <= _LONGEST_GLOSS else ""

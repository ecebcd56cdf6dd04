"""Working out an Orthography from how a corpus uses its characters."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal

import regex

from morphkey.text.addresses import without_addresses
from morphkey.text.orthography import (
    APOSTROPHES,
    Capitals,
    Orthography,
    count_tokens,
    fold_look_alikes,
)
from morphkey.text.quotations import mark_quotations
from morphkey.text.symbols import SYMBOL, SymbolEvidence

_CASED = regex.compile(r"[\p{Lu}\p{Ll}]")
_SAMPLED_LINES = 5000


def infer_orthography(
    lines: Sequence[str], letters: str = "", not_letters: str = "", replacements: Sequence[tuple[str, str]] = ()
) -> Orthography:
    """Infer how `lines` are written. `letters` and `not_letters` overrule the evidence for single symbols."""
    quoted = mark_quotations(lines)
    lines = [quoted.get(index, line) for index, line in enumerate(lines)] if quoted else lines
    written = count_tokens(lines)
    tokens: Counter[str] = Counter()
    apostrophes: Counter[str] = Counter()
    for token, count in written.items():
        if token.isascii() and token.isalpha():
            tokens[token] += count
            continue
        for piece in without_addresses(token, "@.").replace("--", "— ").split():
            tokens[folded := fold_look_alikes(piece)] += count
            if "'" in folded and folded[max(0, folded.index("'") - 1)] not in ".,!?":
                apostrophes.update({char: count for char in piece if char in APOSTROPHES})
    places = SymbolEvidence(tokens, lines).places()
    forced, barred = set(SYMBOL.findall(fold_look_alikes(letters))), set(fold_look_alikes(not_letters))
    initial, medial, final = (
        "".join(sorted(({symbol for symbol, place in places.items() if place[index]} | forced) - barred))
        for index in range(3)
    )
    accented = [token for token in tokens if not token.isascii()]
    return Orthography(
        initial=initial,
        medial=medial,
        final=final,
        apostrophe=max(APOSTROPHES, key=apostrophes.__getitem__),
        capitals=_capitals(lines, tokens),
        dotless_i=sum("ı" in token or "İ" in token for token in accented) > len(tokens) / 100,
        decomposed=_count_in_form(accented, "NFD") > _count_in_form(accented, "NFC"),
        replacements=tuple(replacements),
    )


def _count_in_form(tokens: list[str], form: Literal["NFC", "NFD"]) -> int:
    return sum(unicodedata.is_normalized(form, token) for token in tokens)


def _capitals(lines: Sequence[str], tokens: Counter[str]) -> Capitals:
    if sum(count for token, count in tokens.items() if token.isupper()) > tokens.total() / 2:
        return "all"
    # A word list beside the text says nothing of how sentences start.
    sentences = [line for line in lines if " " in line]
    sample = sentences[:: len(sentences) // _SAMPLED_LINES + 1]
    starts = [found[0] for line in sample if (found := _CASED.search(line))]
    return "sentences" if sum(map(str.isupper, starts)) > len(sample) / 2 else "none"

"""Working out an Orthography from how a corpus uses its characters."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal

import regex

from morphkey.text.accents import infer_alike_accents
from morphkey.text.addresses import without_addresses
from morphkey.text.breaks import SEPARATORS, infer_separators, split_at_spaces
from morphkey.text.inner_capitals import CASELESS_SHARE, inner_capitals
from morphkey.text.orthography import APOSTROPHES, Capitals, Orthography, count_tokens, fold_look_alikes
from morphkey.text.quotations import mark_quotations
from morphkey.text.sampling import spread
from morphkey.text.symbols import SYMBOL, Places, SymbolEvidence

_CASED = regex.compile(r"[\p{Lu}\p{Ll}]")
_SEPARATOR = regex.compile(f"[{SEPARATORS}]")
_ABBREVIATION = regex.compile(r"(?:\p{L}[\p{L}\p{M}]{0,5}\.){1,5}|(?:\p{L}[\p{L}\p{M}]?\.){1,4}\p{L}\p{M}?")
_MOST_ABBREVIATIONS = 500
_INNER_APOSTROPHE = regex.compile(rf"([{APOSTROPHES}])(?<=(\p{{L}})\p{{M}}*.)(?=(\p{{L}}{{1,3}}))")
_SECOND_APOSTROPHE_ENDINGS = 8
_SAMPLED_LINES = 5000


def infer_orthography(
    lines: Sequence[str],
    letters: str = "",
    not_letters: str = "",
    replacements: Sequence[tuple[str, str]] = (),
    entries: Sequence[str] = (),
) -> Orthography:
    """Infer how `lines` are written. `letters` and `not_letters` overrule the evidence for single symbols.

    `entries` are those of the lines that come from word lists.
    """
    separator, inside = infer_separators(lines)
    spaces = {ord(sign): " " for sign in SEPARATORS if sign not in inside + letters}
    lines = [line if line.isascii() else _spaced(line, spaces) for line in lines]
    quoted = mark_quotations(lines)
    lines = [quoted.get(index, line) for index, line in enumerate(lines)] if quoted else lines
    written = count_tokens(lines)
    abbreviations = _abbreviations(entries, written) if "." not in letters + not_letters else ()
    for word in abbreviations:
        del written[word]
    tokens, apostrophes = _folded(written)
    evidence = SymbolEvidence(_without_dashes(tokens), lines)
    if double_hyphens := evidence.has_double_hyphens(tokens):
        evidence = SymbolEvidence(tokens, lines)
    places = evidence.places() | dict.fromkeys(inside, Places(False, True, False))
    forced, barred = set(SYMBOL.findall(fold_look_alikes(letters))), set(fold_look_alikes(not_letters))
    initial, medial, final = (
        "".join(sorted(({symbol for symbol, place in places.items() if place[index]} | forced) - barred))
        for index in range(3)
    )
    accented = [token for token in tokens if not token.isascii()]
    capitals, apostrophe = _capitals(lines, tokens), max(APOSTROPHES, key=apostrophes.__getitem__)
    return Orthography(
        initial=initial,
        medial=medial,
        final=final,
        apostrophe=apostrophe,
        second_apostrophe=_second_apostrophe(written, apostrophe),
        capitals=capitals,
        caseless=inner_capitals(tokens, CASELESS_SHARE) if capitals != "all" else "",
        dotless_i=sum("ı" in token or "İ" in token for token in accented) > len(tokens) / 100,
        decomposed=_count_in_form(accented, "NFD") > _count_in_form(accented, "NFC"),
        replacements=tuple(replacements),
        separator=separator,
        double_hyphens=double_hyphens and "-" in medial,
        abbreviations=abbreviations,
        variants=(tuple(accents),) if (accents := infer_alike_accents(lines)) else (),
    )


def _spaced(line: str, spaces: dict[int, str]) -> str:
    return line.translate(spaces) if _SEPARATOR.search(line) else line


def _folded(written: Counter[str]) -> tuple[Counter[str], Counter[str]]:
    """The tokens without addresses and look-alikes, and how often each apostrophe stood in them as a letter."""
    tokens, apostrophes = Counter[str](), Counter[str]()
    for token, count in written.items():
        if token.isascii() and token.isalpha():
            tokens[token] = tokens.get(token, 0) + count
            continue
        for piece in split_at_spaces(without_addresses(token, "@.")):
            tokens[folded := fold_look_alikes(piece)] += count
            if "'" in folded and folded[max(0, folded.index("'") - 1)] not in ".,!?":
                apostrophes.update({char: count for char in piece if char in APOSTROPHES})
    return tokens, apostrophes


def _without_dashes(tokens: Counter[str]) -> Counter[str]:
    dashed = [token for token in tokens if "--" in token]
    parted = tokens.copy() if dashed else tokens
    for token in dashed:
        count = parted.pop(token)
        parted.update(dict.fromkeys(regex.sub("--+", "— ", token).split(), count))
    return parted


def _abbreviations(entries: Sequence[str], tokens: Counter[str]) -> tuple[str, ...]:
    """The entries that own their dots. A lone dot is a full stop if it is usual, or the word can lack it."""
    dotted = [entry for entry in entries if "." in entry and _ABBREVIATION.fullmatch(entry)]
    if not dotted:
        return ()
    has_stops = sum(entry.endswith(".") and entry.count(".") == 1 for entry in entries) > len(entries) / 2
    bare = set(map(str.lower, tokens))
    owned = (word for word in dotted if "." in word[:-1] or not (has_stops or word[:-1].lower() in bare))
    # So many dots are a letter.
    return () if len(found := set(owned)) > _MOST_ABBREVIATIONS else tuple(sorted(found))


def _count_in_form(tokens: list[str], form: Literal["NFC", "NFD"]) -> int:
    return sum(unicodedata.is_normalized(form, token) for token in tokens)


def _capitals(lines: Sequence[str], tokens: Counter[str]) -> Capitals:
    if sum(count for token, count in tokens.items() if token.isupper()) > tokens.total() / 2:
        return "all"
    # A word list beside the text says nothing of how sentences start.
    sample = spread([line for line in lines if " " in line], _SAMPLED_LINES)
    starts = [found[0] for line in sample if (found := _CASED.search(line))]
    return "sentences" if sum(map(str.isupper, starts)) > len(sample) / 2 else "none"


def _second_apostrophe(tokens: Counter[str], usual: str) -> str:
    """A modifier letter that follows other letters than the usual apostrophe does. A mere variant follows the same."""
    text = " ".join(token for token in tokens if not token.isascii() or usual in token).lower()
    uses = set(_INNER_APOSTROPHE.findall(text))
    after = Counter((mark, letter) for mark, letter, _ in uses)
    for other in "ʼʻʹ".replace(usual, ""):
        letters = [letter for mark, letter, _ in uses if mark == other]
        shared = sum(min(after[other, letter], after[usual, letter]) for letter in set(letters))
        fewer = min(len(letters), sum(mark == usual for mark, _, _ in uses))
        if fewer >= _SECOND_APOSTROPHE_ENDINGS and shared <= 0.1 * fewer:
            return other
    return ""

"""Working out an Orthography from how a corpus uses its characters."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import regex

from morphkey.text.orthography import APOSTROPHES, Capitals, Orthography, fold_look_alikes

_SYMBOL = regex.compile(r"[^\p{L}\p{M}\p{Cf}\p{Cc}\p{Emoji_Presentation}\s]")
_LETTER = regex.compile(r"[\p{L}\p{M}]")
_PUNCTUATION = regex.compile(r"[\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Ps}\p{Pe}…—–―/\\|<>¿¡]")
_QUOTATION_OPENS = regex.compile(r"(?<![\p{L}\p{M}])'(?=\p{L})")
_QUOTATION_CLOSES = regex.compile(r"(?<=\S)'(?![\p{L}\p{M}])")
_CLOSES_AFTER_PUNCTUATION = regex.compile(r"[.,!?]'(?!\p{L})")


@dataclass
class _Uses:
    """The distinct tokens in which one symbol stands at each place."""

    initial: set[str] = field(default_factory=set)
    medial: set[str] = field(default_factory=set)
    final: set[str] = field(default_factory=set)

    @property
    def medial_share(self) -> float:
        return len(self.medial) / max(1, len(self.initial) + len(self.medial) + len(self.final))


def infer_orthography(
    lines: Sequence[str], letters: str = "", not_letters: str = "", replacements: Sequence[tuple[str, str]] = ()
) -> Orthography:
    """Infer how `lines` are written. `letters` and `not_letters` overrule the evidence for single symbols."""
    tokens = Counter(token for line in lines for token in line.split())
    characters: Counter[str] = Counter()
    for token, count in tokens.items():
        if not token.isascii() or not token.isalpha():
            characters.update(dict.fromkeys(token, count))
    places = _letter_places({fold_look_alikes(token) for token in tokens}, lines)
    forced, barred = {char for char in fold_look_alikes(letters) if _SYMBOL.match(char)}, fold_look_alikes(not_letters)
    initial, medial, final = ("".join(sorted((place | forced) - set(barred))) for place in places)
    accented = [token for token in tokens if not token.isascii()]
    orthography = Orthography(
        initial=initial,
        medial=medial,
        final=final,
        apostrophe=max(APOSTROPHES, key=characters.__getitem__),
        dotless_i=characters["ı"] + characters["İ"] > len(tokens) / 100,
        decomposed=_count_in_form(accented, "NFD") > _count_in_form(accented, "NFC"),
        replacements=tuple(replacements),
    )
    return replace(orthography, capitals=_capitals(lines, tokens))


def _letter_places(tokens: set[str], lines: Sequence[str]) -> tuple[set[str], set[str], set[str]]:
    uses = _symbol_uses(tokens)
    initial, medial, final = set(), set(), set()
    for symbol, use in uses.items():
        if not _is_letter(symbol, use, len(tokens)):
            continue
        medial.add(symbol)
        if symbol == "'":
            opens, closes = _apostrophe_edges(lines, use)
        elif symbol == ":":
            opens, closes = False, True
        else:
            opens = closes = symbol != "-" and not _PUNCTUATION.match(symbol)
        if opens:
            initial.add(symbol)
        if closes:
            final.add(symbol)
    return initial, medial, final


def _symbol_uses(tokens: set[str]) -> dict[str, _Uses]:
    uses: defaultdict[str, _Uses] = defaultdict(_Uses)
    for token in tokens:
        if token.isalpha() or not (letters := [found.start() for found in _LETTER.finditer(token)]):
            continue
        for found in _SYMBOL.finditer(token):
            use, offset = uses[found[0]], found.start()
            (use.initial if offset < letters[0] else use.final if offset > letters[-1] else use.medial).add(token)
    return uses


def _is_letter(symbol: str, use: _Uses, vocabulary: int) -> bool:
    """Punctuation stands at the edges of words, and inside them only when a space was forgotten."""
    if symbol in "'-":
        return symbol == "'" or bool(use.medial)
    if _PUNCTUATION.match(symbol):
        return len(use.medial) >= max(2, vocabulary / 200) and use.medial_share >= 0.4
    if symbol.isdigit():
        return len(use.medial) >= max(1, vocabulary / 500) and use.medial_share >= 0.25
    # Signs such as + and ¸ have no other business beside letters, unless they mark emphasis or a footnote.
    return bool(use.medial) and use.medial_share >= 0.15


def _apostrophe_edges(lines: Sequence[str], use: _Uses) -> tuple[bool, bool]:
    """Whether the apostrophe is a letter at the start, and at the end, of words, or a quotation mark there."""
    opening = closing = paired = after_punctuation = 0
    for line in lines:
        if "'" in (line := fold_look_alikes(line)):
            opens = [found.start() for found in _QUOTATION_OPENS.finditer(line)]
            closes = [found.start() for found in _QUOTATION_CLOSES.finditer(line)]
            opening, closing = opening + len(opens), closing + len(closes)
            after_punctuation += len(_CLOSES_AFTER_PUNCTUATION.findall(line))
            if len(opens) == len(closes) and all(map(int.__lt__, opens, closes)):
                paired += len(opens)
    quoting = max(paired, after_punctuation)
    return opening > 0 and quoting < 0.6 * opening, closing > 0 and quoting < 0.6 * closing


def _count_in_form(tokens: list[str], form: str) -> int:
    return sum(unicodedata.is_normalized(form, token) for token in tokens)  # type: ignore[arg-type]


def _capitals(lines: Sequence[str], tokens: Counter[str]) -> Capitals:
    if sum(count for token, count in tokens.items() if token.isupper()) > tokens.total() / 2:
        return "all"
    starts = [found[0] for line in lines if (found := regex.search(r"[\p{Lu}\p{Ll}]", line))]
    return "sentences" if sum(map(str.isupper, starts)) > len(lines) / 2 else "none"

"""The names that headers give their columns."""

import re
from collections.abc import Sequence

from morphkey.corpus.formats.counts import is_count

SENDER_NAMES = {"sender", "sendername", "from", "fromname", "author", "contact", "contactname", "user", "username"}
SPEAKER_NAMES = {"speaker", "speakername", "participant", "name", "who"}
MESSAGE_NAMES = {"message", "messages", "messagetext", "body", "content"}

# Within a kind, an earlier name is preferred.
_NAMES = {
    "text": "primarytext word words wordform wordforms form forms surface surfaceform token text sentence sentences "
    "orthography vernacular transcription utterance phrase headword lexeme lexemeform citationform entry lemma "
    "message palabra palabras mot mots слово",
    "analysis": "analyzedword analysedword analysis analyses segmentation segmented morphs morphemes morphemebreaks "
    "gold parse alternative alternatives",
    "seed": "morph morpheme affix affixes prefix prefixes stem stems root roots suffix suffixes",
    "count": "count counts frequency freq occurrences tokens n frecuencia fréquence частота",
    "role": "role morphtype type kind",
    "language": "languageid language lang",
    "other": "id no number ref reference gloss glosses translation translatedtext freetranslation meaning definition "
    "english spanish french russian portuguese pos partofspeech category comment comments note notes source speaker "
    "sender reason why example examples seed rank date segments chapter verse year page line lesson time",
    "judgement": "grammaticalityjudgement grammaticality judgement judgment",
}
_KINDS = {name: (kind, rank) for kind, names in _NAMES.items() for rank, name in enumerate(names.split())}
_LONE_NAMES = {"word", "words", "wordform", "wordforms", "sentence", "sentences", "text", "form", "morphs", "analysis"}


def column_kind(name: str) -> str | None:
    return _KINDS.get(header_key(name), (None,))[0]


def is_header(cells: Sequence[str]) -> bool:
    names = [cell for cell in cells if cell]
    kinds = [column_kind(name) for name in names]
    if len(names) == 1:
        return header_key(names[0]) in _LONE_NAMES and not names[0].startswith("#")
    if any(is_count(name) or len(name) > 60 or ">" in name for name in names) or len(set(map(header_key, names))) < 2:
        return False
    keys = set(map(header_key, names))
    if keys & MESSAGE_NAMES and keys & (SENDER_NAMES | SPEAKER_NAMES):
        return True
    # Short names such as "no" and "n" are words of many languages, so they prove nothing.
    known = sum(bool(kind) and len(header_key(name)) > 2 for name, kind in zip(names, kinds, strict=True))
    return known >= 2 or (known == 1 and (len(names) <= 3 or "text" in kinds) and names[0][:1] != "-")


def preference(name: str) -> int:
    """The place of a known name among those of its kind."""
    return _KINDS[header_key(name)][1]


def header_key(name: str) -> str:
    return re.sub(r"[\W_]|[0-9]+$", "", name[:80].lower())

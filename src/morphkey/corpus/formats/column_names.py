"""The names that headers give their columns. They are hints, which what a column holds may overrule."""

import re
from collections.abc import Sequence

from morphkey.corpus.formats.counts import is_count

SENDER_NAMES = {"sender", "sendername", "from", "fromname", "author", "contact", "contactname", "user", "username"}
SPEAKER_NAMES = {"speaker", "speakername", "participant", "name", "who"}
MESSAGE_NAMES = {"message", "messages", "messagetext", "body", "content"}
EXAMPLE_NAMES = {"example", "examples", "examplesentence", "ejemplo", "exemple", "exemplo", "contoh", "пример"}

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
    "meaning": "gloss glosses translation translatedtext freetranslation meaning definition source example examples "
    "glosa significado traducción sens traduction tradução arti перевод значение",
    "major language": "english spanish french russian portuguese indonesian german inglés español castellano anglais "
    "français português indonesia deutsch русский en es fr pt ru de eng spa fra por rus ind deu",
    "field": "question answer pregunta respuesta réponse вопрос ответ noun verb adj adjective adv adverb",
    "other": "id no number ref reference pos partofspeech category comment comments note notes speaker sender reason "
    "why seed rank date segments chapter verse year page line lesson time ipa pronunciation phonetic etymology "
    "description",
    "judgement": "grammaticalityjudgement grammaticality judgement judgment",
}
_KINDS = {name: (kind, rank) for kind, names in _NAMES.items() for rank, name in enumerate(names.split())}
_LONE_NAMES = {"word", "words", "wordform", "wordforms", "sentence", "sentences", "text", "form", "morphs", "analysis"}
_IDENTIFIER = re.compile(r"[_ ]IDs?$")
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_]\w+)*", re.I)


def column_kind(name: str) -> str | None:
    return _KINDS.get(header_key(name), ("other" if _IDENTIFIER.search(name) else None,))[0]


def is_header(cells: Sequence[str]) -> bool:
    names = [cell for cell in cells if cell]
    if len(names) == 1:
        return header_key(names[0]) in _LONE_NAMES and not names[0].startswith("#")
    keys = set(map(header_key, names))
    if any(is_count(name) or len(name) > 60 or ">" in name for name in names) or len(keys) < 2:
        return False
    if (keys & MESSAGE_NAMES and keys & (SENDER_NAMES | SPEAKER_NAMES)) or are_language_tags(names):
        return True
    known = list(filter(_is_telling, names))
    if len(known) != 1 or names[0].startswith("-"):
        return len(known) > 1
    # A first entry may well mean “year” or “note”.
    is_gloss = column_kind(known[0]) == "other" and known[0].islower() and known[0] != names[0]
    return column_kind(known[0]) == "text" or (len(names) <= 3 and not is_gloss)


def _is_telling(name: str) -> bool:
    """Short names such as "no", "n" and "por" are words of many languages, so they prove nothing."""
    kind = column_kind(name)
    return kind not in (None, "field") and len(header_key(name)) > (3 if kind == "major language" else 2)


def are_language_tags(names: Sequence[str]) -> bool:
    """Such as `en` and `iu`. Nearly any three letters are some language's code, so one must be a major language's."""
    tags = [_LANGUAGE_TAG.fullmatch(name) for name in names]
    return all(tags) and any(column_kind(tag[1]) == "major language" for tag in tags if tag)


def preference(name: str) -> int:
    """The place of a known name among those of its kind."""
    return _KINDS.get(header_key(name), ("", 0))[1]


def header_key(name: str) -> str:
    return re.sub(r"[\W_]|[0-9]+$", "", name[:80].lower())

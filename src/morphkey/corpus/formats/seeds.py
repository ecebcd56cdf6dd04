"""Lists of prefixes, stems and suffixes, under headings or with the hyphens that linguists write."""

import re
from collections.abc import Sequence
from itertools import product

from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.corpus import Passage, Role
from morphkey.corpus.formats.messages import Line
from morphkey.corpus.glosses import tidy_gloss
from morphkey.corpus.morphs import AFFIX_MARKS, ZERO_MORPHS, bare, has_letters, marked_role
from morphkey.text.breaks import split_at_spaces
from morphkey.text.labels import Morpheme

HEADING = re.compile(r"^[ \t]*###[ \t]*(?:PREFIX|STEM|SUFFIX)(?:E?S)?[ \t]*###[ \t,;]*$", re.I | re.M)

_ROLE_NAMES: dict[str, Role] = {
    **dict.fromkeys(["prefix", "prefixes", "proclitic", "proclitics", "pfx", "prefixing interfix"], "prefix"),
    **dict.fromkeys(["stem", "stems", "root", "roots", "base", "bases", "bound root", "bound stem"], "stem"),
    **dict.fromkeys(["suffix", "suffixes", "enclitic", "enclitics", "sfx", "suffixing interfix"], "suffix"),
    **dict.fromkeys(["postbase", "postbases", "ending", "endings"], "suffix"),
}
_COMMENT = re.compile(r"#(?!\w\S*$)|#\w+:")
_GLOSS = re.compile(r"""\s(?:[#(\["“]|[-–—=:]\s|['‘].*['’]$).*""")
_BETWEEN_FORMS = re.compile(r"\s*[,;/]\s*|\s+~\s+")
_BETWEEN_GLOSSES = re.compile("[;,]")
_GAP = re.compile(r"\.\.+|…")
_OPTIONAL = re.compile(r"\(([^()]*)\)")
_MOST_OPTIONAL_PARTS = 4
_LONGEST_PREFIX = 3


def is_comment(text: str) -> bool:
    """In lists and gold, as in Keyman's and Morfessor's files. A lone word such as #tag is kept."""
    return text.startswith("#") and bool(_COMMENT.match(text))


def named_role(name: str) -> Role | None:
    return _ROLE_NAMES.get(name.strip("#:[]=* ").lower())


def read_seeds(lines: Sequence[Line], collector: Collector) -> None:
    collector.report.format = "affixes"
    heading: Role | None = None
    is_ended = False
    for number, text in lines:
        # A bare "base" or "stem" may be a form of the language; a heading is marked, plural or in capitals.
        if (role := named_role(text)) and (
            not text.isalpha() or not text.islower() or text.endswith("xes") or text == "stems"
        ):
            heading, is_ended = role, False
        elif text.strip("# ").upper() in ("URL", "URLS") and text.startswith("#"):
            # MorphAGram's files end with their sources.
            heading, is_ended = None, True
        elif text.startswith("###") and text.endswith("###") and has_letters(text):
            remedy = "Use ###PREFIXES###, ###STEMS### or ###SUFFIXES###."
            raise collector.error(f"The heading {quoted(text)} is unknown.", remedy, number)
        elif not is_comment(text) and not is_ended:
            add_seeds(text, heading, collector, number)


def add_seeds(text: str, role: Role | None, collector: Collector, line: int) -> None:
    """Add the forms of one entry, such as `-mi, -(u)ni 'in'`. Its hyphens decide their role if nothing else does."""
    for entry in _BETWEEN_FORMS.split(_GLOSS.sub("", text[:1000])):
        forms = _GAP.sub(" ", entry).split()
        if len(forms) > 1:
            # Beside a form with a hyphen, bare words are its gloss.
            forms = [form for form in forms if marked_role(form)]
        if entry and (
            not forms
            or not any(has_letters(form) or form.strip(AFFIX_MARKS) in ZERO_MORPHS or bare(form) for form in forms)
        ):
            collector.skip(f"{quoted(entry)} is not a morph.", "Write one form a line, such as ka-, -mi or iglu.", line)
        for form in forms:
            marked = marked_role(form)
            # Under its heading, iglu- is a stem that needs an ending.
            chosen = role if role and (role == "stem" or not marked or bare(form) == form[1:-1]) else marked or "stem"
            for spelling in _spellings(bare(form)):
                collector.add_affix(spelling, "suffix" if role == "stem" and marked == "suffix" else chosen)


def add_lexeme(form: str, morph_type: str, collector: Collector, line: int, frequency: int = 1) -> None:
    """Add a dictionary's entry: as a seed if its type or a hyphen says that it is a morph, or else as a word."""
    role, parts = named_role(morph_type), split_at_spaces(_GAP.sub(" ", form))
    if not has_letters(form) or form in ZERO_MORPHS or "infix" in morph_type.lower():
        return
    if any(marked_role(part) for part in parts if has_letters(part)):
        # A circumfix has two parts, as in `ge- -t` or `ge-…-t`.
        for part in filter(has_letters, parts):
            if spelled_role := (role if len(parts) == 1 else None) or _bound_role(part):
                for spelling in _spellings(bare(part)):
                    collector.add_affix(spelling, spelled_role)
    elif len(parts) == 1 and (role or (form[0] == "*" != form[-1]) or collector.purpose == "affixes"):
        for spelling in _spellings(bare(form)):
            collector.add_affix(spelling, role or "stem")
    else:
        collector.corpus.entries.append(Passage(" ".join(parts), collector.source, line, frequency=frequency))


def _bound_role(form: str) -> Role | None:
    """A dictionary writes a stem that needs an ending as it does a prefix, but few prefixes are as long."""
    role = marked_role(form)
    return "stem" if role == "prefix" and len(bare(form)) > _LONGEST_PREFIX else role


def add_meaning(form: str, gloss: str, collector: Collector) -> None:
    """Keep a dictionary's gloss of an entry that is one morph or one word. Of several glosses, the first counts."""
    if has_letters(form) and " " not in form and (gloss := tidy_gloss(_BETWEEN_GLOSSES.split(gloss)[0])):
        collector.corpus.dictionary += [Morpheme(spelling, gloss) for spelling in _spellings(bare(form))]


def _spellings(form: str) -> list[str]:
    """Both `uni` and `ni` for `(u)ni`."""
    if "(" not in form:
        return [form] if form else []
    parts = _OPTIONAL.split(form, maxsplit=_MOST_OPTIONAL_PARTS)
    choices = [(part, "") if index % 2 else (part,) for index, part in enumerate(parts)]
    return [spelling for chosen in product(*choices) if (spelling := "".join(chosen))]

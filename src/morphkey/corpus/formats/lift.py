"""LIFT lexicons. Affixes and stems are seeds, other entries and citation forms words, and examples sentences."""

from morphkey.corpus.collector import Collector
from morphkey.corpus.formats.markup import Element, line_of, text_of
from morphkey.corpus.formats.seeds import add_lexeme, add_meaning, named_role
from morphkey.corpus.languages import choose_languages


def read_tree(root: Element, collector: Collector) -> None:
    collector.report.format = "LIFT lexicon"
    entries = [entry for entry in root.iterchildren("entry") if not entry.get("dateDeleted")]
    found = (
        (form.get("lang", ""), text)
        for entry in entries
        for form in entry.iterfind("lexical-unit/form")
        if (text := text_of(form.find("text")))
    )
    languages = choose_languages(found, collector)

    def forms(holder: Element) -> list[Element]:
        return [
            text
            for form in holder.iterchildren("form")
            if form.get("lang", "") in languages
            for text in form.iterchildren("text")
        ]

    for entry in entries:
        glosses = [text_of(sense.find("gloss/text")) for sense in entry.iterchildren("sense")]
        before = len(collector.corpus.entries)
        for holder in entry.iterchildren("lexical-unit", "variant"):
            for form in forms(holder):
                add_lexeme(text_of(form), _morph_type(holder) or _morph_type(entry), collector, line_of(form))
                for gloss in glosses:
                    add_meaning(text_of(form), gloss, collector)
        # A dictionary cites a bound root by a whole word.
        if collector.purpose != "affixes" and named_role(_morph_type(entry)) not in ("prefix", "suffix"):
            listed = {passage.text for passage in collector.corpus.entries[before:]}
            for form in (form for holder in entry.iterchildren("citation") for form in forms(holder)):
                if text_of(form) not in listed:
                    add_lexeme(text_of(form), "", collector, line_of(form))
        for example in entry.iter("example"):
            for form in forms(example):
                collector.add_sentence(text_of(form), line_of(form))


def _morph_type(element: Element) -> str:
    traits = element.iterchildren("trait")
    return next(
        (trait.get("value", "") for trait in traits if trait.get("name", "").lower() in ("morph-type", "morphtype")), ""
    )

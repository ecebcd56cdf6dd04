"""Files of one column: running text, word lists, and analyses alone."""

import re
from collections.abc import Iterator, Sequence

from morphkey.corpus.analyses import ARROW, gold_passage, has_arrow, read_marked, read_paper_style, spelled_passage
from morphkey.corpus.collector import Collector, quoted
from morphkey.corpus.corpus import Passage
from morphkey.corpus.formats.counts import are_labels, is_count, read_counts
from morphkey.corpus.formats.entries import add_entries
from morphkey.corpus.formats.labels import Line, without_labels
from morphkey.corpus.formats.leftovers import without_leftovers
from morphkey.corpus.formats.line_ends import mend_breaks
from morphkey.corpus.formats.seeds import is_comment
from morphkey.corpus.morphs import has_letters
from morphkey.text.breaks import has_word_break
from morphkey.text.sampling import share, spread
from morphkey.text.segmentation import Cuts

TRANSDUCER_TAGS = re.compile(r"\S\+(?:[A-Z?]|[0-9][A-Za-z+])|\w<\w+>")
"""What a morphological analyser writes after a lemma, as in `atim+N+Pl` or `atim<n><pl>`."""

_SAMPLE = 2000
_COUNT_FIRST = re.compile(r"(?P<count>[0-9][0-9.,]{0,20}(?<![.,])) (?P<text>\S+(?: \+ \S+)*)(?: \S+\+[A-Z?]\S*)?")
_COUNT_LAST = re.compile(r"(?P<text>\S+) (?P<count>[0-9][0-9.,]{0,20}(?<![.,]))")
_PAPER_WORD = re.compile(r"[^\s\\]# \S+?(?:\$|# )")
_SEPARATORS = {
    "morphs>marked": ARROW,
    "morphs-hyphens": re.compile(r"[-‐‑=]"),
    "morphs+plus": re.compile(r"\+"),
    "morphs|bars": re.compile(r"[|/·•]"),
}
_SPACED_MARK = re.compile(r" \+ | @@|@@ | ?[-=] | [-=]| > ")
_BETWEEN_SIDES = re.compile(":(?:[<>]:)?")
# Apertium's stream format, as in ^atimwak/atim<n><pl>$.
_ANALYSED_TOKEN = re.compile(r"\^([^/^$]+)/[^^$]+\$")
_SENTENCE_END = re.compile(r"[.!?]\W?$")
_MORFESSOR_CATEGORY = re.compile(r"/(?:PRE|STM|SUF|ZZZ)\b")


def read_lines(lines: Sequence[Line], collector: Collector) -> None:
    """Read numbered lines that are tidy and not empty. Those of a chat may keep their tabs."""
    lines = without_leftovers(without_labels(lines, collector), collector)
    if share([text for _, text in lines[:100]], _ANALYSED_TOKEN.search) > 0.6:
        lines = [(number, _ANALYSED_TOKEN.sub(r"\1", text)) for number, text in lines]
    if share([text for _, text in lines[:100]], _transduced_word) > 0.6:
        lines = [(number, word) for number, text in lines if (word := _transduced_word(text))]
    sample = [text for _, text in spread(lines, _SAMPLE) if not text.startswith("#")]
    counted = next((form for form in (_COUNT_FIRST, _COUNT_LAST) if share(sample, form.fullmatch) > 0.9), None)
    if counted:
        sample = [found["text"] for text in sample if (found := counted.fullmatch(text))]
    style = _gold_style(sample, collector)
    is_list = share(sample, has_word_break) < 0.1
    if counted or style or is_list:
        lines = [line for line in lines if not is_comment(line[1])]
    else:
        lines, mended = mend_breaks(lines)
        if mended:
            collector.report.choices.append(f"with {mended:,} words joined across line ends")
    if counted:
        passages = list(_counted(lines, counted, style, collector))
    elif style:
        passages = [_analysed(text, style, collector, number) for number, text in lines]
    else:
        passages = [Passage(text, collector.source, number) for number, text in lines]
    if is_list and not counted and not style:
        add_entries(passages, collector)
    else:
        collector.add_lines([passage for passage in passages if passage.text] if style else passages)
    plain = "text" if collector.corpus.sentences else "word list with counts" if counted else "word list"
    collector.report.format = f"gold ({style})" if style else plain


def add_plain(lines: Sequence[Line], collector: Collector) -> None:
    """Lines that are known to be nothing but text."""
    collector.add_lines([Passage(text, collector.source, number) for number, text in lines])
    collector.report.format = "text" if collector.corpus.sentences else "word list"


def _transduced_word(text: str) -> str | None:
    """The word in a pair that a transducer lists, such as `atim+N+Pl:atimwak` or `atimwak:atim<n><pl>`."""
    sides = _BETWEEN_SIDES.split(text) if " " not in text else []
    words = [side for side in sides if not TRANSDUCER_TAGS.search(side)]
    return words[0] if len(sides) == 2 and len(words) == 1 else None


def _gold_style(sample: Sequence[str], collector: Collector) -> str | None:
    """Marks that ordinary text can hold too count only in a file that was given as gold."""
    expected = collector.purpose == "gold"
    enough = 0.0 if expected else 0.05
    if share(sample, has_arrow) > enough:
        return "morphs>marked"
    if share(sample, lambda text: "# " in text and "$" in text and _PAPER_WORD.search(text[:1000])) > enough:
        return "paper# style$"
    if share(sample, lambda text: " + " in text) > (0.1 if expected else 0.3) or (
        expected and share(sample, lambda text: "@@" in text or " > " in text) > 0.1
    ):
        return "morphs + spaced"
    if share(sample, _is_word_then_morphs) > 0.8 and (expected or any(text.count(" ") > 1 for text in sample)):
        return "word, then morphs"
    if not expected:
        return None
    spaced = share(sample, lambda text: " " in text)
    is_prose = share(sample, _SENTENCE_END.search) > 0.3 or share(sample, lambda text: len(text) > 45) > 0.25
    marked = {
        style: share(sample, _SEPARATORS[style].search) for style in ("morphs-hyphens", "morphs+plus", "morphs|bars")
    }
    style = max(marked, key=marked.__getitem__)
    # A mark may be a letter of words that are cut with spaces, but then it is the rarer of the two.
    if marked[style] > (0.3 if is_prose else 0.6 * spaced):
        return style
    return "morphs and spaces" if spaced and not is_prose else None


def _is_word_then_morphs(text: str) -> bool:
    word, _, morphs = text.partition(" ")
    return word == morphs.partition(",")[0].replace(" ", "")


def _analysed(line: str, style: str, collector: Collector, number: int) -> Passage:
    if style == "word, then morphs":
        word, _, morphs = line.partition(" ")
        return gold_passage(word, [morphs], collector, number)
    text, cuts = _read_alone(line, style)
    return spelled_passage(text, [cuts], collector, number)


def _read_alone(line: str, style: str) -> tuple[str, Cuts]:
    if style == "paper# style$":
        return read_paper_style(line)
    if style == "morphs and spaces":
        return read_marked(line.replace(" ", ">"))
    if style == "morphs + spaced":
        return read_marked(_SPACED_MARK.sub(">", _MORFESSOR_CATEGORY.sub("", line)))
    return read_marked(_SPACED_MARK.sub("-", line) if style == "morphs-hyphens" else line, _SEPARATORS[style])


def _counted(
    lines: Sequence[Line], form: re.Pattern[str], style: str | None, collector: Collector
) -> Iterator[Passage]:
    entries = []
    for number, text in lines:
        if (found := form.fullmatch(text)) and is_count(found["count"]):
            entries.append((number, found["text"], found["count"]))
        elif " " not in text and has_letters(text):
            entries.append((number, text, "1"))
        else:
            collector.skip(f"{quoted(text)} is not a word and its count.", "Write it like the other lines.", number)
    cells = [cell for *_, cell in entries]
    counts = read_counts(["1"] * len(cells) if are_labels(cells[:_SAMPLE], before_text=False) else cells, collector)
    for (number, text, _), count in zip(entries, counts, strict=True):
        passage = _analysed(text, style, collector, number) if style else Passage(text, collector.source, number)
        yield passage._replace(frequency=count or 1)

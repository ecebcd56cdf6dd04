"""Small files in every format, written for the tests in a made-up language. Each holds the same two sentences."""

import io
import zipfile
from xml.sax.saxutils import escape

GOLD = ["Kaiglumi nuna.\tKa>iglu>mi nuna.", "Takuvara tupinni!\tTaku>vara tupin>ni!"]
PLAIN = [line.partition("\t")[0] for line in GOLD]
# The word, and its underlying morphs.
SENTENCES = [
    [("Kaiglumi", ["ka-", "iglu", "-mi"]), ("nuna", ["nuna", "-∅"])],
    [("Takuvara", ["taku", "-vara"]), ("tupinni", ["tupiq", "-ni"])],
]


def flextext(phrase="phrase", extra=""):
    phrases = ""
    for words, end in zip(SENTENCES, ".!", strict=True):
        phrases += f"<{phrase}><words>\n"
        for word, morphs in words:
            items = "".join(
                f'<morph type="{"stem" if morph.isalpha() else "affix"}"><item type="txt" lang="qaa">{morph}</item>'
                '<item type="gls" lang="en">gloss</item></morph>'
                for morph in morphs
            )
            phrases += f'<word><item type="txt" lang="qaa">{word}</item>{extra}<morphemes>{items}</morphemes></word>\n'
        phrases += f'<word><item type="punct" lang="qaa">{end}</item></word></words>\n'
        phrases += f'<item type="gls" lang="en">A translation.</item></{phrase}>\n'
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<document><interlinear-text><item type="title" lang="en">Tale</item>\n'
        f"<paragraphs><paragraph><phrases>\n{phrases}</phrases></paragraph></paragraphs></interlinear-text></document>\n"
    )


def eaf(*tiers):
    """A tier is (name, parent's name, annotations). An annotation is (value, time), or (value, parent's index)."""
    times, body = set(), ""
    for name, parent, annotations in tiers:
        body += f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="default-lt"' + (
            f' PARENT_REF="{parent}">' if parent else ">"
        )
        for index, (value, place) in enumerate(annotations):
            aligned = isinstance(place, float)
            times |= {int(place)} if aligned else set()
            tag = "ALIGNABLE_ANNOTATION" if aligned else "REF_ANNOTATION"
            link = f'TIME_SLOT_REF1="t{int(place)}"' if aligned else f'ANNOTATION_REF="{parent}{place}"'
            body += f'\n<ANNOTATION><{tag} ANNOTATION_ID="{name}{index}" {link}>'
            body += f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{tag}></ANNOTATION>"
        body += "</TIER>\n"
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{time}" TIME_VALUE="{time}"/>' for time in sorted(times))
    return (
        f'<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>\n{body}</ANNOTATION_DOCUMENT>\n'
    )


WORDS = [(word, index) for index, words in enumerate(SENTENCES) for word, _ in words]
MORPHS = [(morph, index) for index, (_, morphs) in enumerate(SENTENCES[0] + SENTENCES[1]) for morph in morphs]
ELAN = eaf(
    ("ref@A", None, [("story.1", 0.0), ("story.2", 50.0)]),
    ("ft@A", "ref@A", [("In the house.", 0), ("I saw it.", 1)]),
    ("tx@A", "ref@A", [(PLAIN[0], 0), (PLAIN[1], 1)]),
    ("wd@A", "tx@A", WORDS),
    ("mb@A", "wd@A", MORPHS),
    ("ge@A", "mb@A", [("gloss", index) for index in range(len(MORPHS))]),
)

TOOLBOX = r"""\_sh v3.0 400 Text
\id story

\ref story.1
\tx Kaiglumi
\mb ka- iglu - mi
\ge 1-  house - LOC

\tx nuna.
\mb nuna -Ø
\ge land -ABS
\ft In the house,
on the land.

\ref story.2
\tx Takuvara   tupinni!
\mb taku -vara tupiq -ni
\nt A note.
"""

GLOSSED = r"""\t Kaiglumi nuna.
\m ka-iglu-mi nuna-Ø .
\g 1-house-LOC land-ABS .
\l In the house.

\t Takuvara tupinni!
\m taku-vara tupiq=ni !
\g see-1SG tent=LOC !
\l I saw it.
"""


def conllu_word(number, form, misc="_"):
    return "\t".join([number, form, *"_______", misc]) + "\n"


CONLLU = (
    "# text = Kaiglumi nuna.\n# text_en = In the house.\n"
    + conllu_word("1", "Kaiglumi", "MSeg=ka-iglu-mi|Gloss=1-house  LOC")
    + conllu_word("2", "nuna", "MSeg=nuna|SpaceAfter=No")
    + conllu_word("3", ".")
    + "\n"
    + conllu_word("1", "Takuvara", "MSeg=taku-vara")
    + conllu_word("2-3", "tupinni", "SpaceAfter=No")
    + conllu_word("2", "tupiq")
    + conllu_word("3", "ni")
    + conllu_word("3.1", "empty")
    + conllu_word("4", "!")
)

CLDF = """ID,Language_ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text
1,qaa,Kaiglumi nuna.,ka-iglu-mi\tnuna-Ø,1-house-LOC\tland,"In the house, on the land."
2,qaa,Takuvara tupinni!,taku-vara\ttupiq=ni,see-1SG\ttent=LOC,I saw it.
"""

USFM = r"""\id MAT A made-up book
\h Running head
\rem A remark
\c 1
\r (Luke 1:1)
\p
\v 1 Kai\nd glu\nd*mi\f + \fr 1:1 \ft A note
in English.\f*
\q1 \w nuna|lemma="land"\w*.\x - \xo 1:1 \xt Mark 2\x*
\v 2 \wj Takuvara\wj* \fig A caption|src="a.png"\fig* tupinni!
"""


def lift_entry(form, kind, inside=""):
    trait = f'<trait name="morph-type" value="{kind}"/>' if kind else ""
    return f'<entry><lexical-unit><form lang="qaa"><text>{form}</text></form></lexical-unit>{trait}{inside}</entry>\n'


LIFT = (
    '<?xml version="1.0"?>\n<lift>\n'
    + lift_entry("ka-", "prefix")
    + lift_entry("mi", "suffix", '<variant><form lang="qaa"><text>ni</text></form></variant>')
    + lift_entry("ta-...-si", "circumfix")
    + lift_entry("-um-", "infix")
    + lift_entry("aakka", "particle")
    + lift_entry("gone", "stem").replace("<entry>", '<entry dateDeleted="2020-01-01">')
    + lift_entry(
        "iglu",
        "stem",
        '<sense><gloss lang="en"><text>house</text></gloss><example><form lang="qaa"><text>Kaiglumi <span>nuna</span>.'
        '</text></form><translation><form lang="en"><text>In it.</text></form></translation></example></sense>',
    )
    + "</lift>\n"
)


def archive(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def paragraph(text):
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return archive({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})


def xlsx(**sheets):
    import openpyxl

    workbook, data = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(data)
    return data.getvalue()


ANALYSED = {
    "gold": "\n".join(GOLD) + "\n",
    "flex": flextext(),
    "older flex": flextext("word"),
    "elan": ELAN,
    "toolbox": TOOLBOX,
    "glossed": GLOSSED,
    "conllu": CONLLU,
    "cldf": CLDF,
}
UNANALYSED = {
    "text": "\n".join(PLAIN) + "\n",
    "usfm": USFM,
    "usx": '<usx><book code="MAT">Notes</book><para style="p"><verse number="1"/>Kaiglumi<note style="f">A note</note>'
    ' nuna.<verse eid="1"/>\n<verse number="2"/>Takuvara tupinni!</para></usx>',
    "verses": f"<cesDoc><cesHeader>English</cesHeader>\n<seg>{PLAIN[0]}</seg><seg/>\n<seg>{PLAIN[1]}</seg></cesDoc>",
    "table": f"ID;Text;Translation\n1;{PLAIN[0]};In the house.\n2;{PLAIN[1]};I saw it.\n",
}

"""OpenDocument, web pages, Markdown, old workbooks and PDF give what a reader of them would read."""

import io
import random

import pytest
import xlwt
from field_files import archive
from mutations import mutate

from morphkey import InputError, ReadOptions, Text, convert
from morphkey.corpus.formats import pdf, web_page
from morphkey.corpus.reading import read_as_written, read_never

LINES = ["Qimmiq anijuq ullumi.", "Arnaq tikittuq iglumut.", "Angut takujuq nanurmik."]
ENGLISH = ["The dog went out today.", "The woman came to the house.", "The man saw a bear."]
ROWS = [["Word", "Inuktitut"], ["dog", "qimmiq"], ["woman", "arnaq"], ["man", "angut"]]
WORDS = ["qimmiq", "arnaq", "angut"]
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "table", "style")
)
STYLES = """<office:automatic-styles>
<style:style style:name="Struck"><style:text-properties style:text-line-through-style="solid"/></style:style>
<style:style style:name="Child" style:parent-style-name="Struck"/>
<style:style style:name="Hidden"><style:text-properties text:display="none"/></style:style>
<style:style style:name="Sheet"><style:table-properties table:display="false"/></style:style>
</office:automatic-styles>"""


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def flat(body, kind="text"):
    body = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return f"<office:document {NAMESPACES}>{STYLES}{body}</office:document>"


def open_table(rows, attributes='table:name="a"'):
    cells = ("".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in row) for row in rows)
    empty = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(f"<table:table-row>{row}{empty}</table:table-row>" for row in cells)
    end = f'<table:table-row table:number-rows-repeated="1048000">{empty}</table:table-row>'
    return f"<table:table {attributes}>{body}{end}</table:table>"


ODT = flat(
    "<text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>"
    "<text:h>Qim<text:span>miq</text:span><text:s/>anijuq<text:note><text:p>note</text:p></text:note> ullumi.</text:h>"
    '<text:list><text:list-item><text:p>Arnaq <text:span text:style-name="Child">struck </text:span>tikittuq\n'
    "<office:annotation><text:p>comment</text:p></office:annotation>iglumut.<text:line-break/>"
    f'{LINES[2]}</text:p></text:list-item></text:list><text:p text:style-name="Hidden">hidden</text:p>'
)
PAGE = (
    "<!DOCTYPE html><html lang='en'><head><title>Site</title><style>.old { text-decoration: line-through }</style>"
    "</head><body><nav>Home</nav><div role=banner>Welcome</div><script>var a = '<p>code</p>'</script><!-- note -->"
    "<h1>Qim<b>miq</b>&nbsp;anijuq\n ullumi.<sup class=reference>[a]</sup></h1><p hidden>hidden</p>"
    "<p>Arnaq <del>struck</del> <span class=old>old</span> tikittuq <img alt=picture src='a.png'>iglumut.<br>"
    f"<a href='https://example.org/a'>{LINES[2]}</a><p style='display: none'>hidden<footer>Contact</footer>"
)
MARKDOWN = (
    "---\ntitle: A story\n---\n# Qimmiq *anijuq* ullumi.[^1]\n![a dog](pictures/dog.jpg)\n\n```\ncode\n```\n"
    "> Arnaq [tikittuq](pages/next.md) ~~struck~~ iglumut.\n\n{% include footer.html %}\n<!-- note -->\n"
    f"- {LINES[2]}\n\n[link]: pages/other.md\n"
)


def pdf_file(*pages, font="/Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding"):
    streams = ["BT /F1 9 Tf 20 720 Td 12 TL " + " ".join(f"({line}) Tj T*" for line in page) + " ET" for page in pages]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    objects.append(f"<< /Type /Font {font} >>")
    for stream in streams:
        page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
        objects.append(f"<< {page} /Resources << /Font << /F1 3 0 R >> >> >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n".encode("latin-1")


def xls(rows):
    workbook, content = xlwt.Workbook(), io.BytesIO()
    sheet, hidden = workbook.add_sheet("Words"), workbook.add_sheet("Old")
    for line, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell)
    hidden.write(0, 0, "ijiqsimajuq")
    hidden.visibility = 1
    workbook.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.odt", archive({"content.xml": ODT})),
        ("a.fodt", ODT),
        ("a.html", PAGE),
        ("saved", PAGE),
        ("a.htm", "".join(f"<table><tr><td><p>{line}</td><td></td></tr></table>" for line in LINES)),
        ("fragment", "".join(f"<p>{line}</p>" for line in LINES)),
        (
            "both.html",
            "".join(f"<p lang=iu>{ours}<p lang=en>{theirs}" for ours, theirs in zip(LINES, ENGLISH, strict=True)),
        ),
        ("a.md", MARKDOWN),
        ("windows.md", MARKDOWN.replace("\n", "\r\n")),
        ("a.pdf", pdf_file(*(["Our stories", line, str(number)] for number, line in enumerate(LINES)))),
        ("wiki_00", '<doc id="1" title="A">\n' + "&lt;ref&gt;\n".join(LINES) + "\n</doc>\n"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_story(saved, name, content):
    assert convert(saved(content, name)) == LINES


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.odt", archive({"content.xml": flat("<text:p>Our words</text:p>" + open_table(ROWS))})),
        (
            "a.ods",
            archive(
                {
                    "content.xml": flat(
                        open_table(ROWS) + open_table([["uku"]], 'table:name="b" table:style-name="Sheet"'),
                        "spreadsheet",
                    )
                }
            ),
        ),
        ("a.xls", xls(ROWS)),
        ("a.html", "<table>" + "".join(f"<tr><td>{gloss}<td>{word}" for gloss, word in ROWS)),
        (
            "merged.html",
            "<table><tr><td rowspan=2>a female<td>qimmiq<tr><td>arnaq<tr><td>man<td>angut<tr><td colspan=2>",
        ),
        ("terms.html", "<dl>" + "".join(f"<dt>{word}<dd>{gloss}" for gloss, word in ROWS[1:])),
        (
            "spans.html",
            "".join(f"<div><span lang=iu>{word}</span> <span lang=en>{gloss}</span></div>" for gloss, word in ROWS[1:]),
        ),
        ("a.md", "\n".join(f"| {gloss} | {word} |" for gloss, word in [ROWS[0], ["-", "-"], *ROWS[1:]])),
        ("list.md", "\n".join(f"- **{word}**: {gloss}" for gloss, word in ROWS[1:])),
        ("a.pdf", pdf_file([f"{word} - {gloss}" for gloss, word in ROWS[1:]])),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_dictionary(saved, name, content):
    assert convert(saved(content, name)) == WORDS


def test_a_bloom_book_gives_its_pages_in_the_language(saved):
    def page(kind, ours, theirs):
        boxes = (
            f'<div class="bloom-editable" lang="{lang}"><p>{text}</p></div>'
            for lang, text in (("iu", ours), ("en", theirs), ("z", "x"))
        )
        return f'<div class="bloom-page {kind}"><div class="pageLabel">Basic Text</div>{"".join(boxes)}</div>'

    pages = [
        page("bloom-frontMatter credits", "Ana Bell", "Ana Bell"),
        *map(page, ["numberedPage"] * 3, LINES, ENGLISH),
    ]
    book = saved(f'<html><body><div id="bloomDataDiv"><div lang="iu">uku</div></div>{"".join(pages)}', "a.htm")
    assert convert(book) == convert(saved(archive({"index.htm": book.read_bytes()}), "a.bloompub")) == LINES
    assert convert(book, reading=ReadOptions(languages="en")) == ENGLISH


def test_a_page_is_read_in_the_encoding_that_it_declares(saved):
    assert convert(saved('<html><meta charset="windows-1251"><p>тыкы ыннэн'.encode("cp1251"))) == ["тыкы ыннэн"]


def test_a_chat_in_a_document_is_private(saved):
    lines = [f"[21:1{n}] {('Ana', 'Kim')[n % 2]}: {line}" for n, line in enumerate(LINES)]
    for path in (saved(pdf_file(lines)), saved("<br>".join(lines), "a.html"), saved("\n".join(lines), "a.md")):
        corpus = read_as_written(path)
        assert [each.text for each in corpus.sentences] == LINES
        assert {each.source for each in (*corpus.sentences, *corpus.senders)} == corpus.private_sources == {str(path)}


def test_a_never_list_may_be_any_document_without_struck_words(saved):
    assert read_never(saved(flat("<text:p>Ana</text:p><text:p>Kim</text:p>"))) == ["Ana", "Kim"]
    with pytest.raises(InputError, match="struck, hidden"):
        read_never(saved(ODT))


def test_a_pdf_files_lines_are_joined_again(saved):
    start = "Qimmiq anijuq ullumi arnaq tikittuq iglumut angut"
    lines = convert(saved(pdf_file([start, f"{start.lower()} taku-", "juq nanurmik.", LINES[0]])))
    assert " ".join(lines) == f"{start} {start.lower()} takujuq nanurmik. {LINES[0]}"
    assert lines[0].startswith(f"{start} qimmiq")


def test_a_pdf_file_without_usable_text_says_why(saved, caplog):
    unnamed = "/Subtype /Type0 /BaseFont /A /Encoding /Identity-H /DescendantFonts [<< /Subtype /CIDFontType2 >>]"
    for content, message in [
        (pdf_file([], []), "is a scan"),
        (pdf_file(["\\000T\\000L\\000P\\000P\\000L\\000T"], font=unnamed), "give garbage"),
        (pdf_file(["k[m b;g d=a fg{l xa*b"]), "give garbage"),
    ]:
        with pytest.raises(InputError, match=message):
            convert(saved(content))
    assert convert(saved(pdf_file(LINES, []))) == LINES
    assert "may be scans: 1 of 2" in caplog.text


def test_limits(saved, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    monkeypatch.setattr(web_page, "MAX_MARKDOWN_CHARACTERS", 20)
    cell = "<table:table-cell><text:p>a</text:p></table:table-cell>"
    repeated = f'<table:table-row table:number-rows-repeated="99999999">{cell}</table:table-row>'
    for path, message in [
        (saved(pdf_file(LINES, LINES), "a.pdf"), "over 1 pages"),
        (saved(MARKDOWN, "a.md"), "over 20 characters"),
        (saved("<div>" * 5000 + "ata ili", "a.html"), "nested too deeply"),
        (saved(flat(f"<table:table>{repeated}</table:table>", "spreadsheet"), "a.fods"), "spans over"),
        (saved(archive({"content.xml": '<!DOCTYPE a [<!ENTITY b SYSTEM "a.md">]>' + ODT}), "a.odt"), "entities"),
    ]:
        with pytest.raises(InputError, match=message):
            convert(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.fodt", ODT), ("a.html", PAGE), ("a.md", MARKDOWN), ("a.json", '[{"from": "Ana", "text": ["ata ili"]}]')],
    ids=["odt", "html", "md", "json"],
)
def test_damaged_documents_are_read_soundly_or_refused(name, content):
    chance, read = random.Random(name), []
    for _ in range(60):
        try:
            read += read_as_written(Text(mutate(content, chance), name)).passages()
        except InputError:
            continue
    assert read
    assert all(passage.text == " ".join(passage.text.split()) != "" for passage in read)

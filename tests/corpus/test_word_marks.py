"""What a Word document does not show is not read."""

import pytest
from field_files import archive

from morphkey import convert

NAMES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
WHITE, ON_BLACK = '<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="000000"/>'
UNSHOWN = [
    "<w:strike/>",
    "<w:dstrike/>",
    "<w:vanish/>",
    '<w:highlight w:val="black"/>',
    ON_BLACK,
    '<w:shd w:val="solid" w:color="auto" w:fill="FFFFFF"/>',
    '<w:color w:val="000000"/><w:shd w:val="clear" w:fill="0D0D0D"/>',
    '<w:color w:val="FF0000"/><w:highlight w:val="red"/>',
    WHITE,
]


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(runs)}</w:p>"


def style(name, settings="", base=""):
    return f'<w:style w:styleId="{name}"><w:basedOn w:val="{base}"/><w:rPr>{settings}</w:rPr></w:style>'


@pytest.fixture
def read(tmp_path):
    def converted(body, styles=""):
        parts = {
            "word/document.xml": f"<w:document {NAMES}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {NAMES}>{styles}</w:styles>",
        }
        (path := tmp_path / "a.docx").write_bytes(archive(parts))
        return convert(path)

    return converted


@pytest.mark.parametrize("settings", UNSHOWN)
def test_a_word_in_short_runs(settings, read):
    pieces = "<w:proofErr/><w:r/>".join(run(piece, settings) for piece in ("s", "i", "ku"))
    assert read(paragraph(run("Ata "), pieces, run(" ili."))) == ["Ata ili."]


@pytest.mark.parametrize("settings", UNSHOWN)
def test_styles_and_those_based_on_them(settings, read):
    styles = style("A", settings, base="C") + style("B", base="A") + style("C", base="B")
    body = paragraph(run("Ata ili "), run("siku", '<w:rStyle w:val="C"/>'))
    body += paragraph(run("Nuna una."), settings='<w:pStyle w:val="B"/>')
    assert read(body, styles) == ["Ata ili"]


@pytest.mark.parametrize(
    "styles",
    [
        "<w:docDefaults><w:rPrDefault><w:rPr><w:vanish/></w:rPr></w:rPrDefault></w:docDefaults>",
        '<w:style w:type="paragraph" w:default="1" w:styleId="N"><w:rPr><w:vanish/></w:rPr></w:style>',
    ],
)
def test_a_run_may_overrule_the_defaults(styles, read):
    assert read(paragraph(run("Siku "), run("ata ili", '<w:vanish w:val="0"/>')), styles) == ["ata ili"]


def test_a_paragraph_or_a_cell_may_be_blacked_out(read):
    cell = f"<w:tbl><w:tr><w:tc><w:tcPr>{ON_BLACK}</w:tcPr>{paragraph(run('Nuna una'))}</w:tc></w:tr></w:tbl>"
    assert read(paragraph(run("Siku "), run("ata ili", WHITE), settings=ON_BLACK) + cell) == ["ata ili"]


@pytest.mark.parametrize("settings", ["<w:rPr><w:strike/></w:rPr>", f"<w:tcPr>{ON_BLACK}</w:tcPr>"])
def test_a_tables_style(settings, read):
    styles = f'<w:style w:type="table" w:styleId="A">{settings}</w:style>' + style("B", base="A")
    row = f"<w:tr><w:tc>{paragraph(run('Nuna una'))}</w:tc></w:tr>"
    table = f'<w:tbl><w:tblPr><w:tblStyle w:val="B"/></w:tblPr>{row}</w:tbl>'
    assert read(paragraph(run("Ata ili")) + table, styles) == ["Ata ili"]


def test_what_is_left_of_a_blacked_out_word_goes_too(read):
    assert read(paragraph(run("Ata ████ S███ku ■■■ si"), run("ku ", ON_BLACK), run("ili."))) == ["Ata ili."]


def test_struck_words_do_not_join_their_neighbours(read):
    assert read(paragraph(run("Ata"), run(" si ", "<w:strike/>"), run("ili"))) == ["Ata ili"]


@pytest.mark.parametrize("settings", ['<w:highlight w:val="yellow"/>', '<w:color w:val="auto"/>', WHITE + ON_BLACK])
def test_colours_that_can_be_read(settings, read):
    assert read(paragraph(run("Ata ili", settings))) == ["Ata ili"]


@pytest.mark.parametrize("bar", ["<w:strike/>", '<w:rStyle w:val="A"/>'])
def test_a_barred_letter_is_kept(bar, read):
    runs = [run("At"), run("i", bar), run(" k"), run("uu", bar), run("ni "), run("un", bar)]
    assert read(paragraph(*runs), style("A", "<w:strike/>")) == ["Ati kuuni"]

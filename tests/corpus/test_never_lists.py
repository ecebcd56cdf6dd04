"""A never list loses no entry in silence, and its notes forbid no words."""

import io

import openpyxl
import pytest
from field_files import docx, paragraph, word_table, xlsx

import morphkey
from morphkey import InputError, ReadOptions, Text
from morphkey.corpus.reading import read_never

FORMS = {
    "a.txt": lambda rows: "\n".join(", ".join(row) for row in rows).encode(),
    "a.csv": lambda rows: "\r\n".join(";".join(row) for row in rows).encode(),
    "a.tsv": lambda rows: "\n".join("\t".join(row) for row in rows).encode(),
    "a.xlsx": lambda rows: xlsx(a=rows),
    "a.docx": lambda rows: docx(word_table(rows)),
    "b.docx": lambda rows: docx("".join(paragraph("\t".join(row)) for row in rows)),
}


def saved(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content)
    return path


def words(path):
    return {word for entry in read_never(path) for word in entry.replace(",", " ").split()}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Speaker,Age,Date/Ana,71,3 May 2020/Kim,8,", "Ana Kim"),
        ("Speaker,Village/Ana,Sikuvik/Kim,Nunavik", "Ana Kim Sikuvik Nunavik"),
        ("Page,Reason,Kim/Lee,Sam,Roy", "Page Reason Kim Lee Sam Roy"),
        ("Ana,Reason/Kim,Lee", "Ana Reason Kim Lee"),
        ("#,Name,Notes/1,Ana,ata ili una/2,Kim,who?", "Ana Kim"),
        ("Atiq,Notes/Ana,ata ili/Kim,nuna una", "Atiq Ana Kim"),
        ("Name,Notes/Ana,ata ili/,Kim", "Ana Kim"),
        ("Name,English/Aana,Anne/Kimi,Kim", "Aana Anne Kimi Kim"),
        ("Word,English/ata,father/ili,you", "ata ili"),
        ("Name,Home,Living?,Notes/Ana,?,,ata/Kim,Sikuvik,,ili", "Home Living Ana Kim Sikuvik"),
    ],
)
def test_only_notes_are_left_out(table, expected, form, tmp_path):
    rows = [row.split(",") for row in table.split("/")]
    assert words(saved(tmp_path, form, FORMS[form](rows))) == set(expected.split())


def test_a_column_that_is_left_out_is_reported(caplog):
    read_never(Text("Name,Reason\nAna,asked\n"))
    assert "“Reason” is taken for notes" in caplog.text


def test_sentences_under_an_unknown_name_need_a_header(tmp_path):
    with pytest.raises(InputError, match="line 2: Column 2 has sentences"):
        read_never(saved(tmp_path, "a.csv", b"Atiq,Suna\nAna,ata ili una nuna\nKim,kati ili una ata\n"))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("entry", ["?ata", "a?ta", "ata?", "???", "?", "\ufffdata", "at\ufffd", "*?a"])
def test_a_lost_letter_is_an_error(entry, form, tmp_path):
    with pytest.raises(InputError, match=r"line 2: The entry .* lost a letter"):
        read_never(saved(tmp_path, form, FORMS[form]([["ili"], [entry]])))


def test_a_question_mark_may_be_meant():
    assert read_never(Text("ata # why?\n# who?\n")) == ["ata"]
    assert read_never(Text("?ata\n"), ReadOptions(letters="?")) == ["?ata"]
    assert read_never(Text("# morphkey: never suggest these\n?ata\n")) == ["?ata"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rows", [[], [["# none yet"]], [["Name", "Notes"]], [["12"]]])
def test_a_list_without_entries_is_an_error(rows, form, tmp_path):
    with pytest.raises(InputError, match="no entries"):
        read_never(saved(tmp_path, form, FORMS[form](rows)))


def test_the_pages_list_may_be_empty():
    assert read_never(Text("\ufeff# morphkey: never suggest these\r\n")) == []


@pytest.mark.parametrize("content", ["Ana: ata\nKim: ili\nAna: una", "###STEMS###\nAna\nKim", "#Ana Kim", "Ana>Kim"])
def test_a_list_is_not_taken_for_another_format(content):
    assert all(name in " ".join(read_never(Text(content))) for name in ("Ana", "Kim"))


def test_every_sheet_is_read_and_a_hidden_one_is_an_error(tmp_path):
    path = saved(tmp_path, "a.xlsx", xlsx(a=[["Name", "Notes"], ["Ana", "ata"]], b=[], c=[["Kim"]]))
    assert read_never(path) == ["Ana", "Kim"]
    workbook = openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
    workbook["c"].sheet_state = "hidden"
    workbook.save(path)
    with pytest.raises(InputError, match="“c” is hidden"):
        read_never(path)


@pytest.mark.parametrize("form", ["a.csv", "a.xlsx"])
def test_an_entry_that_became_a_formula_is_an_error(form, tmp_path):
    with pytest.raises(InputError, match="begins with a hyphen"):
        read_never(saved(tmp_path, form, FORMS[form]([["ata"], ["#NAME?"]])))


def test_a_struck_entry_is_an_error(tmp_path):
    struck = "<w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>Kim</w:t></w:r></w:p>"
    with pytest.raises(InputError, match="“Kim” are entries"):
        read_never(saved(tmp_path, "a.docx", docx(paragraph("Ana") + struck)))


def test_a_build_forbids_the_people_and_not_the_notes(tmp_path):
    text = Text("".join(f"Ata Taivitie {word} nunami.\n" for word in ("ili", "una", "kati", "sini")))
    rows = [["Speaker", "Age", "Notes"], ["Taivitie", "70", "ata ili nunami"]]
    model = morphkey.build(text, never=saved(tmp_path, "a.xlsx", xlsx(a=rows)), segmenter="bpe")
    assert model.withheld.words == {"taivitie"}

import io
import random
import zipfile

import field_files as files
import pytest
import xlsxwriter
from mutations import mutate

from morphkey import InputError, ReadOptions, Text, convert, inspect
from morphkey.corpus import document, folders, limits
from morphkey.corpus.decoding import decode_stream
from morphkey.corpus.formats import archives, markup, table, workbook
from morphkey.corpus.reading import read_corpus

NESTED = b"<lift>" + b"<a>" * 5000 + b"</a>" * 5000 + b"</lift>"
ENTITY = b'<?xml version="1.0"?>\n<!DOCTYPE lift [<!ENTITY a "aaaa">]>\n<lift>&a;</lift>'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"12 34\n...\n", "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("iglu".encode("utf-16-le"), "encoding='utf-16le'"),
        (b"%PDF-1.7", "PDF"),
        (b"<!DOCTYPE html><script>iglu</script>", "no words"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Word file"),
        (b"<TEI><p>iglu nuna</p></TEI>\n", "XML of a kind"),
        ('File type = "ooTextFile"\nxmin = 0'.encode("utf-16"), "Praat"),
        (b"@UTF8\n@Begin\n*CHI:\tiglu nuna .\n", "CHAT"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:1f\nsize 12\n", "pointer"),
        (b'{"text": "iglu"}', "JSON"),
        (b'```json\n// words\n["iglu", "nuna"]\n```', "JSON"),
        ("iglu\r\nnuna\r\ntápani\r\n".encode("cp1252"), "line 3.*encoding='windows-1252'.* for “tápani”"),
        ("iglu\nӄора".encode()[:-1], "line 2.*cut short"),
        (files.flextext()[:-300].encode(), r"line \d+: This XML is cut short"),
        (files.CONLLU[:-9].encode(), "line 12: .*ten columns"),
        (b'word,gloss\niglu,"house\nnuna,land\n', "line 2: .*never closed"),
        (b"###PREFIXES###\nka\n###INFIXES###\n", "line 3: .*heading"),
        (ENTITY, "line 2: .*entities"),
        (NESTED, "malformed"),
        (files.eaf(("a", "b", [("x", 0)]), ("b", "a", [("x", 0)])).encode(), "own ancestor"),
        (files.docx(files.paragraph("iglu"))[:-30], "cut short"),
        (files.archive({"a.txt": "iglu"}), "not a document or a chat"),
    ],
    ids=range(25),
)
def test_bad_files_are_named_with_place_and_cause(tmp_path, content, message):
    (path := tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.txt.*{message}"):
        read_corpus(path)


def test_missing_files_and_empty_folders(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_corpus(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="holds no files"):
        read_corpus(tmp_path)


def test_prose_is_not_taken_for_gold():
    with pytest.raises(InputError, match="holds no analyses"):
        read_corpus(gold=Text("Iglumi nuna taku.\nTakuvara tupinni!\n"))


def test_legacy_encodings_by_option_or_declaration(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("тыкы ыннэн".encode("cp1251"))
    assert convert([path, Text("ӄора ӄай")], reading=ReadOptions(encoding="cp1251")) == ["тыкы ыннэн", "ӄора ӄай"]
    with pytest.raises(InputError, match="encoding 'rot13' is unknown"):
        convert(path, reading=ReadOptions(encoding="rot13"))
    path.write_bytes('<?xml version="1.0" encoding="ISO-8859-1"?><cesDoc><seg>tápa ni</seg></cesDoc>'.encode("latin-1"))
    assert convert(path) == ["tápa ni"]


def test_a_stream_is_decoded_across_its_chunks():
    data = "ӄора\r\nӄай\n".encode("utf-16")
    assert "".join(decode_stream((data[index : index + 1] for index in range(len(data))), "input")) == "ӄора\r\nӄай\n"
    with pytest.raises(InputError, match="input, line 3"):
        list(decode_stream([b"one\n", b"two\nthr\xe9e\n"], "input"))


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MAX_FILE_BYTES", 10_000)
    monkeypatch.setattr(document, "MAX_LINE_CHARACTERS", 100)
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 50_000)
    monkeypatch.setattr(table, "MAX_COLUMNS", 50)
    monkeypatch.setattr(markup, "MAX_XML_TAGS", 20)
    path = tmp_path / "big"
    for content, message in [
        (b"iglu\n" * 3000, "file is over"),
        (b"iglu\n" + b"a" * 101, "line 2: This line is over"),
        (b"a,1\nb,2\nc,3" + b"," * 90 + b"4", "line 3: This row has over"),
        (files.docx(" " * 60_000), "would unpack"),
        (b"<lift>" + b"<" * 20, "over 20 XML tags"),
        (b"iglu nuna\r\n" * 60, "This file has 540 characters"),
        (b"iglu nunami\tiglu nuna>mi\r\n" * 46, "With this file, the text has 506 characters"),
        (b"a\r" * 51, "This file has 51 lines"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            read_corpus(path, options=ReadOptions(limit=limits.TextLimit(500, 50)))


def test_a_folder_is_read_no_further_than_the_limits(tmp_path, monkeypatch):
    for name, content in {"a": b"iglu nuna", "b": b"\0" * 30, "c": b"taku ata", "d": b"\xff"}.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setattr(document, "MAX_FILE_BYTES", 20)
    with pytest.raises(InputError, match="c: With this file, the text has 17 characters"):
        read_corpus(tmp_path, options=ReadOptions(limit=limits.TextLimit(16, 9)))
    monkeypatch.setattr(folders, "MAX_FILES", 3)
    with pytest.raises(InputError, match="over 3 files"):
        read_corpus(tmp_path)


def test_a_subfolder_that_cannot_be_read_is_not_passed_in_silence(tmp_path, monkeypatch):
    def listed(folder):
        if folder != tmp_path:
            raise PermissionError(13, "Access is denied")
        return iter([tmp_path / "a.txt", tmp_path / "more"])

    (tmp_path / "more").mkdir()
    (tmp_path / "a.txt").write_bytes(b"iglu nuna")
    monkeypatch.setattr(type(tmp_path), "iterdir", listed)
    with pytest.raises(InputError, match="more: This cannot be read: Access is denied"):
        read_corpus(tmp_path)


def test_one_far_cell_does_not_fill_the_memory(tmp_path):
    with zipfile.ZipFile(io.BytesIO(files.xlsx(List=[["iglu"], ["nuna"]]))) as sound:
        parts = {name: sound.read(name).replace(b'r="A2"', b'r="XFD1048576"') for name in sound.namelist()}
    (path := tmp_path / "far.xlsx").write_bytes(files.archive(parts))
    with pytest.raises(InputError, match="spans over"):
        read_corpus(path)


def test_a_text_that_many_cells_share_counts_for_each(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(path := tmp_path / "filled.xlsx") as filled:
        filled.add_worksheet().write_column("A1", ["iglu " * 200] * 100)
    assert len(read_corpus(path).sentences) == 100
    monkeypatch.setattr(workbook, "MAX_FILE_BYTES", 50_000)
    with pytest.raises(InputError, match="cells hold over"):
        read_corpus(path)


SAMPLES = (
    files.ANALYSED
    | files.UNANALYSED
    | {"lift": files.LIFT, "seeds": "###STEMS###\niglu\n-(u)ni\n", "paper": "ka# iglu$ a"}
)


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files_are_read_soundly_or_refused(name):
    chance = random.Random(name)
    outcomes = set()
    for _ in range(80):
        given = {chance.choice(["files", "files", "gold", "affixes"]): Text(mutate(SAMPLES[name], chance))}
        try:
            corpus = read_corpus(**given)
            inspect(**given)
        except InputError:
            outcomes.add("refused")
            continue
        outcomes.add("read")
        for passage in corpus.passages():
            assert passage.text == " ".join(passage.text.split()) != ""
            for cuts in passage.analyses:
                assert list(cuts) == sorted(set(cuts))
                assert all(0 < cut < len(passage.text) and " " not in passage.text[cut - 1 : cut + 1] for cut in cuts)
        assert all(form for form, _ in corpus.affixes)
    assert "read" in outcomes


@pytest.mark.parametrize(
    ("real", "remedy"),
    [
        ("stories.txt.txt", "Did you mean stories.txt.txt"),
        ("Stories.docx", "Did you mean Stories.docx"),
        ("storeis.txt", "Did you mean storeis.txt"),
        ("songs.txt", "Check the name"),
    ],
)
def test_a_missing_file_is_answered_with_the_nearest_name(tmp_path, real, remedy):
    (tmp_path / real).touch()
    with pytest.raises(InputError, match=remedy):
        read_corpus(tmp_path / "stories.txt")

import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from commands import run_command

from morphkey import InputError, download_corpus
from morphkey.corpus.published import CORPORA

VERSES = """<?xml version="1.0"?><cesDoc version="4"><cesHeader><fileDesc>A title</fileDesc></cesHeader>
<text><body><div id="b.MAT" type="book"><div id="b.MAT.1" type="chapter">
<seg id="b.MAT.1.1" type="verse">Xinwarik ri qʼij.</seg><seg id="b.MAT.1.2" type="verse">Kʼo jun tzʼiʼ.</seg>
</div></div></body></text></cesDoc>"""
GOLD = "Xinwarik .\tX>in>war>ik .\n"


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A server on this machine with made-up files at the K'iche' paths, and their checksums in place of the real."""
    root, files = tmp_path / "server", []
    for file, content in zip(CORPORA["quc"].files, (VERSES.encode(), GOLD.encode()), strict=True):
        (root / file.commit / file.path).parent.mkdir(parents=True)
        (root / file.commit / file.path).write_bytes(content)
        files.append(file._replace(sha256=hashlib.sha256(content).hexdigest()))
    monkeypatch.setitem(CORPORA, "quc", CORPORA["quc"]._replace(files=tuple(files)))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_command_leaves_plain_text_and_prints_the_credit(mirror, tmp_path):
    for _ in range(2):
        result = run_command("corpus", "quc", "-o", str(tmp_path / "quc"), "--mirror", mirror)
    assert (tmp_path / "quc/text.txt").read_text("utf-8") == "Xinwarik ri qʼij.\nKʼo jun tzʼiʼ.\n"
    assert (tmp_path / "quc/gold.tsv").read_text("utf-8") == GOLD
    for shown in (result.stdout, (tmp_path / "quc/CREDIT.txt").read_text("utf-8")):
        assert "Christodoulopoulos" in shown
        assert "Licence: Unclear" in shown


def test_an_altered_file_is_refused_and_nothing_is_written(mirror, tmp_path):
    next((tmp_path / "server").rglob("train.tsv")).write_bytes(b"something else")
    with pytest.raises(InputError, match="checksum"):
        download_corpus("quc", tmp_path / "quc", host=mirror)
    assert not (tmp_path / "quc").exists()


def test_a_missing_file_is_named(mirror, tmp_path):
    with pytest.raises(InputError, match=r"corpus_v4\.txt.*could not be downloaded"):
        download_corpus("ckt", tmp_path / "ckt", host=mirror)


def test_the_users_own_file_is_kept(mirror, tmp_path):
    (tmp_path / "gold.tsv").write_bytes(b"mine")
    with pytest.raises(InputError, match="This file exists"):
        download_corpus("quc", tmp_path, host=mirror)
    assert (tmp_path / "gold.tsv").read_bytes() == b"mine"
    assert not (tmp_path / "text.txt").exists()


def test_an_unknown_language_lists_the_known(mirror, tmp_path):
    with pytest.raises(InputError, match="ckt, quc, ikt"):
        download_corpus("eng", tmp_path, host=mirror)

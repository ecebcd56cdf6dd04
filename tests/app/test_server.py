import re
from contextlib import closing
from http.client import HTTPConnection
from importlib.resources import files

import psutil
import pytest
from projects import App, built_project

from morphkey.app.wording import LABELS, Wording, labels_to_translate
from morphkey.base.findings import collect_findings
from morphkey.export.web.labels import read_labels
from morphkey.project.folder import Project
from morphkey.project.tables import Table


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "project"
    built_project(tmp_path_factory, folder)
    (folder.parent / "secret.txt").write_text("secret words", "utf-8")
    for module in ("pickle", "regex", "sitecustomize"):
        (folder / f"{module}.py").write_text("open('ran', 'w')", "utf-8")
    with App(folder) as app:
        yield app


def test_it_listens_on_loopback_and_runs_nothing_from_the_project(app):
    assert "stories.txt" in app.settled("texts")
    assert {each.laddr.ip for each in psutil.Process(app.process.pid).net_connections()} == {"127.0.0.1"}
    assert not (app.folder / "ran").exists()


@pytest.mark.parametrize(
    ("headers", "query"),
    [
        ({}, {"key": ""}),
        ({}, {"key": "é"}),
        ({"Host": "elsewhere.invalid"}, {}),
        ({"Origin": "http://elsewhere.invalid"}, {}),
        ({"Origin": "null"}, {}),
    ],
)
def test_it_refuses_a_wrong_key_host_or_origin(app, headers, query):
    for path, body in (("", None), ("static/app.css", None), ("try", {"do": "forbid", "entry": "x"}), ("upload", b"x")):
        status, text = app.ask(path, body, headers, name="x.txt", **query)
        assert (status, app.key in text) == (403, False)
    assert "x" not in Project(app.folder).decisions.answers(Table.NEVER)


def test_it_serves_nothing_outside_the_project(app):
    replies = [
        app.ask("download", file="../secret.txt"),
        app.ask("download", file="morphkey.toml"),
        app.ask("static/../server.py"),
        app.ask("texts", {"do": "role", "path": "../secret.txt", "role": "text"}),
    ]
    assert [status for status, _ in replies] == [404, 404, 404, 400]
    assert "secret words" not in app.settled("texts")


def test_bad_input_gets_its_message_and_changes_nothing(app):
    before = {path: path.read_bytes() for path in app.folder.rglob("*") if path.is_file()}
    for (status, text), wanted in [
        (app.ask("upload", b"", {"Content-Length": str(10**10)}, name="big.txt"), "over 500 MB"),
        (app.ask("upload", b"a story", name="a.txt", **{"as": "corrections"}), "not a file of corrections"),
        (app.ask("share", {"do": "tag", "tag": "<b>"}), "is not a language tag"),
        (app.ask("share", {"do": "setting", "edition": "1.0 beta"}), "is not a version"),
        (app.ask("share", {"do": "setting", "address": "javascript:alert(1)"}), "is not a web address"),
        (app.ask("keys", {"do": "add_key", "letter": "<b>bold"}), "1 to 4 characters"),
        (app.ask("upload", b"a story", name="a.kmp"), "not a Keyman package"),
        (app.ask("check", {"do": "answer", "pile": "word-parts", "word": "ab", "answer": "a>c"}), "cannot be noted"),
        (app.ask("build", {"do": "setting", "new_words": "some"}), "cannot be"),
        (app.ask("build", {"do": "nothing"}), "not one of the app"),
    ]:
        assert (status // 100, wanted in text, "&#39;<b>" in text) == (4, True, False), wanted
    assert {path: path.read_bytes() for path in before} == before


def test_a_job_that_the_system_kills_ends_in_a_message_and_leaves_the_last_build(app):
    built, server = Project(app.folder).model_path().read_bytes(), psutil.Process(app.process.pid)
    others = set(server.children())
    app.ask("build", {"do": "build"})
    (worker,) = set(server.children()) - others
    worker.kill()
    assert "short of memory" in app.settled("build")
    assert Project(app.folder).model_path().read_bytes() == built
    app.ask("build", {"do": "setting", "new_words": "none"})
    assert "short of memory" not in app.settled("build"), "The failure was of a project that has changed since."


def test_an_older_tab_overwrites_no_answer_that_it_did_not_show(app):
    card = {"do": "answer", "pile": "new-words", "word": "zuzubeka", "was": ""}
    assert app.ask("check", card | {"answer": "wrong"})[0] == 303
    for form in (card | {"answer": "right"}, card | {"do": "undo", "was": "right"}):
        status, page = app.ask("check", form)
        assert (status, "has been changed elsewhere" in page) == (400, True)
    assert Project(app.folder).decisions.answer(Table.NEW_WORDS, "zuzubeka") == "wrong"


def test_undo_shows_the_word_again_though_the_build_dealt_no_card_for_it(app):
    app.ask("check", {"do": "answer", "pile": "word-parts", "word": "vivivoka", "answer": "cut", "cut": 4})
    app.ask("check", {"do": "undo", "pile": "word-parts", "word": "vivivoka", "was": "vivi>voka"})
    page = app.ask("check", pile="word-parts", word="vivivoka")[1]
    assert ('name="word" value="vivivoka"' in page, re.findall(r'value="(\d+)" checked', page)) == (True, ["4"])


def test_allowing_a_word_says_what_still_forbids_it(app):
    app.ask("try", {"do": "forbid", "entry": "taqa taq*"})
    status, page = app.ask("try", {"do": "allow", "entry": "taqa"})
    assert (status, "still forbidden by the entry “taq*”" in page) == (400, True)
    assert app.ask("try", {"do": "allow", "entry": "taq*"})[0] == 303


def test_a_killed_upload_leaves_nothing(tmp_path):
    with App(tmp_path) as app, closing(HTTPConnection(app.host)) as connection:
        connection.putrequest("POST", f"/upload?key={app.key}&name=a.txt")
        connection.putheader("Content-Length", 10**8)
        # Once so much has been sent, the server must have written some of it.
        connection.endheaders(b"secret " * 3_000_000)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"secret" in path.read_bytes()]


def test_a_fault_of_our_own_is_not_blamed_on_the_form(tmp_path):
    fault = """
from morphkey.app.actions import ACTIONS
from morphkey.cli import main
ACTIONS["demo"] = lambda visit: {}["key"]
main()
"""
    with App(tmp_path, "-c", fault) as app:
        status, text = app.ask("texts", {"do": "demo"})
        assert (status, "a fault of its own (KeyError)" in text) == (500, True)
        for form in ({"do": "role"}, {"do": "remedy", "change": "[1, 2]"}, {"do": "letter", "sign": "7"}, {}):
            assert app.ask("texts", form) == (400, "This is not one of the app's forms.")


def test_a_skip_in_an_older_tab_does_not_wipe_an_answer(app):
    for answer in ("keep", ""):
        assert app.ask("check", {"do": "answer", "pile": "names", "word": "Sarah", "answer": answer})[0] == 303
    assert Project(app.folder).decisions.answers(Table.NAMES) == {"Sarah": "keep"}


@pytest.mark.parametrize("language", ["es", "fr", "ru"])
def test_every_screen_is_drawn_in_the_browsers_language(app, language):
    english = Wording("en", "")
    for screen in ("texts", "alphabet", "build", "try", "keys", "check", "share"):
        status, page = app.ask(screen, headers={"Accept-Language": f"xx, {language}-CA;q=0.8"})
        assert (status, f'<html lang="{language}"' in page, english(f"{screen}-lead") in page) == (200, True, False)


def test_each_language_has_every_label_and_the_templates_use_no_other():
    def names(text):
        return set(re.findall(r"^([\w-]+) =", text, re.MULTILINE))

    english, *others = (names((LABELS / f"{tag}.ini").read_text("utf-8")) for tag in ("en", "es", "fr", "ru"))
    assert others == [english] * 3
    templates = "".join(each.read_text("utf-8") for each in (files("morphkey.app") / "templates").iterdir())
    assert set(re.findall(r"""say\(["']([\w-]+)["'][,)]""", templates)) <= english


def test_one_file_translates_the_app_and_the_page_and_its_labels_stay_text(tmp_path):
    (file := tmp_path / "ours.ini").write_text(labels_to_translate().replace("= line {", "= <i>{"), "utf-8")
    with collect_findings() as findings:
        assert read_labels(file)[0]["texts"]["clear"] == "Clear"
        assert Wording(file, "")("line", number="<b>") == "&lt;i&gt;<bdi>&lt;b&gt;</bdi>"
    assert findings == []

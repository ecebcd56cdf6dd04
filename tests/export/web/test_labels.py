"""The page's own words, and their translations."""

import re
from importlib.resources import files

import pytest
from commands import run_command

import morphkey
from morphkey.base.findings import collect_findings
from morphkey.export.web.labels import read_labels

ENGLISH, *TRANSLATIONS = read_labels(None)


def names(labels):
    return {name.partition(".")[0] for name in labels["texts"]}


def test_the_page_uses_exactly_the_labels_that_there_are():
    folder = files("morphkey.export.web")
    markup = (folder / "page.html").read_text(encoding="utf-8")
    script = "".join(each.read_text(encoding="utf-8") for each in (folder / "scripts").iterdir())
    used = set(re.findall(r'data-(?:text|name|hint)="([\w-]+)"', markup))
    for call in re.findall(r"\bsay\(([^,)]*)", script):
        used |= set(re.findall(r'"([\w-]+)"', call))
    assert used | {"opening", *(f"ease-{ease}" for ease in range(1, 6))} == names(ENGLISH)


def test_the_shipped_translations_are_whole_and_say_who_made_them():
    assert [each["language"] for each in TRANSLATIONS] == ["es", "fr", "ru"]
    for each in TRANSLATIONS:
        same = {name for name, text in each["texts"].items() if text == ENGLISH["texts"].get(name)}
        assert same <= {"suggestions"} and each["credit"]
        for name in names(ENGLISH):
            assert set(re.findall("{.*?}", each["texts"][name])) == set(re.findall("{.*?}", ENGLISH["texts"][name]))


def test_the_page_follows_the_browser_unless_it_is_given_labels(visit, tmp_path):
    person = visit(device={"locale": "es-MX"})
    person.press("Ayuda y palabras aprendidas")
    assert "traducidos por un modelo" in person.page.inner_text("#menu")

    path = tmp_path / "labels.ini"
    run_command("export", "labels", "-o", path)
    text = path.read_text(encoding="utf-8").replace("language = en", "language = quc")
    text = text.replace("copy = Copy", "  copy = <b>Kesaj 100%</b>").replace(
        "{count} keystrokes saved", "{count} tolik"
    )
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    person = visit(device={"locale": "es-MX"}, labels=path)
    person.type("Am")
    person.take("Ama, word")
    assert [person.page.inner_text(each) for each in ("#copy", "#clear", "#saved")] == [
        "<b>Kesaj 100%</b>",
        "Clear",
        "1 tolik",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("copy = Kopie", "line 1: This line is not a label"),
        ("[page]\ncopy: Kopie", "line 2: This line is not a label"),
        ("[page]\ncopy = A\ncopy = B", "line 3: This name is given twice"),
        ("[page]\nforgot = {Wort} vergessen", "blank {Wort}, which nothing fills"),
        ("[about]\nlanguage = German", "de.ini: 'German' is not a language tag"),
        ("", r"no \[page\] heading"),
    ],
)
def test_a_faulty_translation_is_refused_with_its_cause(tmp_path, text, message):
    (path := tmp_path / "de.ini").write_text(text, encoding="utf-8")
    with pytest.raises(morphkey.InputError, match=message):
        read_labels(path)


def test_a_misspelled_name_is_reported_and_the_direction_follows_the_letters(tmp_path):
    (path := tmp_path / "ar.ini").write_text("[page]\ncopy = نسخ\nclaer = مسح\nundo =\n", encoding="utf-8")
    with collect_findings() as findings:
        (labels,) = read_labels(path)
    assert (labels["direction"], labels["texts"]["undo"]) == ("rtl", "Undo")
    assert ["Is it clear?" in each.remedy for each in findings] == [True]

import pytest

from morphkey.export.language import find_languages, keyman_tags, language_tag, script_of


@pytest.mark.parametrize(
    ("given", "usual"), [("zul", "zu"), ("IKU_latn", "iu-Latn"), ("zu-Latn", "zu-Latn"), ("tl", "tl"), ("qaa", "qaa")]
)
def test_tags_are_spelled_as_phones_know_them(given, usual):
    assert language_tag(given) == usual


@pytest.mark.parametrize(
    ("given", "letters", "written"),
    [
        ("ikt", "aiu'", "ikt ikt-Latn"),
        ("ikt-Latn IKT", "aiu", "ikt-Latn ikt"),
        ("ckt", "ыэнa", "ckt ckt-Cyrl"),
        ("iu-Cans", "ᐃᓄᒃ", "iu-Cans iu ike-Cans ikt-Cans ike"),
        ("iu", "ᐃᓄᒃ", "iu iu-Cans ike-Cans ikt-Cans ike"),
        ("iu-Latn", "aiu", "iu-Latn ike-Latn ikt-Latn ikt"),
        ("ike", "ᐃᓄᒃ", "ike ike-Cans iu-Cans iu"),
        ("sh", "aiu", "sh sh-Latn cnr-Latn cnr"),
        ("sw", "aiu", "sw swc-Latn swh-Latn swc swh"),
        ("quc-GT", "aiu", "quc-GT quc-Latn-GT"),
        ("zul", "aiu", "zu"),
        ("qaa", "+'", "qaa"),
    ],
)
def test_keyman_gets_each_tag_and_its_kin_with_and_without_the_script_unless_that_names_another(
    given, letters, written
):
    assert keyman_tags(given.split(), script_of(letters)) == written.split()


@pytest.mark.parametrize(
    ("name", "tag"),
    [("Kʼicheʼ", "quc"), ("QUICHE", "quc"), ("cree plains", "crk"), ("zul", "zu"), ("isiZulu", "zu"), ("inukt", "iu")],
)
def test_a_language_is_found_by_its_name_or_code(name, tag):
    assert find_languages(name)[0].tag == tag


def test_a_search_gives_every_language_of_that_name_and_a_macrolanguages_members():
    assert len(find_languages("Nahuatl")) > 25 and len(find_languages("Zapotec")) > 55
    assert {"ike", "ikt"} <= {language.tag for language in find_languages("iu")}


def test_a_shared_or_misspelled_name_gives_several_and_nonsense_none():
    assert {"cr", "crk", "cwd"} <= {language.tag for language in find_languages("Cree")}
    assert "hch" in [language.tag for language in find_languages("Huicol")]
    assert "ckt" in [language.tag for language in find_languages("Chukchi")[:3]]
    assert not any(map(find_languages, ["", " '", "xq", "ᐃᓄᒃ", "q" * 10**6]))

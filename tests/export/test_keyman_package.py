"""The package and the source project."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from commands import run_command
from exported import model, node
from lxml import etree

import morphkey
from morphkey import InputError
from morphkey.export.keyman import keyman_script
from morphkey.export.keyman_listing import checked_listing

DETAILS = {"language": "quc-latn", "name": "Kʼicheʼ stories", "author": "2nd Comité"}


def unpack(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_package_lists_its_files_and_its_language(tmp_path):
    model_id = morphkey.export_keyman(model("plain"), tmp_path / "a.kmp", **DETAILS)
    files = unpack(tmp_path / "a.kmp")
    manifest = json.loads(files["kmp.json"])
    assert model_id == "_2nd_comite.quc-latn.kiche_stories"
    assert files[f"{model_id}.model.js"] == keyman_script(model("plain"))
    assert {file["name"] for file in manifest["files"]} == set(files) > {manifest["options"]["readmeFile"]}
    assert manifest["system"]["fileVersion"] == "12.0"
    assert {key: item["description"] for key, item in manifest["info"].items()} == {
        "name": "Kʼicheʼ stories",
        "version": "1.0",
        "author": "2nd Comité",
        "copyright": "© 2nd Comité",
        "description": "<p>Suggests words and parts of words in Kʼicheʼ stories.</p>",
    }
    [listed] = manifest["lexicalModels"]
    assert (listed["id"], [each["id"] for each in listed["languages"]]) == (model_id, ["quc-Latn", "quc"])


def test_names_stay_text(tmp_path):
    name = '</script><b x="{tag}">../ᐃᓄᒃᑎᑐᑦ'
    model_id = morphkey.export_keyman(model("plain"), tmp_path / "a.kmp", language="iu", name=name, author=name)
    files = unpack(tmp_path / "a.kmp")
    assert ".iu.script_b_x_tag_" in model_id
    assert json.loads(files["kmp.json"])["lexicalModels"][0]["name"] == name
    assert not any(re.search(r"(?<!\\)<(/script|b )", text) for file, text in files.items() if file != "kmp.json")


def id_of(author, name):
    unset = dict.fromkeys(["notice", "package_id", "description", "licence"])
    return checked_listing(kind="dictionary", tags=["ckt"], name=name, author=author, version="1", **unset).package_id


def test_other_authors_and_names_get_other_ids():
    names = [
        "Комитет",
        "Школа",
        "Школа 2",
        "Комитет 2",
        "ᐃᓄᒃᑎᑐᑦ",
        "Cree",
        "Cree ᓀᐦᐃᔭᐍᐏᐣ",
        "Cree ᐃᓕᓖᒧᐎᓐ",
        "ŋ",
        "ɬ",
        "★",
        "文",
    ]
    names += [f"{'9' * 50} {end}" for end in ("north", "south")]
    assert len({id_of(author, name) for author in names for name in names}) == len(names) ** 2


def test_an_id_stays_the_same_from_edition_to_edition():
    assert id_of("Tłı̨chǫ Government", "ʔayʔaǰuθəm") == "tcho_government.ckt.ayajum"
    assert id_of("Мой  совет", "ᐃᓄᒃᑎᑐᑦ") == id_of("мои\u0306 совет", "ᐃᓄᒃᑎᑐᑦ") == "morphkey_676b6339.ckt.words_030aeacc"


@pytest.mark.parametrize(
    "fault",
    [
        *({"language": tag} for tag in ["", "Zulu", "xx", "und", "zu-", "zu\n", "zu/../x", "qaa-" + "x" * 99, "zü"]),
        *({"model_id": bad} for bad in ["", "a.b", "A.zu.b", "../a.zu.b", "a.zu.b\n", "1a.zu.b"]),
        *({"version": version} for version in ["", "v1", "1.", "1.2.3.4", "٣"]),
        *({"name": name} for name in [" ", "a\nb", "a" * 201, "a\udcff"]),
        *({"licence": terms} for terms in ["", "a\0", Path("missing.txt")]),
        *({"slots": slots} for slots in [0, 9]),
        {"language": []},
        {"author": ""},
        {"description": " "},
    ],
    ids=ascii,
)
def test_bad_details_are_refused_with_an_example(tmp_path, fault):
    with pytest.raises(InputError, match="or example"):
        morphkey.export_keyman(model("plain"), tmp_path / "a.kmp", **DETAILS | fault)
    assert not list(tmp_path.iterdir())


def test_a_file_name_that_keyman_would_not_open_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.kmp"):
        morphkey.export_keyman(model("plain"), tmp_path / "a.zip", **DETAILS)


def test_the_command_writes_the_same_package_with_every_tag(tmp_path):
    model("plain").save(tmp_path / "model")
    (tmp_path / "terms").write_text("Ask the council.\r\n\r\nNot for sale: ñ", encoding="utf-16", newline="")
    details = {"version": "2.1", "copyright_notice": "Ours", "model_id": "us.quc.test", "description": "Old tales"}
    details |= {"language": ["ikt", "iku-latn"], "licence": "Ask the council.\n\nNot for sale: ñ", "slots": 4}
    morphkey.export_keyman(model("plain"), tmp_path / "a.kmp", **DETAILS | details)
    options = [f"--name={DETAILS['name']}", f"--author={DETAILS['author']}", "--language=ikt", "--language=iku-latn"]
    options += ["--version=2.1", "--copyright=Ours", "--id=us.quc.test", "--description=Old tales", "--slots=4"]
    options += ["--licence", tmp_path / "terms", "-o", tmp_path / "b.kmp"]
    said = run_command("export", "keyman", tmp_path / "model", *options).stdout
    assert (tmp_path / "b.kmp").read_bytes() == (tmp_path / "a.kmp").read_bytes()
    assert "ikt or iu-Latn or ikt-Latn or ike-Latn." in said
    assert "The licence covers" in said
    assert "Not for sale: ñ" in unpack(tmp_path / "b.kmp")["LICENSE.md"]


def test_a_source_project_keeps_the_rules_of_keymans_repository(tmp_path):
    details = DETAILS | {"name": "A & <b>", "description": "<i>Tales</i>", "licence": "mit"}
    with morphkey.collect_findings() as findings:
        model_id = morphkey.export_keyman(model("plain"), tmp_path, source=True, **details)
    assert not findings
    assert etree.parse(tmp_path / f"{model_id}.kpj").findtext("*/SkipMetadataFiles") == "False"
    package = etree.parse(tmp_path / "source" / f"{model_id}.model.kps")
    assert package.findtext("Info/Name") == "A & <b>"
    assert package.findtext("Info/Description") == r"\<i\>Tales\</i\>"
    assert package.xpath("//Language/@ID") == ["quc-Latn", "quc"]
    built, *others = package.xpath("//File/Name/text()")
    assert built == f"../build/{model_id}.model.js"
    assert all((tmp_path / "source" / name).is_file() for name in others)
    title, holders, *clauses = (tmp_path / "LICENSE.md").read_text(encoding="utf-8").split("\n\n")
    assert (title, holders.splitlines()[0], len(clauses)) == ("The MIT License (MIT)", "Copyright © 2nd Comité", 3)


def test_a_source_project_holds_the_same_program_as_the_package(tmp_path):
    morphkey.export_keyman(model("astral"), tmp_path, source=True, **DETAILS)
    ask = """const model = (made) => console.log(JSON.stringify([made.constructor.toString(),
        made.predict({insert: "", deleteLeft: 0, id: 1}, {left: "", startOfBuffer: true})]));"""
    project = (tmp_path / "source" / "predictor.ts").read_text(encoding="utf-8") + "model(new Predictor());"
    package = "const LMLayerWorker = {loadModel: model};" + keyman_script(model("astral"))
    [(code, suggestions)] = node("-", stdin=(ask + project).encode())
    assert suggestions
    assert node("-", stdin=(ask + package).encode()) == [[code, suggestions]]


@pytest.mark.parametrize(("licence", "terms"), [(None, "No licence is given"), ("CC BY-NC 4.0", "CC BY-NC 4.0")])
def test_no_licence_is_given_unless_it_is_chosen(tmp_path, licence, terms):
    with morphkey.collect_findings() as findings:
        model_id = morphkey.export_keyman(model("plain"), tmp_path, source=True, licence=licence, **DETAILS)
    assert [finding.kind for finding in findings] == ["licence"]
    assert etree.parse(tmp_path / f"{model_id}.kpj").findtext("*/SkipMetadataFiles") == "True"
    written = (tmp_path / "LICENSE.md").read_text(encoding="utf-8")
    assert terms in written
    assert "Permission is hereby granted" not in written

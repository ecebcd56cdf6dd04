"""The folder to hand out: its editions, its guide, and a keyboard that the community has."""

import json
import re
import zipfile
from io import BytesIO

import pytest
import segno
from commands import run_command
from projects import built_project, make_project

import morphkey
from morphkey import InputError
from morphkey.app import uploads
from morphkey.app.actions import ACTIONS
from morphkey.app.jobs import Jobs
from morphkey.app.visit import Form, Visit
from morphkey.cli.project import load_with_keys
from morphkey.export.guide import guide_address
from morphkey.export.web.labels import PAGE_LABELS, read_labels
from morphkey.project.folder import Project
from morphkey.project.keys import key_choices


@pytest.fixture
def project(tmp_path_factory, tmp_path):
    project = built_project(tmp_path_factory, tmp_path)
    project.set(name="Ours", author="Council", tags=["quc"])
    return project


def press(project, action, **form):
    ACTIONS[action](Visit(Project(project.folder), Jobs(), "", {}, Form(form)))


def shared(project, script=""):
    """Each package's file, id, edition and tags."""
    paths, found = morphkey.share_project(project.folder)[script], []
    for kind, entries in (("keyman", "lexicalModels"), ("keys", "keyboards")):
        manifest = json.loads(zipfile.ZipFile(project.path(paths[kind])).read("kmp.json"))
        entry, edition = manifest[entries][0], manifest.get("info", {}).get("version", {}).get("description")
        found.append((paths[kind], entry["id"], edition, [each["id"] for each in entry["languages"]]))
    return found


def package(**files):
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(
                name.replace("_", "."), content if isinstance(content, str | bytes) else json.dumps(content)
            )
    return buffer.getvalue()


def keyboard(*tags, script="theirs_js"):
    languages = [{"id": tag, "name": tag} for tag in tags]
    listed = {"keyboards": [{"id": "theirs", "name": "Theirs", "languages": languages}]}
    return package(kmp_json=listed, **{script: "the rules"})


def test_the_edition_rises_with_the_content_and_ids_and_file_names_stay(project, monkeypatch):
    dictionary, keys = first = shared(project)
    assert dictionary[:3] == ("share/quc.model.kmp", "council.quc.ours", "1.0")
    assert keys == ("share/council_quc_ours.kmp", "council_quc_ours", "1.0", ["quc"])
    assert shared(project) == first
    project.set(name="Theirs", author="Others", tags=["mam"])
    assert [(*each[:3], each[3][0]) for each in shared(project)] == [(*each[:2], "1.1", "mam") for each in first]
    assert Project(project.folder).settings.edition == "1.1"
    with pytest.raises(InputError, match=r"Edition 1\.1 has been made"):
        press(project, "setting", edition="1.0.9")
    press(project, "setting", edition="2")
    assert shared(project)[0][2] == "2"

    press(project, "swap_keys", letter="q", other="m")
    monkeypatch.chdir(project.folder)
    assert "council_quc_ours" in run_command("export", "keys", "-o", "a.kmp").stdout
    assert shared(project)[1][2] == "2.1"
    assert project.path("a.kmp").read_bytes() == project.path(keys[0]).read_bytes()
    assert "m" in load_with_keys(project.model_path()).keyboard.channel.keys["w"]


@pytest.mark.parametrize("is_moved_away", [False, True])
def test_a_package_that_the_first_release_shared_keeps_its_id(project, is_moved_away):
    """That release kept no record, and wrote these files."""
    project.path("share").mkdir()
    morphkey.export_wordlist(project.model_path(), project.path("share/quc.tsv"))
    if not is_moved_away:
        about = {"language": "quc", "name": "Ours", "author": "Council"}
        morphkey.export_keyman(project.model_path(), project.path("share/quc.model.kmp"), **about)
        project.set(name="Renamed by hand", tags=["mam"], seed=1, segmenter="bpe", size=0.05)
        morphkey.build_project(project.folder, report=False)
    press(project, "setting", name="Renamed in the app")
    assert shared(project)[0][:3] == ("share/quc.model.kmp", "council.quc.ours", "1.1")


def test_a_second_script_gets_its_own_id_and_keyboard_and_the_first_keeps_its_id(tmp_path):
    project = make_project(tmp_path, a_txt="inuit nunami.\nqimmiq nunami.\n")
    project.set(name="Ours", author="Council", tags=["iu"], segmenter="bpe", size=0.05)
    morphkey.build_project(tmp_path, report=False)
    (_, roman, *_), _ = shared(project)
    project.set(scripts=["iu-Latn", "iu-Cans"])
    morphkey.build_project(tmp_path, report=False)
    uploads.file(project, BytesIO(keyboard("ike-Cans")), "theirs.kmp")
    (_, syllabic, _, tags), theirs = shared(project, "iu-Cans")
    assert shared(project, "iu-Latn")[0][1] == roman != syllabic
    assert "ike-Cans" in tags and theirs[0] == "share/theirs.kmp"


def test_a_communitys_keyboard_is_handed_out_and_gives_its_tags(project):
    project.set(tags=[])
    listed = "[Package]\nVersion=7.0\n[Keyboard0]\nName=Clé\nLanguage0=mam-GT,Mam\n".encode("cp1252")
    uploads.keyboard(project, BytesIO(old := package(kmp_inf=listed, old_js="")), "old (1).KMP")
    made = morphkey.share_project(project.folder)[""]
    assert made["keys"] == "share/old.kmp" and project.path(made["keys"]).read_bytes() == old
    assert "On a computer" not in project.path(made["guide"]).read_text("utf-8"), "It has keys only for phones."
    assert b'"mam-GT"' in zipfile.ZipFile(project.path(made["keyman"])).read("kmp.json")

    many = keyboard("en", "es", "fr", "de", "it", "pt", "nl", "sv", "quc-Latn-GT", "not a tag")
    assert uploads.file(project, BytesIO(many), "many.kmp")[0]["news"] == "keyboard"
    with pytest.raises(InputError, match="Choose yours"):
        morphkey.share_project(project.folder)
    project.set(tags=["quc"])
    assert shared(project)[0][3] == ["quc", "quc-Latn-GT", "quc-Latn", "quc-GT"]
    assert sorted(path.name for path in project.folder.rglob("*.[kK][mM][pP]")) == [
        "mam-GT.model.kmp",
        "many.kmp",
        "many.kmp",
    ]
    assert Project(project.folder).unlisted() == []

    press(project, "use_own_keys", script="")
    assert shared(project)[1][3] == ["quc"] and not list(project.folder.rglob("many.kmp"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a Keyman package"),
        (keyboard("quc")[:-30], "not a Keyman package"),
        (package(a_txt="a"), "not a Keyman package"),
        (package(kmp_json="[" * 100_000), "not a Keyman package"),
        (package(kmp_json={"keyboards": [{"languages": [7]}]}), "damaged"),
        (package(kmp_json={"lexicalModels": []}), "dictionary, not a keyboard"),
        (keyboard(), "names no language"),
        (keyboard("quc").replace(b"the rules", b"the rulez"), "it is damaged"),
        (keyboard("quc", script="theirs_kmx"), "no keys for phones"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_keyboard_is_refused_and_nothing_changes(tmp_path, content, message):
    uploads.keyboard(project := Project(tmp_path), BytesIO(first := keyboard("quc")), "a.kmp")
    with pytest.raises(InputError, match=message):
        uploads.keyboard(project, BytesIO(content), "a.kmp")
    assert project.path(key_choices(project, "").package).read_bytes() == first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rows = [", "not valid TOML"),
        ('version = 1\n[[keyboard]]\nrows = ["abc"]', "rows such as"),
        ('version = 1\n[[keyboard]]\nrows = [["a", "b a"]]', "a has two keys"),
        ("version = 2", "newer morphkey"),
    ],
)
def test_a_fault_in_the_file_of_keys_is_named(tmp_path, text, message):
    (tmp_path / "keys.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"keys.toml: .*{message}"):
        key_choices(Project(tmp_path), "")


def test_the_guide_gives_the_dictionary_first_in_each_language_with_a_qr_code(project):
    project.set(name="<i>Ours", address="example.org/our keys", labels="fr")
    paths = morphkey.share_project(project.folder)[""]
    page = project.path(paths["guide"]).read_text("utf-8")
    assert re.findall('<main lang="(..)"', page) == ["fr", "en", "es", "ru"] and "<i>Ours" not in page
    files = [paths[kind].removeprefix("share/") for kind in ("keyman", "keys", "page")]
    assert re.findall('class="get" href="(.*?)"', page) == files * 4
    code = segno.make("https://example.org/our%20keys", error="m", micro=False).svg_inline()
    assert re.search(' d="(.*?)"', code)[1] in page and " src=" not in page
    assert '/our%20keys" dir="ltr">https://example.org/our keys</a>' in page


def test_the_guide_is_whole_in_every_language():
    english, *others = read_labels(None, PAGE_LABELS, "guide")
    assert [name for each in others for name, text in each["texts"].items() if text == english["texts"][name]] == []


@pytest.mark.parametrize("address", ["our site", "ftp://a.org", "https://", "https://a.org:x", "https://me:pw@a.org"])
def test_what_is_no_public_web_address_is_refused(address):
    with pytest.raises(InputError, match="address"):
        guide_address(address)

"""One version of a text is in use, and it is the last one given."""

import pytest
from projects import drop, drop_folder, lines_in_use, sent, story

import morphkey
from morphkey.project.built import check_built
from morphkey.project.earlier import earlier_versions
from morphkey.project.folder import Project
from morphkey.project.intake import bring_back, settle
from morphkey.project.tables import Table

VERSIONS = [story(0, f"Ama {word}.") for word in ("zuzubeka", "vivivoka", "dadadoma")]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


def lines(*texts):
    return sorted("".join(texts).splitlines())


def test_a_name_from_outside_stays_inside(project):
    for number, name in enumerate(("../../b.txt", "C:\\con.txt")):
        drop(project, name, story(number))
    assert [file.path for file in project.files] == ["texts/C_/_con.txt", "texts/__/__/b.txt"]
    assert [path.name for path in project.folder.parent.iterdir()] == ["project"]


@pytest.mark.parametrize("folder", ["", "ours/"])
def test_a_dropped_file_gets_the_role_that_it_looks_like(project, folder):
    for name, content in {
        "a.txt": "ka-\n–mi\tin a place\niglu\n",
        "b.txt": "###PREFIXES###\nka\nta\nma\n",
        "c.txt": "-Ama?\n-Kisi tona.\n-Suli taqa.\n",
        "d.dic": "2\nama/A\nkisi\n",
        "e.dic": "ama\nkisi\n",
        "f.txt": "",
        "g.tsv": "\tama\n",
    }.items():
        drop(project, folder + name, content)
    assert [file.role for file in project.files] == ["affixes", "affixes", "text", "speller", *["text"] * 3]


@pytest.mark.parametrize(
    "names",
    [["a.txt"], ["ours/a.txt"], ["ours/a.txt", "a.txt"], ["a.txt", "A.TXT", "a (1).txt"], ["a.txt", "ours/a.txt"]],
)
def test_the_last_version_is_the_one_in_use_and_none_is_lost(project, names):
    for turn, number in enumerate([0, 1, 0, 2, 2, 1]):
        drop(project, names[turn % len(names)], VERSIONS[number])
        assert lines_in_use(project) == lines(VERSIONS[number])
    assert sorted(project.path(each.path).read_text("utf-8") for each in earlier_versions(project)) == sorted(
        VERSIONS[::2]
    )
    bring_back(project, (first := earlier_versions(project)[0]).path)
    assert [file.content for file in project.used_files] == [first.content]


def test_a_file_that_somebody_put_into_the_project_is_not_moved(project):
    project.set_source("a.txt")
    project.path("a.txt").write_text(VERSIONS[0], "utf-8")
    assert drop(project, "a.txt", VERSIONS[1]) == "replaced"
    assert (lines_in_use(project), project.path("a.txt").read_text("utf-8")) == (lines(VERSIONS[1]), VERSIONS[0])


def test_a_folder_that_is_dropped_again_is_as_it_is_now(project):
    drop_folder(project, "ours", a_txt=VERSIONS[0], b_txt=story(1), c_txt=story(2))
    news = drop_folder(project, "ours", a_txt=VERSIONS[1], renamed_txt=story(1), d_txt=story(3))
    assert news == ["replaced", "same", "added", "gone"]
    assert lines_in_use(project) == lines(VERSIONS[1], story(1), story(3))
    drop_folder(project, "ours", a_txt=VERSIONS[1], c_txt=story(2))
    assert lines_in_use(project) == lines(VERSIONS[1], story(2))


@pytest.mark.parametrize(
    ("first", "second", "content"),
    [
        ("a.txt", "a.txt", story(1)),
        ("ours/a.txt", "ours/a.txt", story(1)),
        ("ours/a.txt", "a.txt", story(1)),
        ("a.txt", "a final.txt", VERSIONS[1]),
        ("ours/a.txt", "ours 2/a.txt", VERSIONS[1]),
    ],
)
@pytest.mark.parametrize("is_replaced", [True, False])
def test_where_it_is_unclear_the_project_asks(project, first, second, content, is_replaced):
    assert [drop(project, first, VERSIONS[0]), drop(project, second, content)] == ["added", "asked"]
    assert lines_in_use(project) == lines(VERSIONS[0], content)
    settle(project, *project.questions, is_replaced)
    assert (project.questions, drop(project, second, content)) == ([], "same")
    assert lines_in_use(project) == lines(content, *([] if is_replaced else VERSIONS[:1]))


def test_nothing_is_handed_out_while_a_question_is_open(project):
    drop(project, "a.txt", story(0)), drop(project, "a.txt", story(1))
    project.set(segmenter="bpe")
    morphkey.build_project(project.folder, report=False)
    with pytest.raises(morphkey.InputError, match=r"a \(2\)\.txt: This may take the place of texts/a\.txt"):
        check_built(project)
    settle(project, *project.questions, is_replaced=False)
    assert check_built(project)


def test_files_of_one_name_in_two_folders_are_two_texts_but_two_folders_of_one_name_are_asked_about(project):
    assert drop_folder(project, "east", a_txt=story(0)) + drop_folder(project, "west", a_txt=story(1)) == ["added"] * 2
    assert drop_folder(project, "west", b_txt=story(2)) == ["added", "asked"]
    settle(project, *project.questions, is_replaced=True)
    assert lines_in_use(project) == lines(story(0), story(2))


def test_a_new_version_inherits_only_the_encoding_that_fits(project):
    texts = [story(0, f"Zözö {word}.") for word in ("ama", "kisi", "suli", "taqa")]
    drop(project, "a.txt", texts[0].encode("cp1252"))
    project.set_source("texts/a.txt", encoding="windows-1252")
    for text, saved_as, read_as in zip(
        texts[1:], ("cp1252", "mac-roman", "utf-8"), ("windows-1252", "macintosh", ""), strict=True
    ):
        assert drop(project, "a.txt", text.encode(saved_as)) == "replaced"
        assert (lines_in_use(project), project.files[0].encoding) == (lines(text), read_as)


def test_a_file_that_is_saved_anew_in_place_is_not_garbled_by_its_old_encoding(project):
    drop(project, "a.txt", "Zözö ama.\n")
    project.set_source("texts/a.txt", encoding="windows-1252")
    with morphkey.collect_findings() as findings, pytest.raises(morphkey.InputError, match="no text that can be read"):
        lines_in_use(project)
    assert "This file is UTF-8" in findings[0].problem


def test_a_new_version_finds_its_column_again(project):
    own, glosses = story(0).splitlines(), [f"This is what line {letter} says." for letter in "abcdefghijklmno"]
    drop(project, "a.tsv", "".join(f"{gloss}\t{line}\n" for line, gloss in zip(own, glosses, strict=True)))
    project.set_source("texts/a.tsv", tiers=["2"])
    swapped = "".join(f"{line}\t{gloss}\n" for line, gloss in zip(own, glosses, strict=True))
    assert (drop(project, "a.tsv", swapped), lines_in_use(project)) == ("replaced", sorted(own))


def test_a_folder_lets_nothing_in_that_was_kept_out(project):
    drop_folder(project, "ours", a_txt=story(1), secret_txt=VERSIONS[0], never_txt="kisi\n")
    project.set_source("texts/ours/secret.txt", role="unused")
    project.set_source("texts/ours/never.txt", role="never")
    drop_folder(project, "ours", a_txt=story(1), secret_txt=VERSIONS[1], never_txt="suli\n")
    drop_folder(project, "theirs", old_txt=VERSIONS[0], new_txt=VERSIONS[1], secret_txt=VERSIONS[2])
    assert lines_in_use(project) == lines(story(1))
    assert [file.role for file in project.used_files] == ["text", "never", "never"]
    assert drop(project, "secret.txt", VERSIONS[1]) == "again"
    assert lines_in_use(project) == lines(story(1), VERSIONS[1])


def test_another_folder_does_not_bring_back_an_earlier_version(project):
    drop(project, "a.txt", VERSIONS[0]), drop(project, "a.txt", VERSIONS[1])
    assert drop(project, "theirs/texts/a.txt", VERSIONS[0]) == "aside"
    assert lines_in_use(project) == lines(VERSIONS[1])


def test_a_persons_newer_corrections_replace_the_older(project):
    def forbidden():
        return sorted(each.word for file in project.used_files for each in file.sent.corrections)

    first, later = sent("ama", "kisi"), sent("kisi", "suli", saved="2027-02-01T10:00:00.000Z")
    news = [
        drop(project, "Demo-never.txt", each)
        for each in (first, sent("taqa", sender="Two", identity="2"), later, first)
    ]
    assert (news, forbidden()) == (["added", "added", "replaced", "older"], ["kisi", "suli", "taqa"])
    # Nor does the older count if it is put there by hand, even when the newer is set aside.
    project.path("corrections/old.txt").write_text(first, "utf-8")
    project.set_source("corrections/Demo-never (3).txt", role="unused")
    assert forbidden() == ["taqa"]
    assert (drop(project, "again.txt", later), forbidden()) == ("again", ["kisi", "suli", "taqa"])

    assert drop(project, "Demo-never.txt", sent("ilaa", sender="two", identity="3")) == "asked"
    settle(project, *project.questions, is_replaced=True)
    assert forbidden() == ["ilaa", "kisi", "suli"]


@pytest.mark.parametrize("name", ["new-words.csv", "from a colleague.csv", "theirs/decisions/new-words.csv"])
def test_a_table_of_answers_is_never_a_word_list(project, name, tmp_path):
    table = "Word;Answer\nzuzubeka;wrong\nvivivoka;right\n"
    assert (drop(project, name, table), project.files) == ("merged", [])
    assert project.decisions.answers(Table.NEW_WORDS) == {"zuzubeka": "wrong", "vivivoka": "right"}
    with pytest.raises(morphkey.InputError, match="a table of a speaker's answers"):
        morphkey.convert(morphkey.Text(table, name))


def test_a_private_text_stays_private_through_versions_copies_and_a_return(tmp_path):
    def private():
        return [file.path.removeprefix("texts/") for file in Project(tmp_path).used_files if file.private]

    project = Project(tmp_path)
    drop_folder(project, "ours", a_txt=story(0), b_txt=story(1))
    project.set_source("texts/ours/b.txt", private=True)
    drop_folder(project, "ours", a_txt=story(0), b_txt=story(1, "Ama zuzu."))
    project.path("texts/ours/b (conflicted copy).txt").write_text(story(1, "Ama vivi."), "utf-8")
    project.path("texts/ours/other.txt").write_text(story(1, "Ama zuzu."), "utf-8")
    assert private() == ["ours/b (conflicted copy).txt", "ours/b.txt", "ours/other.txt"]
    drop_folder(project, "ours", a_txt=story(0))
    drop(project, "again.txt", story(1, "Ama zuzu."))
    assert private() == ["again.txt"]
    project.set_source("texts/again.txt", private=False)
    assert private() == []


def test_that_a_folder_may_be_published_says_nothing_of_a_chat_in_it(tmp_path):
    project = Project(tmp_path)
    messages = "".join(f"05/03/2026, 10:{at:02} - Quri: {line}\n" for at, line in enumerate(story(1).splitlines()))
    drop_folder(project, "ours", a_txt=story(0), chat_txt=messages)
    project.set_source("texts/ours", private=False)
    project.set_source("texts/ours/chat.txt", encoding="utf-8")
    assert [report.is_private for report in morphkey.inspect(tmp_path).files] == [False, True]
    project.set_source("texts/ours/chat.txt", private=False)
    assert [report.is_private for report in morphkey.inspect(tmp_path).files] == [False, False]

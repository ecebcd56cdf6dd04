"""The app's actions in any order. Whatever is shared agrees with the texts in use and with the last answers."""

import json
import re
import shutil
import tempfile
import zipfile
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from projects import sent, story

import morphkey
from morphkey.app import uploads
from morphkey.app.actions import ACTIONS
from morphkey.app.jobs import Jobs
from morphkey.app.visit import Form, Visit
from morphkey.export.javascript import keyboard_literal
from morphkey.project.built import with_project_keys
from morphkey.project.folder import Project
from morphkey.project.tables import Table

# Each version of each text has a word of its own, by which it can be found in what is shared.
TEXTS = {"a.txt": 1, "b.txt": 2, "c.txt": 3}
MARKS = {(name, version): f"zuzu{name[0]}{vowel}beka" for name in TEXTS for version, vowel in enumerate("aeo")}
NEW_WORDS = ["vivivoka", "dadadoma"]
names, versions = st.sampled_from(list(TEXTS)), st.integers(0, 2)
words, verdicts = st.sampled_from([*NEW_WORDS, MARKS["a.txt", 0]]), st.sampled_from(["right", "wrong"])


def content(name, version):
    return story(TEXTS[name], f"Ama {MARKS[name, version]} kisi.")


class Worker(RuleBasedStateMachine):
    """Its sets and dictionaries are what the worker believes. None is read from the project."""

    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder = self.root / "ours"
        self.project.set(segmenter="bpe", size=0.05, author="Us", tags=["qaa"])
        self.upload("always.txt", story(0))
        self.in_use, self.aside, self.answers, self.from_afar = {}, set(), {}, set()
        self.private, self.steps, self.built = set(), 0, None
        self.first_tag, self.has_added_key, self.editions = "", False, {}

    def teardown(self):
        # However the steps fell, each run ends with a share.
        try:
            self.build_and_share("qaa")
        finally:
            shutil.rmtree(self.root)

    @property
    def project(self):
        return Project(self.folder)

    def upload(self, name, text, take=uploads.file):
        return take(self.project, BytesIO(text.encode()), name)

    def press(self, action, **form):
        return ACTIONS[action](Visit(self.project, Jobs(), "", {}, Form(form)))

    def path_of(self, name):
        return next(file.path for file in self.project.files if file.path.endswith(f"/{name}"))

    @rule(name=names, version=versions)
    def add_or_replace(self, name, version):
        self.upload(name, content(name, version))
        self.in_use[name] = version
        self.aside.discard(name)

    @rule(first=versions, second=st.none() | versions)
    def drop_the_folder(self, first, second):
        """It always has b.txt, and may have c.txt. A version that was withdrawn outside it does not come back."""
        files = {"inner.txt": story(4), "b.txt": content("b.txt", first)}
        files |= {} if second is None else {"c.txt": content("c.txt", second)}
        outcomes = {name: self.upload(f"ours/{name}", text)[0] for name, text in files.items()}
        pairs = [[each["news"], each["path"]] for each in outcomes.values()]
        gone = self.upload("ours", json.dumps(pairs), uploads.folder)
        for name, version in (("b.txt", first), ("c.txt", second)):
            if version is not None and name not in self.aside and outcomes[name]["news"] != "aside":
                self.in_use[name] = version
        if [each["name"] for each in gone] == ["ours/c.txt"]:
            del self.in_use["c.txt"]
        assert second is not None or "texts/ours/c.txt" not in [file.path for file in self.project.used_files]

    @precondition(lambda self: self.in_use)
    @rule(data=st.data(), is_copied=st.booleans())
    def set_aside(self, data, is_copied):
        name = data.draw(st.sampled_from(sorted(self.in_use)))
        self.press("role", path=(path := self.path_of(name)), role="unused")
        if is_copied:
            shutil.copy(self.folder / path, (self.folder / path).with_stem(f"{name[0]} (conflicted copy)"))
        del self.in_use[name]
        self.aside.add(name)

    @precondition(lambda self: self.in_use)
    @rule(data=st.data(), is_private=st.booleans())
    def say_whether_private(self, data, is_private):
        name = data.draw(st.sampled_from(sorted(self.in_use)))
        self.press("publish", path=self.path_of(name), is_public="no" if is_private else "yes")
        self.private = self.private - {name} | ({name} if is_private else set())

    @rule(word=words, verdict=verdicts)
    def answer(self, word, verdict):
        self.press("answer", pile="new-words", word=word, answer=verdict, was=self.answers.get(word, ""))
        self.answers[word] = verdict

    @precondition(lambda self: self.answers)
    @rule(data=st.data())
    def undo(self, data):
        word = data.draw(st.sampled_from(sorted(self.answers)))
        self.press("undo", pile="new-words", word=word, was=self.answers.pop(word))

    @rule(forbidden=st.sets(words))
    def add_corrections(self, forbidden):
        self.steps += 1
        self.upload("One-never.txt", sent(*sorted(forbidden), saved=f"2027-01-01T10:{self.steps:02}:00.000Z"))
        self.from_afar = forbidden

    @precondition(lambda self: self.built is not None)
    @rule()
    def add_or_remove_a_key(self):
        self.press("remove_key" if self.has_added_key else "add_key", letter="ŋ")
        self.has_added_key = not self.has_added_key

    @rule()
    def hand_out_a_copy(self):
        shutil.rmtree(self.root / "theirs", ignore_errors=True)
        shutil.copytree(self.folder, self.root / "theirs")

    @precondition(lambda self: (self.root / "theirs").exists())
    @rule(word=words, verdict=verdicts, ours_wins=st.booleans())
    def merge(self, word, verdict, ours_wins):
        theirs = Project(self.root / "theirs")
        theirs.decisions.decide(Table.NEW_WORDS, {word: verdict})
        paths = [path for path in theirs.folder.rglob("*") if path.is_file() and path.parent.name != "build"]
        files = [[str(path.relative_to(theirs.folder)), b64encode(path.read_bytes()).decode()] for path in paths]
        (outcome, *_) = self.upload("theirs", json.dumps(files), uploads.copy)
        is_conflict = self.answers.setdefault(word, verdict) != verdict
        assert outcome["news"] == ("conflicts" if is_conflict else "merged")
        if is_conflict:
            self.answers[word] = self.answers[word] if ours_wins else verdict
            self.press("change", table="new-words", word=word, was="wrong", answer=self.answers[word])

    def wanted(self):
        had = {MARKS[name, version] for name, version in self.in_use.items() if name not in self.private}
        had |= {word for word, said in self.answers.items() if said == "right"}
        return had - {word for word, said in self.answers.items() if said == "wrong"} - self.from_afar

    @invariant()
    def the_texts_in_use_are_the_last_given(self):
        # Once a text is given again, a sync tool's copy of it is no longer of something withdrawn, and is used too.
        texts = {self.project.path(file.path).read_text("utf-8") for file in self.project.used_files if not file.sent}
        used = "".join(texts)
        assert sorted(re.findall(r"zuzu\w+", used)) == sorted(MARKS[each] for each in self.in_use.items())

    @rule(tag=st.sampled_from(["qaa", "qab"]))
    def build_and_share(self, tag):
        morphkey.build_project(self.folder, report=False)
        self.built = self.wanted()
        self.share(tag)

    @precondition(lambda self: self.built is not None)
    @rule(tag=st.sampled_from(["qaa", "qab"]))
    def share_without_building(self, tag):
        try:
            self.share(tag)
        except morphkey.InputError as error:
            assert "Build it again" in error.remedy

    def share(self, tag):
        self.project.set(tags=[tag])
        morphkey.share_project(self.folder)
        # The files keep their first names, by which Android knows a package.
        self.first_tag = self.first_tag or tag
        shared = {path.name.removeprefix(self.first_tag): path for path in self.project.path("share").iterdir()}
        keys = f"us_{self.first_tag}_ours.kmp"
        assert sorted(shared) == [".html", ".model.kmp", ".tsv", "index.html", keys]
        listed = {line.partition("\t")[0] for line in shared[".tsv"].read_text("utf-8").splitlines()}
        model, asked = with_project_keys(self.project.model_path()), {*MARKS.values(), *NEW_WORDS}
        assert asked & listed == asked & model.vocabulary.counts.keys() == self.wanted()
        with zipfile.ZipFile(shared[".model.kmp"]) as package:
            (script,) = (package.read(name) for name in package.namelist() if name.endswith(".js"))
        keyboard = keyboard_literal(model).encode()
        assert keyboard in script and keyboard in shared[".html"].read_bytes()

        with zipfile.ZipFile(shared[keys]) as package:
            contents = {name: package.read(name) for name in package.namelist()}
        wordless = b"".join([*contents.values(), shared["index.html"].read_bytes()]).replace(b"\0", b"")
        assert not [word for word in asked if word.encode() in wordless]
        has_key = [b"U_014B" in contents[keys.replace(".kmp", ".js")], "ŋ" in shared["index.html"].read_text("utf-8")]
        assert [*has_key, "ŋ" in model.keyboard.channel.keys] == [self.has_added_key] * 3
        edition = json.loads(contents["kmp.json"])["info"]["version"]["description"]
        packages = shared[keys].read_bytes(), shared[".model.kmp"].read_bytes()
        assert self.editions.setdefault(edition, packages) == packages


TestAnyOrder = Worker.TestCase
TestAnyOrder.settings = settings(
    max_examples=12, stateful_step_count=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


def test_a_text_that_is_given_again_takes_its_own_place_and_not_its_copys():
    worker = Worker()
    worker.drop_the_folder(1, None)
    worker.press("role", path="texts/ours/b.txt", role="unused")
    shutil.copy(worker.folder / "texts/ours/b.txt", worker.folder / "texts/ours/b (conflicted copy).txt")
    worker.add_or_replace("b.txt", 1)
    worker.drop_the_folder(2, None)
    assert worker.in_use == {"b.txt": 2}
    worker.the_texts_in_use_are_the_last_given()
    worker.teardown()

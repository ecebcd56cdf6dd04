"""Small projects, and the real app serving one."""

import http.client
import shutil
import subprocess
import sys
import time
from contextlib import closing
from functools import cache
from io import BytesIO
from urllib.parse import urlencode, urlsplit

import morphkey
from morphkey.project.folder import Project
from morphkey.project.intake import add_file, finish_folder

EXAMPLE = morphkey.demo_files(sentences=120, analysed=30)
NAMED = "".join(f"{line[:-1]} Bongekile.\n" for line in EXAMPLE.text.content.splitlines()[:4]) + "Ama suli Sarah.\n"


def make_project(folder, **files):
    """Each file's name has _ for its dot."""
    project = Project(folder)
    for name, content in (
        files or {"stories_txt": EXAMPLE.text.content + NAMED, "gold_tsv": EXAMPLE.gold.content}
    ).items():
        path = folder / "texts" / name.replace("_", ".")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        project.set_source(f"texts/{path.name}")
    return project


def drop(project, name, content):
    """As the app takes a file. It says what became of it."""
    return add_file(project, BytesIO(content if isinstance(content, bytes) else content.encode()), name).news


def drop_folder(project, name, **files):
    """Each file's name has _ for its dot. It says what became of each, and then of those that the folder lacks."""
    outcomes = [
        add_file(project, BytesIO(text.encode()), f"{name}/{file.replace('_', '.')}") for file, text in files.items()
    ]
    return [each.news for each in (*outcomes, *finish_folder(project, name, outcomes))]


def story(number, *more):
    """Lines that no story with another number has, and then these."""
    return "".join(f"{line}\n" for line in (*EXAMPLE.text.content.splitlines()[15 * number :][:15], *more))


def lines_in_use(project):
    return sorted(morphkey.convert(project.folder))


def sent(*lines, sender="One", identity="1", saved="2027-01-01T10:00:00.000Z"):
    """A file of corrections, as the keyboard page saves it."""
    about = ["# morphkey: never suggest these", f"# from: {sender}", f"# id: {identity}", f"# saved: {saved}"]
    return "".join(f"{line}\n" for line in (*about, *lines))


@cache
def _built(temporary):
    make_project(folder := temporary / "built-project")
    morphkey.build_project(folder)
    return folder


def built_project(tmp_path_factory, folder):
    """A copy of one that is built once."""
    shutil.copytree(_built(tmp_path_factory.getbasetemp()), folder, dirs_exist_ok=True, copy_function=shutil.copy)
    return Project(folder)


class App:
    def __init__(self, folder, *program):
        self.folder = folder
        # As the installed command runs, without the working folder on Python's path.
        command = [sys.executable, "-P", *(program or ("-m", "morphkey")), "app", "--no-browser"]
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.host, self.key = urlsplit(self.address).netloc, self.address.rpartition("=")[2]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def at(self, screen, **query):
        return f"http://{self.host}/{screen}?{urlencode({'key': self.key} | query)}"

    def ask(self, path, body=None, headers=None, **query):
        """The status and the text of the reply. A dictionary is sent as a form."""
        connection = http.client.HTTPConnection(self.host, timeout=60)
        body = urlencode(body, doseq=True).encode() if isinstance(body, dict) else body
        target = f"/{path}?{urlencode({'key': self.key} | query)}"
        connection.request("GET" if body is None else "POST", target, body, headers or {})
        with closing(connection):
            reply = connection.getresponse()
            return reply.status, reply.read().decode(errors="replace")

    def settled(self, screen):
        deadline = time.monotonic() + 300
        while " data-busy>" in (page := self.ask(screen)[1]):
            assert time.monotonic() < deadline
            time.sleep(0.2)
        return page

"""Every action of the app, sent as a browser sends it, for `everything.py`. `app.py` adds a browser's own time."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from harness import MORPHKEY

from morphkey.app.actions import ACTIONS
from morphkey.app.screens import SCREENS
from morphkey.corpus.options import DOUBTFUL_LINES
from morphkey.project.earlier import earlier_versions
from morphkey.project.folder import Project
from morphkey.project.summary import last_build
from morphkey.project.tables import Table
from morphkey.workflows.keys import project_layout

HEADER = ["in the app", "reply, ms", "until its work is done, seconds"]
_BUSY = b" data-busy>"


class Step(NamedTuple):
    name: str
    path: str
    body: dict[str, str] | bytes | None = None
    query: dict[str, str] | None = None
    waits_on: str = ""
    """The screen that shows the work that it starts, if that is timed."""


def press(screen: str, action: str, waits: bool = False, **form: str) -> Step:
    return Step(f"`{action}`", screen, {"do": action} | form, waits_on=screen if waits else "")


def steps(project: Project, text: Path, gold: Path) -> Iterator[Step]:
    yield Step("add the text", "upload", text.read_bytes(), {"name": "text.txt"})
    yield Step("add the gold, and read both", "upload", gold.read_bytes(), {"name": "gold.tsv"}, waits_on="texts")
    yield press("build", "build", waits=True)
    yield Step("the keyboard to try", "keyboard")
    yield from (Step(f"open {screen.title()}", screen) for screen in SCREENS)
    yield Step("open the report", "report")
    yield Step("find a language", "share", query={"find": "Chukot"})
    yield press("share", "setting", author="A benchmark")
    yield press("share", "tag", tag="qaa")
    yield press("share", "share", waits=True)
    yield Step("download the package", "download", query={"file": "share/qaa.model.kmp"})
    yield Step("download the folder", "download", query={"file": "share"})
    yield press("keys", "add_key", letter="ʔ")
    yield press("keys", "move_key", letter="ʔ", direction="left")
    first, second, *_ = project_layout(project, "").rows[-1]
    yield press("keys", "swap_keys", letter=first.letter, other=second.letter)
    yield press("keys", "remove_key", letter="ʔ")
    yield press("keys", "reset_keys")
    (keyboard,) = project.path("share").glob("*_*.kmp")
    yield Step("add a Keyman keyboard", "upload", keyboard.read_bytes(), {"name": "theirs.kmp"})
    yield press("keys", "use_own_keys", script="")
    pile, word = Table.PARTS.stem, last_build(project).cards[Table.PARTS.stem][0].word
    yield press("check", "answer", pile=pile, word=word, answer="cut", cut="1")
    yield Step("find an answer", "check", query={"pile": "answers", "find": word})
    yield press("check", "change", table=pile, word=word, was=f"{word[0]}>{word[1:]}", answer=word)
    yield press("check", "undo", pile=pile, word=word, was=word)
    yield press("check", "accept", entry=word)
    table = f"word,answer\n{word},wrong\n".encode()
    yield Step("merge a table", "upload", table, {"name": "new-words.csv", "as": "corrections"})
    yield press("check", "unskip", pile=pile)
    yield press("try", "forbid", entry=word)
    yield press("try", "allow", entry=word)
    corrections = f"# morphkey: never suggest these\n{word}\n".encode()
    yield Step("add corrections", "upload", corrections, {"name": "never.txt", "as": "corrections"})
    yield press("build", "build")._replace(name="`build`, to cancel it")
    yield press("build", "cancel")
    shorter = text.read_bytes().rsplit(b"\n", 2)[0]
    yield Step("add a new version of the text", "upload", shorter, {"name": "text.txt"})
    yield press("texts", "earlier", path=earlier_versions(project)[0].path)
    yield Step("add the text under another name", "upload", shorter, {"name": "text new.txt"})
    yield press("texts", "version", old="texts/text.txt", new="texts/text new.txt", replaces="no")
    yield press("texts", "publish", path="texts/text.txt", is_public="no")
    yield press("texts", "typical", path="texts/text.txt", is_typical="yes")
    yield press("texts", "forget", path="texts/gone.txt")
    # Most of these have the texts read again, which is timed above.
    yield press("texts", "role", path="texts/gold.tsv", role="text")
    yield press("texts", "read_as", path="texts/text.txt", encoding="utf-8")
    yield press("texts", "pick", path="texts/gold.tsv", tiers="1")
    yield press("texts", "guess_again", path="texts/gold.tsv")
    yield press("texts", "line", digest="0" * 16, is_out="yes")
    yield press("texts", "all_lines", are_out="no")
    yield press("texts", "remedy", change=json.dumps(["letters", "7"]))
    yield press("texts", "keep_lines", kind=next(iter(DOUBTFUL_LINES)))
    yield press("texts", "reread")
    yield press("alphabet", "letter", sign="7", is_letter="auto")
    yield press("alphabet", "spelling", table=Table.REPLACEMENTS.stem, first="qq", second="q")
    yield press("alphabet", "script", script="iu-Cans")
    yield press("texts", "demo")


def app_rows(text: Path, gold: Path, folder: Path) -> Iterator[list[object]]:
    opener, start, untimed = build_opener(ProxyHandler({})), time.perf_counter(), set(ACTIONS)
    with subprocess.Popen([*MORPHKEY, "app", folder, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        site, key = server.stdout.readline().strip().split("?key=")

        def ask(path: str, body: dict[str, str] | bytes | None = None, query: dict[str, str] | None = None) -> bytes:
            data = urlencode(body).encode() if isinstance(body, dict) else body
            with opener.open(f"{site}{path}?{urlencode({'key': key} | (query or {}))}", data) as reply:
                return reply.read()

        try:
            ask("")
            yield ["first screen, from the command", round(1000 * (time.perf_counter() - start)), ""]
            for step in steps(Project(folder), text, gold):
                start = time.perf_counter()
                ask(step.path, step.body, step.query)
                replied = time.perf_counter()
                while step.waits_on and _BUSY in ask(step.waits_on):
                    time.sleep(0.1)
                yield [step.name, round(1000 * (replied - start)), step.waits_on and time.perf_counter() - start]
                untimed.discard(step.name.strip("`"))
        finally:
            server.terminate()
    yield from ([f"`{action}`", "not timed", ""] for action in sorted(untimed))

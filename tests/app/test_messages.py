"""What stops a language worker is in the app's language."""

import re

import pytest
from messages import SOURCE, messages_in

from morphkey.app.messages import LANGUAGES, translate
from morphkey.app.wording import Wording

MODULES = [
    *(path for part in ("corpus", "project", "app", "keyboard/keys") for path in sorted((SOURCE / part).rglob("*.py"))),
    *(
        SOURCE / "workflows" / f"{name}.py"
        for name in ("prepare", "guarding", "checking", "build", "share", "editions", "review")
    ),
    *(SOURCE / name for name in ("evaluate/estimate.py", "text/spellers.py", "segment/data.py")),
]
NOT_IN_THE_APP = ("published.py", "sources.py")
# These begin the messages that only the commands and Python give, and those that are put together from others.
OTHERS = (
    *("There is no X here", "Port X", "Choose another, or none", "This is a second project", "Give one, and merge"),
    *("This model is not from", "Give the project's folder", "No lines are called", "Choose X, or name a file"),
    *("X: ", "X X", "X.", "X in X", "X has X X", "This is X.", "Give X.", "This is a repeated line", "Passed over"),
    *("Skipped: X", "a table. X", "Write all of it in", "Remove any other language"),
    *("Every word is in the gold", "The sheet is an Excel", "End its name in"),
)


def said(message, language):
    return " ".join(piece.text for piece in translate(message, language))


def test_every_message_has_its_translations():
    messages = {
        each.replace("{}", "X") for path in MODULES if path.name not in NOT_IN_THE_APP for each in messages_in(path)
    }
    wanted = [each for each in sorted(messages) if not each.startswith(OTHERS)]
    assert len(wanted) > 250
    assert [piece.text for each in wanted for piece in translate(each, "ru") if not piece.is_translated] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_row_is_found_and_fills_its_blanks(language):
    for row in (SOURCE / "app" / "messages.txt").read_text("utf-8").splitlines():
        if row and not row.startswith("# "):
            cells = [re.sub(r"\{\d?\}", "X", cell) for cell in row.split(" | ")]
            assert said(cells[0], language) == cells[LANGUAGES.index(language)]


def test_a_message_is_translated_sentence_by_sentence_and_users_text_stays():
    message = "a.csv, line 3: Skipped: “text. Pick one.” is not a morph. Something new. Check the name."
    assert (
        said(message, "es")
        == "a.csv, línea 3: Se omitió: “text. Pick one.” no es una parte de palabra. Something new. Revise el nombre."
    )
    assert said("Word document: word list", "fr") == "document Word: liste de mots"


def test_a_file_is_named_as_on_its_card():
    assert Wording("en", "").message("texts/a/b.txt: “texts/x” in texts/c.txt.") == "a/b.txt: “texts/x” in c.txt."


def test_the_app_names_no_command_and_marks_what_stays_english():
    shown = Wording("es", "").message("Make it with `morphkey build`. <New>. Check the name.")
    assert shown == '<span lang="en" dir="ltr">&lt;New&gt;.</span> Revise el nombre.'

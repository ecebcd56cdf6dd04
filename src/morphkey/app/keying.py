"""The Keys screen, and what its buttons do."""

from collections.abc import Callable
from typing import Any, get_args

from morphkey.app.visit import Visit
from morphkey.base.errors import InputError
from morphkey.export.keys.chart import chart_of
from morphkey.export.keys.computer import ComputerKeys
from morphkey.export.keys.package import can_have_keys
from morphkey.export.web.keys import page_layout
from morphkey.keyboard.keys.editing import Direction, Editor
from morphkey.keyboard.keys.layout import Arrangement, label_of, letters_in
from morphkey.project.keys import choose_keys, key_choices
from morphkey.workflows.keys import change_keys, forget_keyboard, project_layout, their_keyboard
from morphkey.workflows.share import dictionary_tags


def shown_keys(visit: Visit) -> dict[str, Any]:
    layout, wanted = project_layout(visit.project, visit.script), visit.query.get("letter", "")
    keys = {key.letter: key for row in layout.rows for key in row}
    more = [*layout.more, *layout.foreign]
    return {
        "layout": layout,
        "drawn": page_layout(layout),
        "label": lambda letter: label_of(layout.written(letter)),
        "all_keys": keys,
        "more": more,
        "chosen": wanted if wanted in (*letters_in(layout.rows), *more) else "",
        "holder": next((key.letter for key in keys.values() if wanted in key.held), ""),
        "chart": chart_of(layout, ComputerKeys(layout)) if can_have_keys(layout) else None,
        "directions": get_args(Direction),
    }


def community_keyboards(visit: Visit) -> list[dict[str, Any]]:
    """Each with the tags that the dictionary takes from it, or with what is wrong with its file."""
    project, found = visit.project, []
    for script in (each for each in project.scripts if key_choices(project, each).package):
        entry: dict[str, Any] = {"script": script, "path": key_choices(project, script).package}
        try:
            if keyboard := their_keyboard(project, script):
                tags = [tag for tag in dictionary_tags(project, script) if tag in keyboard.languages]
                entry |= {"keyboard": keyboard, "tags": tags}
        except InputError as error:
            entry["fault"] = error
        found.append(entry)
    return found


def add_key(visit: Visit) -> None:
    typed, under = visit.form["letter"], visit.form.get("under", "")

    def added(editor: Editor) -> Arrangement:
        visit.onward = {"letter": editor.normal(typed)}
        return editor.hold(typed, under) if under else editor.add(typed)

    change_keys(visit.project, visit.script, added)


def move_key(visit: Visit) -> None:
    direction = visit.form.choice("direction", {each: each for each in get_args(Direction)})
    _change(visit, lambda editor, letter: editor.move(letter, direction))


def swap_keys(visit: Visit) -> None:
    _change(visit, lambda editor, letter: editor.swap(letter, visit.form["other"]))


def remove_key(visit: Visit) -> None:
    _change(visit, Editor.remove)


def reset_keys(visit: Visit) -> None:
    choose_keys(visit.project, visit.script, arrangement=None)
    visit.onward = {"letter": None}


def use_own_keys(visit: Visit) -> None:
    forget_keyboard(visit.project, visit.form["script"])


def _change(visit: Visit, change: Callable[[Editor, str], Arrangement]) -> None:
    letter = visit.form["letter"]
    change_keys(visit.project, visit.script, lambda editor: change(editor, letter))
    visit.onward = {"letter": letter}


ACTIONS = (add_key, move_key, swap_keys, remove_key, reset_keys, use_own_keys)

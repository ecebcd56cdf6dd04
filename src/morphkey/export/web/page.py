"""One HTML file with the runtime, the models and the page's own styles and scripts."""

import tempfile
import webbrowser
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath, write_whole
from morphkey.base.findings import Finding, warn
from morphkey.base.outputs import Output
from morphkey.evaluate.wordlist import by_frequency
from morphkey.export.javascript import keyboard_literal, literal, runtime_source
from morphkey.export.kinds import KEYBOARD_PAGE
from morphkey.export.language import language_tag
from morphkey.export.web.keys import page_layout
from morphkey.export.web.labels import read_labels
from morphkey.model import Model
from morphkey.project.built import as_exportable, with_project_keys
from morphkey.trial.familiarity import seems_familiar
from morphkey.trial.log import FORMAT_VERSION
from morphkey.trial.plan import WORD_LIST, Trial, balanced_orders, deal_sentences, plan_conditions

Models = Model | StrPath | Sequence[Model | StrPath] | Mapping[str, Model | StrPath]
"""One model, or several for a trial. A log calls each by its key in a mapping, or else by its file's name."""

_STYLES = ("page", "keyboard")
_SCRIPTS = (
    *("dom", "storage", "labels", "pressing", "editor", "keys", "suggestions", "desk"),
    *("steps", "draft", "learning", "correction_list", "added_words", "word_form", "sending", "corrections"),
    *("unfinished", "writing", "runs", "trial", "main"),
)
_NOT_IN_A_FRAME = ("added_words", "word_form", "sending")


def export_web(
    models: Models,
    path: StrPath,
    *,
    name: str | None = None,
    language: str | None = None,
    labels: StrPath | None = None,
    trial: Trial | None = None,
    overwrite: bool = False,
) -> None:
    """Write the keyboard as one page that works offline. With `trial`, the page runs a typing trial.

    `name` is the page's title, and `language` a BCP 47 tag that tells browsers which fonts and voices to use.
    `labels` is en, es, fr, ru or a translated file. Without it, the page follows the browser's language.
    """
    output = Output(path, KEYBOARD_PAGE, (models, labels, trial and trial.sentences), overwrite)
    for _, model in _named(models):
        as_exportable(model)
    output.write(render_page(models, name=name, language=language, labels=labels, trial=trial))


def try_model(
    models: Models,
    *,
    name: str | None = None,
    language: str | None = None,
    labels: StrPath | None = None,
    trial: Trial | None = None,
) -> tuple[Path, bool]:
    """Write the page to a temporary folder that only this user can read. Return it, and whether a browser opened it."""
    page = render_page(models, name=name, language=language, labels=labels, trial=trial)
    path = Path(tempfile.mkdtemp(prefix="morphkey-"), "keyboard.html")
    write_whole(path, page, private=True)
    return path, webbrowser.open(path.as_uri())


def render_page(
    models: Models,
    *,
    name: str | None = None,
    language: str | None = None,
    labels: StrPath | None = None,
    trial: Trial | None = None,
    embedded: bool = False,
) -> bytes:
    """The page. If `embedded`, it fills a frame and leaves the never list to the page around it: see corrections.js."""
    translations = read_labels(labels)
    tag = "" if language is None else language_tag(language)
    named = _named(models)
    if not named or (len(named) > 1 and not trial):
        raise InputError(
            "A page has one model, unless it is a trial.", "Give one, or sentences to copy.", changes=[Change("trial")]
        )
    loaded = [with_project_keys(model) for _, model in named]
    keyboards = ",".join(map(keyboard_literal, loaded))
    # A model's name would tell a person in a trial which keyboard is meant to win.
    name = name or ("" if trial else named[0][0])
    plan, needed = _plan(trial, [each for each, _ in named], loaded, keyboards) if trial else (None, "")
    layout = page_layout(loaded[0].layout, needed)
    shown = {"name": name, "language": tag, "labels": translations, "embedded": embedded}
    settings = literal(shown | {"layout": layout, "trial": plan})

    styles = "\n".join(_read(f"styles/{part}.css") for part in _STYLES)
    parts = [part for part in _SCRIPTS if not (embedded and part in _NOT_IN_A_FRAME)]
    own_script = "\n".join(_read(f"scripts/{part}.js") for part in parts)
    script = f'{runtime_source()}(function () {{\n"use strict";\n{own_script}}})();\n'
    # The browser itself then refuses every request, and every script but this one.
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(styles)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    template = jinja2.Template(_read("page.html"), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    page = template.render(
        shown,
        direction=layout["direction"],
        policy=policy,
        styles=styles,
        script=script,
        data=f'{settings[:-1]},"keyboards":[{keyboards}]}}',
    )
    # A file name that is not valid Unicode may end up in the title.
    return page.encode(errors="replace")


def _named(models: Models) -> list[tuple[str, Model | StrPath]]:
    if isinstance(models, Mapping):
        return list(models.items())
    if isinstance(models, Model):
        return [("Keyboard", models)]
    return [
        (f"model {place}" if isinstance(model, Model) else Path(model).stem, model)
        for place, model in enumerate([models] if isinstance(models, str | PathLike) else models, 1)
    ]


def _plan(trial: Trial, names: list[str], models: list[Model], keyboards: str) -> tuple[dict[str, Any], str]:
    """The trial as the page runs it, and the text that its keys must be able to write."""
    first = models[0]
    conditions = plan_conditions(names, trial)
    sentences = deal_sentences(trial, len(conditions), first.orthography)
    counts = first.vocabulary.counts
    for condition in conditions:
        if condition == {"name": WORD_LIST}:
            condition["words"] = " ".join(by_frequency(counts))
    plan: dict[str, Any] = {"conditions": conditions, "orders": balanced_orders(len(conditions)), **sentences._asdict()}
    identity = sha256((literal(plan) + keyboards).encode()).hexdigest()[:12]
    scored = [sentence for group in sentences.sets for sentence in group]
    familiar = [
        name
        for name, model in zip(names, models, strict=True)
        if seems_familiar(scored, model.vocabulary.counts, model.orthography)
    ]
    for name in familiar:
        problem = f"The model {name} knows so many of the sentences' rare words that it seems to be built from them."
        warn(Finding("familiar sentences", problem, "Its results would be too good. Use sentences from other texts."))
    plan |= {
        "id": identity,
        "version": FORMAT_VERSION,
        "dotlessI": first.orthography.dotless_i,
        "familiar": [each["name"] for each in conditions if "keyboard" in each and names[each["keyboard"]] in familiar],
        "offers": {each["name"]: each["offer"] for each in conditions if "offer" in each},
    }
    return plan, sentences.text()


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

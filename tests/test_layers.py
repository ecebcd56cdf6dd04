"""Imports point only up the table in docs/contributing.md."""

import ast
import re
from pathlib import Path

import morphkey

LAYERS = [
    "base",
    "text",
    "corpus",
    "segment",
    "keyboard",
    "model",
    "recipe",
    "project",
    "evaluate",
    "trial",
    "export",
    "study",
    "report",
    "workflows",
    "cli app __init__ __main__",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}
SOURCE = Path(morphkey.__file__).parent


def test_no_module_imports_from_a_later_layer():
    wrong = []
    for path in SOURCE.rglob("*.py"):
        own = DEPTH[path.relative_to(SOURCE).parts[0].removesuffix(".py")]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "morphkey":
                parts = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                wrong += [(path.name, part) for part in parts if DEPTH.get(part, len(LAYERS)) > own]
    assert not wrong


def test_every_public_name_can_be_imported():
    assert all(getattr(morphkey, name).__name__ == name for name in morphkey.__all__)
    assert set(morphkey.__all__) <= set(dir(morphkey))


def test_only_the_command_line_names_an_option():
    """Pages and labels are searched too. A style's variables look the same, but stand in var() or before a colon."""
    flag = re.compile(r"(?<![\w-])(?<!var\()--[a-z][a-z-]+(?![\w-]*:)")
    paths = (path for kind in ("py", "html", "ini", "toml") for path in SOURCE.rglob(f"*.{kind}"))
    outside = (path for path in paths if path.relative_to(SOURCE).parts[0] != "cli")
    assert [(path.name, found) for path in outside for found in flag.findall(path.read_text("utf-8"))] == []
